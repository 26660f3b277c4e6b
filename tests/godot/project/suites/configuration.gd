extends "../suite.gd"
## Resources, and YAML.


func test_yaml_is_imported_whole_and_survives_saving() -> void:
	var config := InkfieldConfig.new()
	check(config.import_yaml("res://demo.yaml"), "it is imported")
	ResourceSaver.save(config, "user://saved.tres")
	config = load("user://saved.tres")
	var blooms := config.layers[3].styles[0].tiers[1]
	check_equal(config.layers[0].color, Color("#f5197f"))
	check_equal([blooms.name, blooms.min_intensity, blooms.quality], ["blooms", 0.7, 1])
	check_equal(blooms.meshes[0].scale, Vector2(1.0, 1.5))
	check_equal(blooms.graph.nodes[4].curve, PackedVector2Array([Vector2(0.35, 0.1), Vector2(0.7, 1)]))
	check(blooms.meshes[0].mesh.get_aabb().size.y > 0.1, "the mesh is a flower")
	check(blooms.promote_effect is PackedScene, "the effect is a scene")
	check(config.layers[4].styles[0].tiers[1].meshes[1].material.emission_enabled, "the embers glow")
	check_equal(add_world({"config": config})._get_configuration_warnings(), PackedStringArray())
	check(config.import_yaml("res://wilds.yaml") and config.tiles.size() > 2, "tile layers are imported")
	check_equal(add_world({"config": config}).get_layer_names().size(), config.layers.size())


func test_a_file_as_windows_saves_it_gives_the_same() -> void:
	var config := config_from(char(0xFEFF) + "layers:\r\n  - name: \"rosé \\\"ink\\\"\"\r\n")
	check_equal(add_world({"config": config}).get_layer_names(), PackedStringArray(['rosé "ink"']))


func test_mistakes_in_yaml_name_their_place_and_change_nothing() -> void:
	check(config_from("layers:\n  - name: ink\n    colour: red\n").layers.is_empty(), "nothing is kept")
	check_error('config.yaml:3: colour: unknown key; did you mean "color"?')
	config_from("layers: [{name: moss, tiers: [{meshes: [lost.glb]}]}]")
	check_error('"lost.glb" is missing')
	InkfieldConfig.new().import_yaml("res://nowhere.yaml")
	check_error("there is no file")


func test_the_checklist_is_the_nodes_warnings() -> void:
	var world := InkfieldWorld.new()
	world.config = config_from('layers: [{name: moss, tiers: [{meshes: ["builtin:rock"]}]}]')
	world.config.layers[0].default_style = ""
	world.config.layers[0].styles[0].tiers[0].meshes[0].mesh = null
	world.config.layers.append(null)
	var warnings := "\n".join(world._get_configuration_warnings())
	check('layers[moss] > styles[default] > tiers[0] > meshes[0]: meshes: "mesh" is missing' in warnings, warnings)
	check("default_style is not set" in warnings, warnings)
	world.free()


func test_fields_have_the_librarys_ranges() -> void:
	var hints := {}
	for property: Dictionary in InkfieldTier.new().get_property_list():
		hints[property.name] = property.hint_string
	check(hints.max_slope.begins_with("0.0,180.0"), hints.max_slope)
	check_equal(hints.quality, "Low,Medium,High,Epic,Cinematic")


func test_a_stamp_shapes_hits_and_a_new_configuration_keeps_the_paint() -> void:
	var image := Image.create_empty(16, 16, false, Image.FORMAT_RGBA8)
	image.fill_rect(Rect2i(0, 0, 16, 8), Color.WHITE)
	var config := config_from("layers: [{name: ink, brush: {}}]")
	config.layers[0].brush.stamp = ImageTexture.create_from_image(image)
	var world := add_world({"config": config})
	add_floor()
	await frames()
	check_near(world.paint_at_hit(ray_at(0, 0), 2.0).gained.ink, 8.0, 0.8, "half a square")
	world.config = config_from("layers: [{name: soot}, {name: ink}]")
	check_near(world.get_coverage().owned.ink, 8.0, 0.8, "what is kept")
