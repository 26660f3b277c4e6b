extends Node
## Plays a few seconds through the game's own input, prints one line, and quits with 0 or 1.

const LEAST_SHARE := 0.02

var _failures: PackedStringArray = []

@onready var _game: Match = get_parent()


func _ready() -> void:
	seed(1)
	await _play(&"", 0.1)
	var player: Fighter = _game.fighters.get_node("Fighter_0_0_1")
	await _play(&"sow", 1.0)
	await _play(&"shoot", 3.0)
	var shares := _game.shares
	var plants: int = _game.world.get_stats().instances
	_check(minf(shares.x, shares.y) > LEAST_SHARE, "both teams score")
	_check(plants > 0, "grass grows")
	await _check_speeds(player)
	await _check_crate()
	await _check_new_round(player)
	if _failures:
		print("The demo failed: ", "; ".join(_failures))
	else:
		print("The demo passed: %.0f%% to %.0f%%, %d plants." % [100.0 * shares.x, 100.0 * shares.y, plants])
	get_tree().quit(1 if _failures else 0)


func _check_speeds(player: Fighter) -> void:
	for fighter: Fighter in _game.fighters.get_children():
		if fighter.is_bot():
			fighter.free()
	var speeds := {"orange": Fighter.OWN_INK_SPEED, "blue": Fighter.RIVAL_INK_SPEED}
	for layer: String in speeds:
		player.position = Vector3(-9.0, 0.0, 20.0)
		_game.world.paint(player.position, Vector3.UP, 6.0, layer)
		await _play(&"forward", 0.4)
		_check(absf(player.get_real_velocity().length() - speeds[layer]) < 0.1, "speed on " + layer)


func _check_crate() -> void:
	var lid := Vector3.UP
	_game.world.paint(_game.crate.position + lid, Vector3.UP, 0.3, "blue")
	var before := _game.crate.position
	await _play(&"", 0.5)
	_check(_game.crate.position.distance_to(before) > 0.5, "the crate moves")
	_check(_game.world.sample(_game.crate.position + lid, Vector3.UP).owner == "blue", "its paint moves too")


func _check_new_round(player: Fighter) -> void:
	_game.clock = Match.ROUND_SECONDS + Match.BREAK_SECONDS
	await _play(&"", 0.5)
	var owned: Dictionary = _game.world.get_coverage().owned
	_check(_game.is_playing() and owned.values().max() == 0.0, "a new round clears the paint")
	_check(_game.world.get_stats().instances == 0, "and the grass")
	_check(player.get_speed() == Fighter.WALK_SPEED and player.position.y > 0.5, "and sends players home")


func _play(action: StringName, seconds: float) -> void:
	if action:
		Input.action_press(action)
	await get_tree().create_timer(seconds).timeout
	if action:
		Input.action_release(action)


func _check(holds: bool, what: String) -> void:
	if not holds:
		_failures.append(what)
