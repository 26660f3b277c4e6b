@tool
extends RefCounted
## A world's statistics in the debugger's Monitors tab.

const SHOWN: PackedStringArray = [
	"splats", "cells", "bytes", "surfaces", "instances", "tiles", "pending_work", "uploaded_bytes",
	"update_msec",
]

var _category := "Inkfield"


## A second world's category is "Inkfield 2".
func _init(get_stats: Callable) -> void:
	var number := 1
	while Performance.has_custom_monitor(_id(SHOWN[0])):
		number += 1
		_category = "Inkfield %d" % number
	for key: String in SHOWN:
		Performance.add_custom_monitor(_id(key), _read, [get_stats, key])


func remove() -> void:
	for key: String in SHOWN:
		Performance.remove_custom_monitor(_id(key))


func _id(key: String) -> StringName:
	return StringName(_category + "/" + key)


func _read(get_stats: Callable, key: String) -> float:
	return get_stats.call().get(key, 0.0)
