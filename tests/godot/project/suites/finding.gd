extends "../suite.gd"
## Which nodes become surfaces, and how they are followed.

const UP := Vector3.UP


func check_disc(world: InkfieldWorld, x: float, z: float, what: String) -> void:
	var hit := ray_at(x, z)
	var result := world.paint_at_hit(hit, 0.6, "blue")
	check(result.accepted, what + " took the hit")
	check_near(result.gained.get("blue", 0.0), PI * 0.36, 0.15, what + "'s area")
	check_equal(world.sample(hit.position, hit.normal).owner, "blue", what + "'s owner")


func test_one_node_and_one_call_give_paint_and_grass() -> void:
	var world := add_world()
	add_floor()
	await frames()
	check_equal(world.get_stats().surfaces, 0, "surfaces before a hit")
	check_disc(world, 1.0, 2.0, "the floor")
	check_equal(world.sample(Vector3(1.0, -1.0, 2.0), -UP).owner, "", "the underside")
	world.paint_at_hit(ray_at(-4.0, 0.0), 2.0, "grass")
	await frames()
	check(world.get_stats().instances > 100, "grass has grown")


func test_csg_grid_maps_heightmaps_and_mirrored_meshes_take_paint() -> void:
	var world := add_world()
	var csg: Node = add(CSGBox3D.new(), {"size": Vector3(4, 1, 4), "use_collision": true})
	add(CSGBox3D.new(), {"operation": CSGShape3D.OPERATION_SUBTRACTION, "position": Vector3(1.5, 0.5, 1.5)}, csg)
	var library := MeshLibrary.new()
	var block := add_box(Vector3(40, 0, 0), Vector3.ONE * 2.0)
	library.create_item(0)
	library.set_item_mesh(0, block.get_child(0).mesh)
	library.set_item_shapes(0, [block.get_child(1).shape, Transform3D()])
	var grid: GridMap = add(GridMap.new(), {"mesh_library": library, "position": Vector3(10, 0, 0)})
	grid.set_cell_item(Vector3i(1, 0, 0), 0, 10)
	block.get_child(0).scale.x = -1.0
	var heights := HeightMapShape3D.new()
	heights.map_width = 5
	heights.map_depth = 4
	heights.map_data = PackedFloat32Array(range(20).map(func(index: int) -> float: return 0.3 * (index % 5)))
	for turn: int in 2:
		var hill: Node = add(StaticBody3D.new(), {"position": Vector3(20 + 10 * turn, 0, 0), "rotation": UP * 0.3 * turn})
		add(CollisionShape3D.new(), {"shape": heights}, hill)
	await frames(3)
	check_disc(world, -0.5, -0.5, "CSG")
	check_disc(world, 13.0, 1.0, "the grid map")
	check_disc(world, 20.3, 0.1, "the heightmap")
	check_disc(world, 30.3, 0.1, "the turned heightmap")
	check_disc(world, 40.0, 0.0, "the mirrored box")
	check_near(world.trace(Vector3(1.5, 9, 1.5), Vector3(1.5, -9, 1.5)).position.y, 0.0, 0.001, "the notch")


func test_csg_can_be_painted_in_the_frame_that_adds_it() -> void:
	var world := add_world()
	add(CSGBox3D.new()).add_to_group(&"paintable")
	world.fill("blue")
	check_near(world.get_coverage().owned.blue, 6.0, 0.01, "its area")


func test_collision_shapes_alone_will_do() -> void:
	var world := add_world({"geometry": InkfieldWorld.Geometry.COLLISION_SHAPES})
	var box := BoxMesh.new()
	box.size = Vector3.ONE * 2.0
	var ball := SphereShape3D.new()
	ball.radius = 2.0
	var drum := CylinderShape3D.new()
	drum.radius = 1.0
	var shapes: Array[Shape3D] = [box.create_convex_shape(), box.create_trimesh_shape(), ball, drum]
	var areas: Array[float] = [24.0, 24.0, 16.0 * PI, 6.0 * PI]
	for index: int in shapes.size():
		var body: Node = add(StaticBody3D.new(), {"position": Vector3(6 * index, 0, 0)})
		add(CollisionShape3D.new(), {"shape": shapes[index]}, body)
		await frames()
		check_disc(world, 6 * index, 0.0, shapes[index].get_class())
		check_near(world.get_coverage({"node": body}).area, areas[index], 0.02 * areas[index], "its area")


func test_a_splash_reaches_a_wall_that_was_not_hit() -> void:
	var world := add_world()
	add_floor()
	add_box(Vector3(1.0, 1.0, 0.0), Vector3(1, 2, 4))
	await frames()
	world.paint_at_hit(ray_at(0.2, 0.0), 1.0)
	check_equal(world.sample(Vector3(0.5, 0.3, 0.0), Vector3.LEFT).owner, "orange", "the wall")


func test_the_group_and_first_hits_can_each_be_turned_off() -> void:
	var world := add_world({"find_on_hit": false})
	var room: Node = add(Node3D.new())
	room.add_to_group(&"paintable")
	add_box(Vector3.ZERO, Vector3.ONE * 2.0, "StaticBody3D", room)
	add_box(Vector3(5, 0, 0), Vector3.ONE * 2.0, "StaticBody3D", room).add_to_group(&"inkfield_ignore")
	var outsider := add_box(Vector3(10, 0, 0), Vector3.ONE * 2.0)
	await frames()
	check_equal(world.get_stats().surfaces, 1, "surfaces")
	check_equal(world.paint_at_hit(ray_at(10, 0), 0.5).reason, "missed")
	check(world.add_surface(outsider), "it can be added")
	check_disc(world, 10.0, 0.0, "what was added")
	world.free()
	world = add_world({"find_on_hit": false, "surface_group": &""})
	await frames()
	check_equal(world.get_stats().surfaces, 0, "surfaces with both off")


func test_a_scene_that_leaves_and_returns_has_its_paint_and_a_freed_crate_takes_its_own_along() -> void:
	var world := add_world()
	var room: Node = add(Node3D.new())
	add_floor(room)
	var crate := add_box(Vector3(5, 3, 0), Vector3.ONE, "AnimatableBody3D")
	await frames()
	world.paint_at_hit(ray_at(0, 0), 2.0, "grass")
	await frames()
	var before := [world.get_state_hash(), world.get_stats().instances]
	world.paint_at_hit(ray_at(5, 0), 0.3)
	check(world.get_state_hash() != before[0], "the crate took paint")
	crate.queue_free()
	remove_child(room)
	await frames()
	check_equal([world.get_stats().surfaces, world.get_stats().instances], [0, 0], "what is left")
	add_child(room)
	await frames()
	check_equal([world.get_state_hash(), world.get_stats().instances], before, "what came back")


func test_paint_rides_on_a_moving_body() -> void:
	var world := add_world()
	var crate := add_box(Vector3.ZERO, Vector3.ONE, "CharacterBody3D")
	await frames()
	world.paint_at_hit(ray_at(0, 0), 0.3)
	crate.transform = Transform3D(Basis(Vector3.FORWARD, PI / 2.0), Vector3(7, 1, 0))
	check_equal(world.sample(Vector3(7.5, 1, 0), Vector3.RIGHT).owner, "orange", "its old top")
	check_equal(world.sample(Vector3(7, 1.5, 0), UP).owner, "", "its new top")


func test_a_hit_on_a_capsule_paints_the_skin_within_and_stays_put_in_any_pose() -> void:
	var world := add_world()
	var skeleton := add_character(Vector3.ZERO)
	await frames()
	var result := world.paint_at_hit(ray(Vector3(0, 1.45, 5), Vector3(0, 1.45, 0)), 0.15)
	check_near(result.position.z, 0.3, 0.01, "where it landed")
	skeleton.set_bone_pose_rotation(1, Quaternion(Vector3.FORWARD, PI / 2.0))
	await frames()
	check_equal(world.sample(Vector3(0.45, 1.0, 0.3), Vector3.BACK).owner, "orange", "the bent half")
	check_equal(world.sample(Vector3(0.0, 0.5, 0.3), Vector3.BACK).owner, "", "the other half")


func test_groups_are_tags() -> void:
	var world := add_world({"config": config_from("layers: [{name: ink, filter: {deny_tags: [Glass]}}]")})
	add_floor().add_to_group(&"Glass.Window")
	await frames()
	check_equal(world.paint_at_hit(ray_at(0, 0), 1.0).reason, "deny_tags")


func test_two_worlds_keep_to_their_own_levels() -> void:
	var worlds: Array[InkfieldWorld] = []
	for index: int in 2:
		var level: Node = add(Node3D.new(), {"position": Vector3(30 * index, 0, 0)})
		add_floor(level).add_to_group(&"paintable")
		worlds.append(add_world({}, level))
	await frames()
	check_disc(worlds[1], 30.0, 0.0, "the second's floor")
	check_equal(worlds[0].paint_at_hit(ray_at(30, 0), 1.0).reason, "missed")
	check_equal(Performance.get_custom_monitor(&"Inkfield 2/splats"), 1.0, "the second's monitor")
	worlds[0].get_parent().free()
	check_equal(worlds[1].sample(Vector3(30, 0, 0), UP).owner, "blue", "after the first has gone")


func test_reloading_a_level_leaks_nothing() -> void:
	var counts: Array[Array] = []
	for visit: int in 4:
		var level: Node = add(Node3D.new())
		var world := add_world({}, level)
		add_floor(level)
		add(InkfieldZoneListener.new(), {}, level)
		add(InkfieldViewer.new(), {}, level)
		add(InkfieldBannedArea.new(), {"radius": 0.3}, level)
		await frames()
		world.paint_at_hit(ray_at(0, 0), 2.0, "grass")
		await frames()
		level.queue_free()
		await frames()
		counts.append([Performance.get_monitor(Performance.OBJECT_COUNT), OS.get_static_memory_usage()])
	check_equal(counts[3][0], counts[1][0], "objects")
	check_near(counts[3][1], counts[1][1], 2000.0, "the engine's memory")
	check_equal(Performance.get_custom_monitor_names().size(), 0, "monitors")


func test_a_stated_scale_keeps_paint_in_place_on_a_model_that_was_found_while_it_grew() -> void:
	var world := add_world()
	var crate := add_box(Vector3.ZERO, Vector3.ONE * 100.0, "CharacterBody3D")
	crate.get_child(0).scale = Vector3.ONE * 0.01
	crate.set_meta(&"inkfield_scale", 1)
	crate.scale = Vector3.ONE * 0.1
	world.add_surface(crate)
	crate.scale = Vector3.ONE
	var spot := Vector3(0.3, 0.5, 0.3)
	world.paint(spot, UP, 0.15)
	world.refresh_surface(crate)
	check_equal(world.sample(spot, UP).owner, "orange", "after a refresh")
	crate.remove_meta(&"inkfield_scale")
	world.refresh_surface(crate)
	check_equal(world.sample(spot, UP).owner, "orange", "at a constant scale with no metadata")
	crate.set_meta(&"inkfield_scale", "big")
	world.refresh_surface(crate)
	check_error("inkfield_scale must be a number above 0")


func test_a_painted_movable_keeps_its_paint_when_it_is_refreshed_or_loaded_at_another_size() -> void:
	var world := add_world()
	var crate := add_box(Vector3.ZERO, Vector3.ONE, "CharacterBody3D")
	var spot := Vector3(0.3, 0.5, 0.3)
	world.add_surface(crate)
	world.paint(spot, UP, 0.15)
	var saved := world.save_state()
	crate.scale = Vector3.ONE * 2.0
	check(world.refresh_surface(crate), "it is read at another scale")
	check_equal(world.sample(spot * 2.0, UP).owner, "orange", "after a refresh")
	world.remove_surface(crate)
	world.add_surface(crate)
	check(world.load_state(saved), "the save is read")
	check_equal(world.sample(spot * 2.0, UP).owner, "orange", "after a load")
	check_equal(count_warnings("near no surface") + count_warnings("starts bare"), 0, "warnings")
	crate.position.x = 5.0
	await frames()
	check_equal(world.sample(crate.position + spot * 2.0, UP).owner, "orange", "after a move")


func test_a_skins_voxels_do_not_depend_on_the_pose_in_which_it_was_found() -> void:
	var world := add_world()
	var skeleton := add_character(Vector3.ZERO)
	skeleton.set_bone_pose_scale(0, Vector3.ONE * 0.3)
	world.add_surface(skeleton)
	skeleton.reset_bone_poses()
	await frames()
	var spot := Vector3(0.0, 1.6, 0.3)
	world.paint(spot, Vector3.BACK, 0.15)
	world.refresh_surface(skeleton)
	check_equal(world.sample(spot, Vector3.BACK).owner, "orange", "after a refresh")


func test_a_crate_with_a_key_keeps_its_paint_under_another_parent_and_its_copy_is_warned_of() -> void:
	var world := add_world()
	var crate := add_box(Vector3.ZERO, Vector3.ONE, "CharacterBody3D")
	crate.set_meta(&"inkfield_key", 7)
	await frames()
	world.paint_at_hit(ray_at(0, 0), 0.3)
	crate.reparent(add(Node3D.new()))
	check_equal(world.sample(UP * 0.5, UP).owner, "orange", "its top")
	check_equal(count_warnings("another surface's key"), 0, "warnings with one")
	world.add_surface(add(crate.duplicate(), {"position": Vector3(5, 0, 0)}))
	check_equal(count_warnings("another surface's key"), 1, "warnings with two")


func test_an_automatic_name_is_warned_of_once_by_a_world_that_saves_or_is_networked() -> void:
	for networked: bool in [false, true]:
		var level: Node = add(Node3D.new())
		var world := add_world({"networked": networked}, level)
		var before := count_warnings("automatic name")
		for has_key: bool in [true, false, false]:
			var box := CSGBox3D.new()
			if has_key:
				box.set_meta(&"inkfield_key", "box")
			level.add_child(box)
			world.add_surface(box)
			world.flush()
			check_equal(count_warnings("automatic name") - before, int(networked and not has_key), "warnings")
		world.save_state()
		check_equal(count_warnings("automatic name") - before, 1, "warnings after a save")


func test_a_hidden_mesh_takes_paint_once_it_is_refreshed_and_one_below_a_hidden_node_at_once() -> void:
	var world := add_world()
	add_floor().hide()
	var mesh: Node3D = add_box(Vector3(20, 0, 0), Vector3.ONE * 2.0).get_child(0)
	mesh.hide()
	await frames()
	check_disc(world, 0.0, 0.0, "what is below a hidden node")
	check_equal(world.paint_at_hit(ray_at(20, 0), 0.5).accepted, false, "a hit on a hidden mesh")
	mesh.show()
	world.refresh_surface(mesh)
	check_disc(world, 20.0, 0.0, "what was shown")
