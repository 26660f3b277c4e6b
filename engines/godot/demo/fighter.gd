class_name Fighter
extends CharacterBody3D
## A player's or a bot's body. Its authority steers it, and paints where its blobs land.

enum Weapon { NONE = -1, INK, SEEDS }

const COLORS: PackedColorArray = [Color("ff7a14"), Color("1478ff")]
const SEED_COLOR := Color("6cc43c")
const RELOAD_SECONDS: PackedFloat32Array = [0.13, 0.3]
const WALK_SPEED := 5.0
const OWN_INK_SPEED := 8.0
const RIVAL_INK_SPEED := 2.2
const ACCELERATION := 45.0
const JUMP_SPEED := 8.0
const GRAVITY := 22.0
const SCATTER := 0.07
const FULL_HEALTH := 5
const BURST_RADIUS := 2.8
const BASE_DISTANCE := 20.0
const BASE_HEIGHT := 1.0
const SLOT_SPACING := 2.0
const LOWEST := -0.5

var game: Match
var team := 0
var slot := 0
## The player's peer, or 0 for a bot.
var peer := 0

## What its controller wants. It heads along the ground, to its right and its back.
var heading := Vector2.ZERO
var jumps := false
var trigger := Weapon.NONE

var _health := FULL_HEALTH
var _reload := 0.0

@onready var gun: Node3D = $Gun
@onready var _painters: Array[InkfieldPainter] = [$Gun/Ink, $Gun/Seeds]
@onready var _own_ink: InkfieldZoneListener = $OwnInk
@onready var _rival_ink: InkfieldZoneListener = $RivalInk
@onready var _body: MeshInstance3D = $Body


func _ready() -> void:
	for painter: InkfieldPainter in _painters:
		painter.team = team
	_own_ink.layer = game.world.get_team_layer(team)
	_rival_ink.layer = game.world.get_team_layer(1 - team)
	(_body.material_override as StandardMaterial3D).albedo_color = COLORS[team]
	_go_home()
	set_physics_process(is_multiplayer_authority())
	if is_multiplayer_authority():
		add_child(Bot.new() if is_bot() else preload("player.tscn").instantiate())


func _physics_process(delta: float) -> void:
	var wanted := basis * Vector3(heading.x, 0.0, heading.y) * get_speed()
	wanted.y = velocity.y
	velocity = velocity.move_toward(wanted, ACCELERATION * delta)
	velocity.y = JUMP_SPEED if jumps and is_on_floor() else velocity.y - GRAVITY * delta
	move_and_slide()
	if position.y < LOWEST:
		_go_home()
	_reload -= delta
	if trigger != Weapon.NONE and _reload <= 0.0 and game.is_playing():
		_reload = RELOAD_SECONDS[trigger]
		var stray := Vector3(randfn(0.0, SCATTER), randfn(0.0, SCATTER / 2.0), -1.0)
		_fire.rpc(trigger, _painters[trigger].global_position, gun.global_basis * stray)


func is_bot() -> bool:
	return peer == 0


func get_speed() -> float:
	if _own_ink.is_inside:
		return OWN_INK_SPEED
	return RIVAL_INK_SPEED if _rival_ink.is_inside else WALK_SPEED


## On the server. Its last hit makes it burst in the rival's ink.
func take_hit() -> void:
	_health -= 1
	if _health == 0:
		game.world.paint_burst(gun.global_position, BURST_RADIUS, _rival_ink.layer)
		respawn.rpc()


@rpc("any_peer", "call_local", "reliable")
func respawn() -> void:
	if multiplayer.get_remote_sender_id() == Lobby.SERVER:
		_health = FULL_HEALTH
		_go_home()


func _go_home() -> void:
	rotation.y = PI * team
	position = basis * Vector3(SLOT_SPACING * (slot - 1), BASE_HEIGHT, BASE_DISTANCE)
	velocity = Vector3.ZERO


@rpc("authority", "call_local", "unreliable")
func _fire(weapon: Weapon, from: Vector3, direction: Vector3) -> void:
	var color := COLORS[team] if weapon == Weapon.INK else SEED_COLOR
	var blob := Blob.new(self, _painters[weapon], color, direction)
	blob.hurts = weapon == Weapon.INK
	blob.position = from
	add_child(blob)
