class_name Bot
extends Node
## Steers the fighter above it to ground that its team does not own, and shoots at rivals on the way.

const FIELD := Vector2(13.0, 17.0)
const TRIES := 6
const PLAN_SECONDS := 3.0
const SIGHT := 9.0
const TURN_SPEED := 3.0
const SWEEP := 0.6
const SWEEP_RATE := 3.0
const PITCH := 0.1
const PACE := 0.7
const SOWING_CHANCE := 0.15
## A round opens with ink, which scores.
const FIRST_SOWING_SECONDS := 5.0
const ABOVE_ALL := 10.0

var _goal := Vector3.ZERO
var _until_plan := 0.0
var _weapon := Fighter.Weapon.INK

@onready var _fighter: Fighter = get_parent()


func _physics_process(delta: float) -> void:
	_until_plan -= delta
	var way := (_goal - _fighter.position).slide(Vector3.UP)
	if _until_plan <= 0.0 or way.length() < 1.0:
		_plan()
	var rival := _rival_in_sight()
	var look := rival.position - _fighter.position if rival else way
	var yaw := atan2(-look.x, -look.z) + SWEEP * sin(_until_plan * SWEEP_RATE)
	_fighter.rotation.y = rotate_toward(_fighter.rotation.y, yaw, TURN_SPEED * delta)
	var step := _fighter.basis.inverse() * way.normalized()
	_fighter.heading = Vector2(step.x, step.z) * PACE
	_fighter.jumps = _fighter.is_on_wall()
	_fighter.gun.rotation.x = PITCH
	_fighter.trigger = Fighter.Weapon.INK if rival else _weapon


func _plan() -> void:
	_until_plan = PLAN_SECONDS * randf_range(0.6, 1.4)
	var sows := _fighter.game.clock > FIRST_SOWING_SECONDS and randf() < SOWING_CHANCE
	_weapon = Fighter.Weapon.SEEDS if sows else Fighter.Weapon.INK
	var world := _fighter.game.world
	for attempt: int in TRIES:
		_goal = Vector3(randf_range(-FIELD.x, FIELD.x), ABOVE_ALL, randf_range(-FIELD.y, FIELD.y))
		if world.sample_underfoot(_goal, 2.0 * ABOVE_ALL).owner != world.get_team_layer(_fighter.team):
			return


func _rival_in_sight() -> Fighter:
	for other: Fighter in _fighter.game.fighters.get_children():
		if other.team != _fighter.team and other.position.distance_to(_fighter.position) < SIGHT:
			return other
	return null
