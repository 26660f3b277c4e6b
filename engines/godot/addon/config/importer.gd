@tool
extends RefCounted
## Turns a YAML file into resources. The library reads and checks it.

const Picture := preload("../parts/picture.gd")
const BUILT_IN := "builtin:"
const MESH_KEYS: PackedStringArray = ["mesh", "swap", "lods"]
const SCENE_KEYS: PackedStringArray = ["decal", "promote_effect", "demote_effect"]
const IMAGE_KEYS: PackedStringArray = ["stamp", "texture"]
const MATERIAL_KEYS: PackedStringArray = ["material", "swap_material"]

var _path: String
var _looks: Dictionary
var _assets: Dictionary[String, Resource] = {}
var _failed := false


## Returns null after reporting an error.
func read(path: String, root: GDScript) -> Resource:
	if not FileAccess.file_exists(path):
		push_error('Inkfield: there is no file "%s"' % path)
		return null
	var fields: Variant = InkfieldCore.new().describe(FileAccess.get_file_as_bytes(path), path)
	if fields == null:
		return null
	_path = path
	_looks = fields.materials
	var config := _build(root, fields)
	return null if _failed else config


func _build(script: GDScript, fields: Dictionary) -> Resource:
	var section: Resource = script.new()
	section.resource_name = fields.get("name", "")
	for key: String in section.keys():
		var value: Variant = fields.get(key)
		if value is Array:
			var items: Variant = section.get(key)
			for item: Variant in value:
				items.append(_convert(section, key, item))
			section.set(key, items)
		elif value != null:
			section.set(key, _convert(section, key, value))
	return section


func _convert(section: Resource, key: String, value: Variant) -> Variant:
	if value is Dictionary:
		return _build(section.script_of(key), value)
	if key in MESH_KEYS or key in SCENE_KEYS or key in IMAGE_KEYS or key in MATERIAL_KEYS:
		return _asset(key, value) if value else null
	return Color(value) if section.get(key) is Color else value


func _asset(key: String, name: String) -> Resource:
	var kind := "material" if key in MATERIAL_KEYS else "scene" if key in SCENE_KEYS else "file"
	if not _assets.has(kind + name):
		_assets[kind + name] = _material(_looks[name]) if kind == "material" else _load(key, name)
	return _assets[kind + name]


func _load(key: String, name: String) -> Resource:
	var path := name.replace("\\", "/")
	if name.begins_with(BUILT_IN):
		var folder: String = get_script().resource_path.get_base_dir().get_base_dir()
		var file := name.trim_prefix(BUILT_IN) + (".tscn" if key in SCENE_KEYS else ".res")
		path = folder.path_join("builtin").path_join(file)
	elif path.is_relative_path():
		path = _path.get_base_dir().path_join(path)
	var loaded: Resource = load(path) if ResourceLoader.exists(path) else null
	if key in MESH_KEYS:
		loaded = merge(loaded.instantiate()) if loaded is PackedScene else loaded as Mesh
	elif key in SCENE_KEYS:
		loaded = decal_scene(loaded) if loaded is Texture2D else loaded as PackedScene
	else:
		loaded = loaded as Texture2D
	if not loaded:
		_failed = true
		var cause := "is missing, has not been imported by Godot, or is of the wrong kind"
		push_error('Inkfield: %s: %s: "%s" %s' % [_path, key, name, cause])
	return loaded


func _material(look: Dictionary) -> Material:
	var material := StandardMaterial3D.new()
	material.albedo_color = Color(Color(look.color), look.opacity)
	material.roughness = look.roughness
	material.metallic = look.metalness
	material.emission_enabled = look.emission > 0.0
	material.emission = Color(look.color)
	material.emission_energy_multiplier = look.emission
	if look.opacity < 1.0:
		material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	if look.texture:
		material.albedo_texture = _asset("texture", look.texture)
		material.uv1_triplanar = true
		material.uv1_scale = Vector3.ONE / look.texture_size
	return material


static func decal_scene(texture: Texture2D) -> PackedScene:
	var node := Node3D.new()
	node.name = "Decal"
	node.set_script(Picture)
	node.set(&"texture", texture)
	var scene := PackedScene.new()
	scene.pack(node)
	node.free()
	return scene


## One mesh of all those in a scene, which it frees. Null if it has none.
static func merge(scene: Node) -> ArrayMesh:
	var merged := ArrayMesh.new()
	_append(scene, Transform3D.IDENTITY, merged)
	scene.free()
	return merged if merged.get_surface_count() > 0 else null


static func _append(node: Node, place: Transform3D, merged: ArrayMesh) -> void:
	if node is Node3D:
		place *= node.transform
	if node is MeshInstance3D and node.mesh:
		for surface: int in node.mesh.get_surface_count():
			var builder := SurfaceTool.new()
			builder.append_from(node.mesh, surface, place)
			builder.set_material(node.get_active_material(surface))
			builder.commit(merged)
	for child: Node in node.get_children():
		_append(child, place, merged)
