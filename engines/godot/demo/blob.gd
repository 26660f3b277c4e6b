class_name Blob
extends MeshInstance3D
## A shot in flight. Every machine shows it, but only the shooter's paints, and only the server
## counts a hit on a rival.

const SHAPE := preload("blob_mesh.tres")
const SPEED := 19.0
const GRAVITY := 20.0
const LONGEST_FLIGHT := 3.0
## It drips once, within this many seconds, and so leaves a path to run along.
const LATEST_DRIP := 0.45
const DRIP_REACH := 4.0

static var _materials: Dictionary[Color, StandardMaterial3D] = {}

var hurts := true

var _shooter: Fighter
var _painter: InkfieldPainter
var _velocity: Vector3
var _age := 0.0
var _drip_age := randf() * LATEST_DRIP


func _init(shooter: Fighter, painter: InkfieldPainter, color: Color, direction: Vector3) -> void:
	_shooter = shooter
	_painter = painter
	_velocity = direction.normalized() * SPEED
	top_level = true
	mesh = SHAPE
	if not _materials.has(color):
		_materials[color] = StandardMaterial3D.new()
		_materials[color].albedo_color = color
		_materials[color].roughness = 0.15
	material_override = _materials[color]
	_shooter.game.world.state_replaced.connect(queue_free)


func _physics_process(delta: float) -> void:
	_age += delta
	_velocity.y -= GRAVITY * delta
	if _age >= _drip_age:
		_drip_age = INF
		_paint(_cast(Vector3.DOWN * DRIP_REACH))
	var hit := _cast(_velocity * delta)
	position += _velocity * delta
	quaternion = Quaternion(Vector3.UP, _velocity.normalized())
	if hit or _age > LONGEST_FLIGHT:
		_paint(hit)
		var victim := hit.get("collider") as Fighter
		if hurts and victim and victim.team != _shooter.team and _shooter.game.is_server():
			victim.take_hit()
		queue_free()


func _cast(step: Vector3) -> Dictionary:
	var query := PhysicsRayQueryParameters3D.create(position, position + step)
	query.exclude = [_shooter.get_rid()]
	return get_world_3d().direct_space_state.intersect_ray(query)


func _paint(hit: Dictionary) -> void:
	if _shooter.is_multiplayer_authority() and _shooter.game.is_playing():
		_painter.paint_at_hit(hit)
