extends "suite.gd"
## The level of a match, which a server and its client both build.

signal reported(state: Array)

var world: InkfieldWorld


func build(level_id: String) -> void:
	var properties := {"networked": true, "level_id": level_id, "relevance_range": 0.0}
	world = add_world(properties.merged({"geometry": InkfieldWorld.Geometry.COLLISION_SHAPES}))
	add_floor()
	add_box(Vector3(3, 1, 0), Vector3(1, 2, 6))
	add_box(Vector3(-5, 1, -5), Vector3.ONE, "AnimatableBody3D")
	add(InkfieldBannedArea.new(), {"radius": 1.0, "position": Vector3(-4, 0, 4)})


func shoot(shots: int, layers: Array) -> void:
	var random := RandomNumberGenerator.new()
	random.seed = shots
	for shot: int in shots:
		world.paint_at_hit(ray_at(random.randf_range(-9, 9), random.randf_range(-9, 9)), 1.2, layers[shot % layers.size()])


func describe() -> Array:
	world.flush()
	var score: float = world.get_coverage().owned.orange
	return [world.get_state_hash(), world.get_stats().instances, roundi(score)]


@rpc("any_peer", "call_remote", "reliable")
func report(state: Array) -> void:
	reported.emit(state)
