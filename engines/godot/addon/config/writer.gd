@tool
extends RefCounted
## Writes a configuration's resources as the text that the library reads, and remembers which
## resource each line came from. JSON is a form of YAML.

const Section := preload("section.gd")

## The meshes, materials, scenes and images in it, by the names that the text gives them.
var assets: Dictionary[String, Resource] = {}

var _lines: PackedStringArray = []
var _places: PackedStringArray = []
var _graphs: Array[Section] = []
var _defaults: Dictionary[Script, Section] = {}


func _init(config: Section) -> void:
	_add("{", "")
	_write_fields(config, "")
	_add('"graphs": {', "")
	for index: int in _graphs.size():
		_add('"graph %d": [' % index, "graph")
		_write_list(_graphs[index].nodes, "graph > nodes")
		_add("],", "")
	_add('}, "materials": {', "")
	for name: String in assets:
		if assets[name] is Material:
			_add("%s: {}," % JSON.stringify(name), "")
	_add("}}", "")


func text() -> PackedByteArray:
	return "\n".join(_lines).to_utf8_buffer()


## The checklist's warnings and failures, or only the failures.
func findings(only_failures: bool) -> PackedStringArray:
	var found: PackedStringArray = []
	for finding: Dictionary in InkfieldCore.new().check(text()):
		if finding.fails or not only_failures:
			var place := _places[finding.line - 1] if finding.line > 0 else ""
			var message: String = finding.message.split(": ", true, 1)[-1]
			found.append(place + ": " + message if place else message)
	return found


## Each image's width, height and bytes, as a stamp.
func stamps() -> Dictionary:
	var found := {}
	for name: String in assets:
		var image := pixels_of(assets[name] as Texture2D)
		if image:
			image.premultiply_alpha()
			image.convert(Image.FORMAT_L8)
			found[name] = [image.get_width(), image.get_height(), image.get_data()]
	return found


## A plain copy of a texture's image, or null.
static func pixels_of(texture: Texture2D) -> Image:
	var image: Image = texture.get_image() if texture else null
	if image:
		image = image.duplicate()
		image.decompress()
		image.clear_mipmaps()
		image.convert(Image.FORMAT_RGBA8)
	return image


func _add(line: String, place: String) -> void:
	_lines.append(line)
	_places.append(place)


func _write_fields(section: Section, place: String) -> void:
	var script: GDScript = section.get_script()
	if not _defaults.has(script):
		_defaults[script] = script.new()
	for key: String in section.keys():
		var value: Variant = section.get(key)
		var is_style_name := key == "name" and "exit_margin" in section
		if (value != _defaults[script].get(key) or key == "type") and not is_style_name:
			_write_pair(section, key, value, place)


func _write_pair(section: Section, key: String, value: Variant, place: String) -> void:
	var within := place + " > " + key if place else key
	if not section.script_of(key):
		_add('"%s": %s,' % [key, JSON.stringify(_plain(section, key, value), "", false, true)], place)
	elif key == "graph":
		if value not in _graphs:
			_graphs.append(value)
		_add('"graph": "graph %d",' % _graphs.find(value), place)
	elif value is Section:
		_add('"%s": {' % key, place)
		_write_fields(value, within)
		_add("},", place)
	elif value.any(is_instance_valid):
		_add('"%s": %s' % [key, "{" if key == "styles" else "["], place)
		_write_list(value, within, key == "styles")
		_add("}," if key == "styles" else "],", place)


## An element that is still empty in the inspector is left out.
func _write_list(sections: Array, place: String, by_name := false) -> void:
	for index: int in sections.size():
		var section: Section = sections[index]
		if section:
			var name: String = section.name if "name" in section else ""
			var own := "%s[%s]" % [place, name if name else str(index)]
			_add(JSON.stringify(name) + ": {" if by_name else "{", own)
			_write_fields(section, own)
			_add("},", own)


func _plain(section: Section, key: String, value: Variant) -> Variant:
	if value is Resource:
		var name: String = value.resource_path if value.resource_path else str(value)
		assets[name] = value
		return name
	if value is Color:
		return "#" + value.to_html(false)
	if value is Vector2:
		return [value.x, value.y]
	if value is int:
		return _whole(section, key, value)
	if value is Array or value is PackedVector2Array:
		var items: Array = Array(value).filter(func(item: Variant) -> bool: return item != null)
		return items.map(func(item: Variant) -> Variant: return _plain(section, key, item))
	return value


static func _whole(section: Section, key: String, value: int) -> Variant:
	for property: Dictionary in section.get_property_list():
		if property.name == key and property.hint == PROPERTY_HINT_ENUM:
			var choices: PackedStringArray = property.hint_string.split(",")
			var is_known := value >= 0 and value < choices.size()
			return choices[value].get_slice(":", 0).to_snake_case() if is_known else str(value)
		if property.name == key and property.hint == PROPERTY_HINT_FLAGS:
			return range(32).filter(func(bit: int) -> bool: return value >> bit & 1 != 0)
	return value
