@tool
extends RefCounted
## The paint as textures, of which only changed pages are uploaded, and the materials that read it.

const Writer := preload("../config/writer.gd")
const NAMES: Array[StringName] = [&"ink_index", &"ink_tiles", &"ink_looks"]
const LOOKS := 2
const IMAGE_SIDE := 512

var uploaded_bytes := 0

var _core: InkfieldCore
var _shapes: Array = []
var _textures: Array[Texture] = []
var _parameters: Dictionary = {}
var _materials: Dictionary[int, bool] = {}


func _init(core: InkfieldCore, megabytes: int) -> void:
	_core = core
	_shapes = core.open_atlas(megabytes)
	for which: int in _shapes.size():
		var blank := Image.create_empty(_shapes[which].x, _shapes[which].y, false, _format(which))
		var pages: Array[Image] = []
		pages.resize(_shapes[which].z)
		pages.fill(blank)
		if which == LOOKS:
			_textures.append(ImageTexture.create_from_image(blank))
		else:
			_textures.append(_array_of(pages))
		_parameters[NAMES[which]] = _textures[which]
	_parameters.merge(core.uniforms(Vector3.ZERO))


## The images that layers' looks multiply their colours by.
func set_images(textures: Array) -> void:
	var images: Array[Image] = []
	for texture: Texture2D in textures:
		var image := Writer.pixels_of(texture)
		if not image:
			image = Image.create_empty(1, 1, false, Image.FORMAT_RGBA8)
			image.fill(Color.WHITE)
		image.resize(IMAGE_SIDE, IMAGE_SIDE)
		image.generate_mipmaps()
		images.append(image)
	_set_parameter(&"ink_look_textures", _array_of(images) if images else null)


func bind(material: ShaderMaterial) -> void:
	_materials[material.get_instance_id()] = true
	for name: StringName in _parameters:
		material.set_shader_parameter(name, _parameters[name])


func unbind(material: ShaderMaterial) -> void:
	_materials.erase(material.get_instance_id())


func update(eye: Vector3) -> void:
	var uniforms: Dictionary = _core.uniforms(eye)
	for name: StringName in uniforms:
		if uniforms[name] != _parameters[name]:
			_set_parameter(name, uniforms[name])
	var changes: Array = _core.changed_pages()
	for first: int in range(0, changes.size(), 3):
		var which: int = changes[first]
		var bytes: PackedByteArray = changes[first + 2]
		var page := Image.create_from_data(_shapes[which].x, _shapes[which].y, false, _format(which), bytes)
		RenderingServer.texture_2d_update(_textures[which].get_rid(), page, changes[first + 1])
		uploaded_bytes += bytes.size()


func _set_parameter(name: StringName, value: Variant) -> void:
	_parameters[name] = value
	for id: int in _materials.keys().filter(is_instance_id_valid):
		instance_from_id(id).set_shader_parameter(name, value)


static func _format(which: int) -> Image.Format:
	return Image.FORMAT_RGBAF if which == LOOKS else Image.FORMAT_RGBA8


static func _array_of(images: Array[Image]) -> Texture2DArray:
	var texture := Texture2DArray.new()
	texture.create_from_images(images)
	return texture
