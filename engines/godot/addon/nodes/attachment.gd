@tool
@abstract
extends Node3D
## What the nodes that work with a world have in common.

## The world to work with. With none, it is the nearest: see [method InkfieldWorld.find].
@export var world: InkfieldWorld

## The world that holds something of this node's, and that world's generation.
var _host: InkfieldWorld
var _generation := 0


func _exit_tree() -> void:
	_leave()


## Null if there is none.
func get_world() -> InkfieldWorld:
	return world if is_instance_valid(world) else InkfieldWorld.find(self)


## Takes what it has put into [member _host] out again.
func _withdraw() -> void:
	pass


func _leave() -> void:
	if is_instance_valid(_host) and _host._generation == _generation:
		_withdraw()
	_host = null


## Sets [member _host] to a world that runs, or to null. True if it holds nothing of this node's yet.
func _arrive() -> bool:
	var is_same_world := is_instance_valid(_host) and (world == _host or not is_instance_valid(world))
	if is_same_world and _host.is_inside_tree() and _host._generation == _generation:
		return false
	_leave()
	var found := get_world()
	if found and found._running and found.is_inside_tree():
		_host = found
		_generation = found._generation
	return _host != null
