extends SceneTree
## Writes the add-on's meshes, decals, effects and default configuration. The meshes come from the
## .glb files in the folder that follows "--".

const Importer := preload("res://addons/inkfield/config/importer.gd")
const ADDON := "res://addons/inkfield/"
const STILL: PackedStringArray = ["mushroom", "crystal", "rock", "pillar", "lantern", "dead_tree"]
const DECALS: Dictionary[String, Color] = {
	"ring": Color.WHITE, "crack": Color(0.08, 0.07, 0.06), "rune": Color(0.8, 0.72, 1.0, 0.8), "splash": Color.WHITE,
}
## Each has a colour, a size, a speed and a gravity.
const EFFECTS: Dictionary[String, Array] = {
	"sparkle": [Color(1.0, 0.95, 0.75), 0.09, 1.6, 0.0],
	"puff": [Color(0.85, 0.82, 0.78, 0.5), 0.4, 0.7, 0.3],
	"leaves": [Color(0.45, 0.75, 0.25), 0.1, 2.0, -2.5],
}
## Trees are solid only at the trunk, which is this share of the height.
const TRUNK := 0.15
const PICTURE_SIDE := 256


func _init() -> void:
	var models: String = OS.get_cmdline_user_args()[0]
	DirAccess.make_dir_recursive_absolute(ADDON + "builtin")
	for file: String in DirAccess.get_files_at(models):
		_save(_plant(models.path_join(file)), file.get_basename() + ".res")
	for decal: String in DECALS:
		_save(_picture(decal), decal + "_image.res")
		_save(Importer.decal_scene(load(ADDON + "builtin/" + decal + "_image.res")), decal + ".tscn")
	for effect: String in EFFECTS:
		_save(_effect.callv(EFFECTS[effect]), effect + ".tscn")
	var config := InkfieldConfig.new()
	var is_imported := config.import_yaml("res://make/default.yaml")
	_save(config, "default_config.tres")
	quit(0 if is_imported else 1)


func _save(resource: Resource, file: String) -> void:
	if ResourceSaver.save(resource, ADDON + "builtin/" + file, ResourceSaver.FLAG_COMPRESS) != OK:
		push_error("cannot save " + file)


func _plant(path: String) -> ArrayMesh:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	document.append_from_file(path, state)
	var source := Importer.merge(document.generate_scene(state))
	var name := path.get_file().get_basename()
	var height := source.get_aabb().end.y
	var mesh := ArrayMesh.new()
	for surface: int in source.get_surface_count():
		var arrays := source.surface_get_arrays(surface)
		if arrays[Mesh.ARRAY_COLOR]:
			var colors := Array(arrays[Mesh.ARRAY_COLOR])
			arrays[Mesh.ARRAY_COLOR] = PackedColorArray(colors.map(func(color: Color) -> Color: return color.linear_to_srgb()))
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		mesh.surface_set_material(surface, _material(source.surface_get_material(surface), name, height))
	if height > 2.0:
		mesh.set_meta(&"collision_shape", _post(mesh, height))
	return mesh


func _material(given: StandardMaterial3D, name: String, height: float) -> ShaderMaterial:
	var material := ShaderMaterial.new()
	material.shader = load(ADDON + "shaders/plant.gdshader")
	material.set_shader_parameter(&"color", given.albedo_color)
	material.set_shader_parameter(&"roughness", given.roughness)
	material.set_shader_parameter(&"glow", 0.25 if given.roughness < 0.2 else 0.0)
	material.set_shader_parameter(&"sway", 0.0 if name in STILL else 0.09 * sqrt(height))
	material.set_shader_parameter(&"height", height)
	material.set_shader_parameter(&"is_leafy", given.cull_mode == BaseMaterial3D.CULL_DISABLED)
	return material


func _post(mesh: Mesh, height: float) -> Shape3D:
	var radius := 0.1
	for corner: Vector3 in mesh.get_faces():
		radius = maxf(radius, Vector2(corner.x, corner.z).length()) if corner.y < 0.5 * TRUNK * height else radius
	var points: PackedVector3Array = []
	for corner: int in 16:
		points.append(Vector3(radius, 0.8 * height * (corner & 1), 0.0).rotated(Vector3.UP, TAU * (corner >> 1) / 8.0))
	var shape := ConvexPolygonShape3D.new()
	shape.points = points
	return shape


func _picture(decal: String) -> ImageTexture:
	var image := Image.create_empty(PICTURE_SIDE, PICTURE_SIDE, false, Image.FORMAT_RGBA8)
	for y: int in PICTURE_SIDE:
		for x: int in PICTURE_SIDE:
			var place := Vector2(x + 0.5, y + 0.5) * 2.0 / PICTURE_SIDE - Vector2.ONE
			var inside := 0.5 - _gap(decal, place.length(), place.angle() + TAU) * PICTURE_SIDE / 2.0
			image.set_pixel(x, y, Color(DECALS[decal], DECALS[decal].a * clampf(inside, 0.0, 1.0)))
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)


## How far a point is outside a decal's lines.
func _gap(decal: String, reach: float, angle: float) -> float:
	match decal:
		"crack":
			var zigzag := asin(sin(19.0 * reach + 3.0 * roundf(3.5 * angle / PI)))
			return 0.3 * absf(sin(3.5 * angle + 0.3 * zigzag)) * reach - 0.03 * (0.95 - reach)
		"rune":
			var circles := minf(minf(absf(reach - 0.93), absf(reach - 0.78)), absf(reach - 0.2))
			return minf(circles, minf(_off_triangle(reach, angle), _off_triangle(reach, angle + PI))) - 0.012
		"splash":
			return reach - 0.55 - 0.38 * pow(0.5 + 0.5 * sin(9.0 * angle), 4.0) * (0.7 + 0.3 * sin(4.0 * angle))
	return absf(reach - 0.88) - 0.05


func _off_triangle(reach: float, angle: float) -> float:
	return absf(reach * cos(fmod(angle, TAU / 3.0) - TAU / 6.0) - 0.39)


func _effect(color: Color, size: float, speed: float, gravity: float) -> PackedScene:
	var spot := GradientTexture2D.new()
	spot.fill = GradientTexture2D.FILL_RADIAL
	spot.fill_from = Vector2(0.5, 0.5)
	spot.fill_to = Vector2(1.0, 0.5)
	spot.gradient = _fading(0.4)
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.albedo_texture = spot
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.billboard_mode = BaseMaterial3D.BILLBOARD_PARTICLES
	material.vertex_color_use_as_albedo = true
	var particles := CPUParticles3D.new()
	particles.name = "Effect"
	particles.mesh = QuadMesh.new()
	particles.mesh.size = Vector2.ONE * size
	particles.mesh.material = material
	particles.amount = 14
	particles.one_shot = true
	particles.explosiveness = 0.9
	particles.direction = Vector3.UP
	particles.initial_velocity_min = 0.4 * speed
	particles.initial_velocity_max = speed
	particles.gravity = Vector3(0.0, gravity, 0.0)
	particles.color_ramp = _fading(0.5)
	var scene := PackedScene.new()
	scene.pack(particles)
	particles.free()
	return scene


func _fading(from: float) -> Gradient:
	var gradient := Gradient.new()
	gradient.offsets = [from, 1.0]
	gradient.colors = [Color.WHITE, Color(Color.WHITE, 0.0)]
	return gradient
