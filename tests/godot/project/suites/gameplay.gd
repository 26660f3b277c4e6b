extends "../suite.gd"
## Scores, zones, harvests, tiles, bans and saves.

const WOODS := """
layers:
  - name: moss
    blend: add
    tiers:
      - {min_intensity: 0.2, density: 3, cell_events: true, meshes: ["builtin:grass"]}
      - {min_intensity: 0.8, density: 1, meshes: ["builtin:flower"]}
tiles:
  - {name: forest, tile_size: 2, range: 2, collision: true, meshes: ["builtin:pine"]}
"""


func test_the_same_splats_give_the_hash_of_the_c_library() -> void:
	var config := InkfieldConfig.new()
	config.import_yaml("res://demo.yaml")
	var world := add_world({"config": config})
	add_floor()
	add_box(Vector3(2.5, 1.0, 0.0), Vector3(1, 2, 4))
	await frames()
	for line: String in FileAccess.get_file_as_string("res://same_splats.ink").split("\n"):
		var words := line.split(" ")
		if words[0] == "paint":
			var at: Vector3 = str_to_var("Vector3(%s)" % words[2])
			var normal: Vector3 = str_to_var("Vector3(%s)" % words[3])
			check(world.paint(at, normal, float(words[4]), words[1]).accepted, line)
	var answer: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://same_splats.json"))
	check_equal(String.num_uint64(world.get_state_hash(), 16).lpad(16, "0"), answer.hash, "the hash")


func test_a_body_that_is_not_underfoot_hides_no_paint() -> void:
	var world := add_world()
	add_floor()
	await frames()
	world.paint(Vector3.ZERO, Vector3.UP, 1.0, "blue")
	var size := Vector3(0.2, 0.08, 0.2)
	var shoe := add_box(Vector3(0, 0.04, 0), size, "CharacterBody3D")
	shoe.add_to_group(&"inkfield_not_underfoot")
	world.add_surface(shoe)
	world.add_surface(add_box(Vector3(0.5, 0.04, 0), size, "CharacterBody3D"))
	await frames()
	check_equal(world.sample_underfoot(Vector3.ZERO).owner, "blue")
	check_equal(world.sample_underfoot(Vector3(0.5, 0, 0)).owner, "")


func test_a_painter_paints_its_teams_layer_and_the_score_follows() -> void:
	var world := add_world()
	add_floor()
	var player := add_box(Vector3(0, 2, 0), Vector3.ONE, "CharacterBody3D")
	player.add_to_group(&"inkfield_ignore")
	var painter: InkfieldPainter = add(InkfieldPainter.new(), {"team": 1, "radius": 1.0, "rotation": Vector3.LEFT * PI / 2.0}, player)
	var splats: Array[Dictionary] = []
	world.painted.connect(splats.append)
	await frames()
	painter.shoot()
	await frames()
	check_near(world.get_coverage().owned.blue, PI, 0.6, "blue's area")
	check_near(world.get_coverage({"max_slope": 10}).area, 400.0, 0.01, "the floor's area")
	check_equal(splats.map(func(splat: Dictionary) -> Array: return [splat.layer, splat.instigator]), [["blue", 1]])
	check_equal(world.sample_underfoot(Vector3(0, 0.2, 0)).owner, "blue")
	painter.erases = true
	painter.radius = 3.0
	painter.shoot()
	check_equal(world.get_coverage().owned.blue, 0.0, "what is left")


func test_areas_can_be_filled_converted_faded_and_cleared() -> void:
	var world := add_world()
	add_floor()
	var half := {"box": AABB(Vector3(0, -0.2, -20), Vector3(20, 1, 40))}
	world.fill("orange", {"max_slope": 10})
	world.convert_layer("orange", "blue", half)
	check_near(world.get_coverage({"max_slope": 10}).owned.blue, 200.0, 4.0, "the converted half")
	world.fade("", 0.25)
	check_near(world.sample(Vector3.LEFT, Vector3.UP).paint.orange, 0.75, 0.01, "faded paint")
	world.clear(half)
	check_equal(world.get_coverage().owned.blue, 0.0, "the cleared half")
	world.paint_stroke(Vector3(3, 0, -4), Vector3(3, 0, 4), Vector3.UP, 0.5, 1)
	world.paint_burst(Vector3(7, 0.5, 0), 1.0, 1)
	for x: int in [3, 7]:
		check_equal(world.sample(Vector3(x, 0, 0), Vector3.UP).owner, "blue")


func test_a_listener_signals_zones_and_tiers() -> void:
	var world := add_world({"config": config_from(WOODS)})
	add_floor()
	var heard: Array[String] = []
	var feet: InkfieldZoneListener = add(InkfieldZoneListener.new(), {"layer": "moss"})
	feet.zone_entered.connect(func(tier: int) -> void: heard.append("in %d" % tier))
	feet.tier_changed.connect(func(tier: int, before: int) -> void: heard.append("%d to %d" % [before, tier]))
	feet.zone_exited.connect(heard.append.bind("out"))
	var cells := [0]
	world.tier_reached.connect(func(_cell: Dictionary) -> void: cells[0] += 1)
	world.tier_left.connect(func(_cell: Dictionary) -> void: cells[0] -= 1)
	for shot: int in 2:
		world.paint(Vector3.ZERO, Vector3.UP, 1.0, "moss", {"intensity": 0.5})
		await frames(8)
	feet.position.x = 5.0
	await frames(8)
	check_equal(heard, ["in 0", "0 to 1", "out"])
	check(cells[0] >= 4, "cells have reached the tier")
	world.clear()
	await frames()
	check_equal(cells[0], 0, "cells at the tier")


func test_tier_signals_name_a_cell_on_a_movable_and_a_new_configuration_clears_them() -> void:
	var world := add_world({"config": config_from(WOODS)})
	var crate := add_box(Vector3(30, 4, 0), Vector3.ONE * 2.0, "CharacterBody3D")
	crate.rotation.z = PI / 2.0
	crate.add_to_group(&"inkfield_scatter")
	var cells: Dictionary[Vector4i, Dictionary] = {}
	var heard: Array[String] = []
	world.flush()
	world.tier_reached.connect(func(cell: Dictionary) -> void: cells[cell.id] = cell)
	world.tier_left.connect(func(cell: Dictionary) -> void:
		check(cells.erase(cell.id), "a cell that leaves had come")
		check_equal([cell.node, cell.position], [null, Vector3.ZERO], "a cell of what has gone"))
	world.tiers_cleared.connect(func() -> void: cells.clear())
	world.tiers_cleared.connect(heard.append.bind("cleared"))
	world.paint(Vector3(30, 5, 0), Vector3.UP, 0.6, "moss")
	world.flush()
	var count := cells.size()
	check(count > 0, "cells have reached the tier")
	for cell: Dictionary in cells.values():
		check_equal([cell.layer, cell.tier, cell.node], ["moss", 0, crate.get_child(0)])
		check_near(cell.position.distance_to(Vector3(30, 5, 0)), 0.0, 0.8, "its distance from the hit")
		check_near(cell.normal.y, 1.0, 0.01, "its normal")
	world.apply_config()
	world.flush()
	check_equal([heard, cells.size()], [["cleared"], count], "after a configuration")
	crate.free()
	world.flush()
	check_equal(cells.size(), 0, "cells that are left")


func test_solid_tiles_follow_a_viewer_and_can_be_harvested_and_banned() -> void:
	var world := add_world({"config": config_from(WOODS)})
	var ground := add_floor()
	var viewer: Node3D = add(InkfieldViewer.new())
	var harvests: Array[Array] = []
	world.harvested.connect(func(instance: Dictionary, value: int) -> void: harvests.append([instance.tile_layer, value]))
	await frames(3)
	check_equal(world.get_stats().instances, 19, "trees in two rings")
	var trunk := ray_at(0, 0)
	check(trunk.collider != ground, "a tree is solid")
	var id: Vector4i = trunk.collider.get_meta(&"inkfield_instance")
	check_equal(world.find_ray(Vector3(0, 9, 0), Vector3.ZERO).id, id)
	world.harvest(id, 42)
	await frames()
	check_equal(harvests, [["forest", 42]])
	check_equal(world.get_harvests()[0].value, 42)
	check(ray_at(0, 0).collider == ground, "its body has gone")
	world.restore(id)
	await frames()
	world.harvest(id, 60)
	world.restore_due(59)
	check_equal(world.get_harvests().size(), 1, "it is not yet due")
	world.restore_due(60)
	check_equal(world.get_harvests().size(), 0)
	var ban: Node = add(InkfieldBannedArea.new(), {"radius": 4.0})
	await frames()
	check_equal(world.get_stats().instances, 12, "trees outside the ban")
	world.reset()
	await frames(3)
	check_equal(world.get_stats().instances, 12, "in a new round")
	ban.free()
	await frames()
	check_equal(world.find_sphere(Vector3.ZERO, 3.0).size(), 7, "trees near the middle")
	for enabled: bool in [false, true]:
		viewer.enabled = enabled
		await frames()
		check_equal(world.get_stats().instances, 19 if enabled else 0, "trees as the viewer is switched")
	viewer.free()
	await frames()
	check_equal(world.get_stats().instances, 0, "with no viewer")


func test_a_save_brings_back_paint_on_surfaces_that_no_hit_has_found() -> void:
	var world := add_world()
	add_floor()
	add_box(Vector3(5, 1, 0), Vector3.ONE, "AnimatableBody3D")
	await frames()
	world.paint_at_hit(ray_at(0, 0), 2.0, "grass")
	world.paint_at_hit(ray_at(5, 0), 0.3, "blue")
	world.flush()
	var before := [world.get_state_hash(), world.get_stats().instances]
	var bytes := world.save_state()
	world.free()
	world = add_world()
	check(world.load_state(bytes), "it loads")
	world.flush()
	check_equal([world.get_state_hash(), world.get_stats().instances], before)
	check_equal(world.sample(Vector3(5, 1.5, 0), Vector3.UP).owner, "blue", "the crate")


func test_a_static_surface_that_has_moved_is_read_again_when_asked() -> void:
	var world := add_world()
	var ground := add_floor()
	await frames()
	ground.position.y += 2.0
	check(world.refresh_surface(ground), "it is read")
	await frames()
	check_near(world.trace(Vector3(0, 5, 0), Vector3(0, -5, 0)).position.y, 2.0, 0.01, "its top")


func test_a_disabled_area_removes_its_ban_from_a_save_and_one_that_is_gone_does_not() -> void:
	var world := add_world({"config": config_from(WOODS)})
	add_floor()
	add(InkfieldViewer.new())
	var ban: Node = add(InkfieldBannedArea.new(), {"radius": 4.0, "name": "Ban"})
	await frames(3)
	var bytes := world.save_state()
	ban.enabled = false
	await frames()
	world.load_state(bytes)
	await frames()
	check_equal(world.get_stats().instances, 19, "trees with the area disabled")
	ban.free()
	world.load_state(bytes)
	await frames()
	check_equal(world.get_stats().instances, 12, "trees with the area gone")
	world.reset()
	await frames()
	check_equal(world.get_stats().instances, 19, "trees in a new round")
	world.load_state(bytes)
	add(InkfieldBannedArea.new(), {"enabled": false, "name": "Ban"})
	await frames()
	check_equal(world.get_stats().instances, 19, "trees once an area has its key")
