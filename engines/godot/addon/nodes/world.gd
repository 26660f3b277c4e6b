@tool
@icon("../icons/world.svg")
class_name InkfieldWorld
extends "res://addons/inkfield/nodes/world_base.gd"
## Paint and scatter for all that is below its parent.
##
## Add one to a level, and call [method paint_at_hit] with the result of a ray. A layer is given by
## its name or its number. A call that goes wrong reports an error, and changes nothing.

enum Kind { SURFACE, BURST, RAY, STROKE }

const Surface := preload("../parts/surface.gd")
const ERASE_BLEND := 2
## For each of these options, the value that sets a flag of the hit, and that flag.
const HIT_FLAGS: Dictionary[String, Array] = {"fit": [false, 1], "predict_only": [true, 4]}
## As the bits of server.h.
const PERMISSIONS: PackedStringArray = ["erase", "shape", "skip_fitting", "harvest"]
const MOST_NEIGHBORS := 64
## Metres before a hit from which its mesh is looked for.
const LEAD := 0.15


## Paints where [method PhysicsDirectSpaceState3D.intersect_ray] has hit, if it has. The options
## are [code]intensity[/code], [code]style[/code], [code]team[/code], [code]instigator[/code],
## [code]user[/code], [code]seed[/code], [code]erase[/code], [code]fit[/code],
## [code]prediction[/code] and [code]predict_only[/code]. The result has [code]accepted[/code] and
## [code]reason[/code], and the square metres [code]gained[/code] and [code]taken[/code] by layer.
func paint_at_hit(hit: Dictionary, radius: float, layer: Variant = 0, options := {}) -> Dictionary:
	if hit.is_empty():
		return _refusal("missed")
	if hit.get("position") is not Vector3 or hit.get("normal") is not Vector3:
		push_error("Inkfield: a hit needs a position and a normal, as intersect_ray gives them")
		return _refusal("invalid")
	if hit.get("collider_id", 0) != 0 and not is_instance_id_valid(hit.collider_id):
		push_error("Inkfield: the hit's collider has been freed")
		return _refusal("invalid")
	if not _is_ready():
		return _refusal("invalid")
	_find_near(hit.position, radius)
	var collider: Variant = hit.get("collider")
	var contact := _land(hit.position, hit.normal, collider as Node if is_instance_valid(collider) else null)
	if contact.is_empty():
		return _refusal("missed")
	contact.erase("distance")
	return _paint(contact, radius, layer, options)


## Paints the surface at a point, on the side that the normal points out of.
func paint(at: Vector3, normal: Vector3, radius: float, layer: Variant = 0, options := {}) -> Dictionary:
	return _paint_near(at, radius, {"position": at, "normal": normal}, radius, layer, options)


## Paints all that can be reached from a point in the air, as an explosion does.
func paint_burst(at: Vector3, radius: float, layer: Variant = 0, options := {}) -> Dictionary:
	return _paint_near(at, radius, {"kind": Kind.BURST, "position": at}, radius, layer, options)


## Paints a band along a surface, as a roller does.
func paint_stroke(
	from: Vector3, to: Vector3, normal: Vector3, radius: float, layer: Variant = 0, options := {}
) -> Dictionary:
	var hit := {"kind": Kind.STROKE, "position": from, "end": to, "normal": normal}
	return _paint_near((from + to) / 2.0, radius + from.distance_to(to) / 2.0, hit, radius, layer, options)


## Casts a ray at the world's own surfaces, which for a character is its posed mesh. The result is
## like that of a physics ray, and empty if it met nothing.
func trace(from: Vector3, to: Vector3) -> Dictionary:
	var hit := _answer(_core.trace(from, to - from, from.distance_to(to)) if _is_ready() else null)
	if hit:
		hit.collider = _surfaces.node_of(hit.surface)
	return hit


## The paint at a point of a surface: its [code]owner[/code], which is a layer's name or empty, and
## [code]paint[/code] and [code]tiers[/code] by layer. [code]found[/code] is false off all surfaces.
func sample(at: Vector3, normal: Vector3) -> Dictionary:
	return _sample(_core.sample(at, normal) if _is_ready() else null)


## The same for the ground under a pair of feet.
func sample_underfoot(feet: Vector3, max_drop := 0.5) -> Dictionary:
	return _sample(_core.sample_underfoot(feet, max_drop) if _is_ready() else null)


## The score: the [code]area[/code] in square metres, and what each layer has [code]owned[/code]. A
## scope may have a [code]node[/code], a [code]box[/code], a [code]tag[/code], a
## [code]min_slope[/code] and a [code]max_slope[/code]. With none, a client gives the server's score.
func get_coverage(scope := {}) -> Dictionary:
	return _answer(_in_scope(&"coverage", scope, []))


func fill(layer: Variant, scope := {}, style := "") -> bool:
	return _in_scope(&"fill", scope, [layer, style]) != null


## An empty name fades every layer.
func fade(layer: Variant, amount: float, scope := {}) -> bool:
	return _in_scope(&"fade", scope, [layer, amount]) != null


func convert_layer(from: Variant, to: Variant, scope := {}) -> bool:
	return _in_scope(&"convert", scope, [from, to]) != null


func clear(scope := {}) -> bool:
	return _in_scope(&"clear", scope, []) != null


## Begins a new round, with no paint and no harvests.
func reset() -> bool:
	return _is_ready() and _core.reset() != null


func get_layer_names() -> PackedStringArray:
	return _layers.duplicate()


## The name of a team's layer, or empty.
func get_team_layer(team: int) -> String:
	return _core.team_layer(team) if _is_ready() else ""


func set_layer_color(layer: Variant, color: Color) -> bool:
	var linear := color.srgb_to_linear()
	return _is_ready() and _core.set_color(layer, Vector3(linear.r, linear.g, linear.b)) != null


## Changes one of [InkfieldSettings] on this machine, as in [code]set_setting("quality", "low")[/code].
func set_setting(setting: String, value: Variant) -> bool:
	return _is_ready() and _core.set_setting(setting, value) != null


## Makes a node, and all below it, take paint.
func add_surface(node: Node) -> bool:
	if not _is_usable(node):
		return false
	if _surfaces.choose(node).is_empty():
		push_error("Inkfield: there is nothing in or below %s that takes paint" % node.get_path())
		return false
	return true


## Takes a node, and all below it, out of the world, and keeps its paint for when it is added again.
func unload_surface(node: Node) -> void:
	if _is_usable(node):
		_surfaces.forget(node, true)


## Takes a node, and all below it, out of the world with its paint.
func remove_surface(node: Node) -> void:
	if _is_usable(node):
		_surfaces.forget(node, false)


## Reads a node again, after its mesh, its groups or a static one's place has changed.
func refresh_surface(node: Node) -> bool:
	if not _is_usable(node):
		return false
	_surfaces.forget(node, true)
	return add_surface(node)


## Feeds a material that includes Inkfield's shader, and is on no surface that the world has found.
func bind_material(material: ShaderMaterial) -> void:
	if not material:
		push_error("Inkfield: the material is null")
	elif _is_ready() and _coats.atlas:
		_coats.atlas.bind(material)


## The first instance along a ray, or empty. An instance has an [code]id[/code], a
## [code]position[/code], a [code]transform[/code], a [code]mesh[/code], and a [code]layer[/code] and
## [code]tier[/code] or a [code]tile_layer[/code].
func find_ray(from: Vector3, to: Vector3) -> Dictionary:
	return _instance_of(_answer(_core.find_ray(from, to - from, from.distance_to(to)) if _is_ready() else null))


func find_sphere(center: Vector3, radius: float) -> Array[Dictionary]:
	var found: Variant = _core.find_sphere(center, radius) if _is_ready() else null
	return Array(found.map(_instance_of) if found else [], TYPE_DICTIONARY, &"", null)


## Removes an instance until it is restored. The value is yours, such as a time to regrow.
func harvest(id: Vector4i, value := 0) -> bool:
	return _is_ready() and _core.harvest(id, value) != null


func restore(id: Vector4i) -> bool:
	return _is_ready() and _core.restore(id) != null


## Restores all whose value is from 0 to [param due].
func restore_due(due: int) -> bool:
	return _is_ready() and (due < 0 or _core.restore_due(due) != null)


## Each has an [code]id[/code], a [code]position[/code] and a [code]value[/code].
func get_harvests() -> Array[Dictionary]:
	var found: Variant = _core.harvests() if _is_ready() else null
	return Array(found if found else [], TYPE_DICTIONARY, &"", null)


## All paint, bans and harvests. Empty after an error.
func save_state() -> PackedByteArray:
	var bytes: Variant = _core.save() if _is_ready() else null
	_surfaces.warn_of_automatic_names()
	return bytes if bytes else PackedByteArray()


## What no longer fits the configuration or the level is reported as a warning.
func load_state(bytes: PackedByteArray) -> bool:
	if is_inside_tree():
		_take_all()
	var report: Variant = _core.load(bytes, true) if _is_ready() else null
	if report is bool:
		# Own canvases return with the voxels of the saved paint. The report is of a world that has them.
		report = _surfaces.without_own_canvases(func() -> Variant: return _core.load(bytes, false))
		report = _core.load(bytes, false) if report != null else null
	if report:
		push_warning("Inkfield: " + report)
	if report != null:
		state_replaced.emit()
	return report != null


## Equal on machines that have the same paint, bans and harvests.
func get_state_hash() -> int:
	return _core.hash() if _is_ready() else 0


## On the server, gives a client's hits a [code]team[/code] or an [code]instigator[/code], or lists
## the [code]layers[/code] that it may paint and the [code]permissions[/code] that it has, of "erase",
## "skip_fitting" and "harvest". It may come before the client's world does.
func configure_peer(id: int, options: Dictionary) -> void:
	var given := options.duplicate()
	for key: String in ["layers", "permissions"]:
		if not options.has(key):
			continue
		var known := _layers if key == "layers" else PERMISSIONS
		var names: Variant = options[key]
		if not (names is Array or names is PackedStringArray) or not Array(names).all(Array(known).has):
			push_error("Inkfield: a peer's %s must be a list of some of %s" % [key, known])
			return
		given[key] = 0
		for one: String in names:
			given[key] |= 1 << known.find(one)
	_link.configure_peer(id, given)


## True while this world follows a server's.
func is_client() -> bool:
	return _link.role == Link.Role.CLIENT


## On a client, waits until all its hits so far are answered and it has all that the server had.
func sync() -> void:
	var asked := false
	while networked and is_inside_tree() and not is_multiplayer_authority():
		if _link.role == Link.Role.REFUSED or (asked and is_client() and _core.client_status().synced):
			return
		if is_client() and not asked:
			_core.sync()
		asked = is_client()
		await get_tree().process_frame


static func _refusal(reason: String) -> Dictionary:
	return {"accepted": false, "reason": reason, "gained": {}, "taken": {}}


static func _answer(result: Variant) -> Dictionary:
	return result if result else {}


static func _sample(result: Variant) -> Dictionary:
	return result if result else {"found": false, "owner": "", "paint": {}, "tiers": {}}


func _is_usable(node: Variant) -> bool:
	if not is_instance_valid(node) or node is not Node or not node.is_inside_tree():
		push_error("Inkfield: the node is null, freed or not in the tree")
		return false
	return _is_ready()


func _finds_now() -> bool:
	return find_on_hit and not _surfaces.takes_all


## A splash reaches more than what was hit. Arguments that make no sense are the library's to refuse.
func _find_near(center: Vector3, radius: float) -> void:
	if _finds_now() and center.is_finite() and radius > 0.0 and is_finite(radius):
		var query := PhysicsShapeQueryParameters3D.new()
		query.shape = SphereShape3D.new()
		query.shape.radius = radius
		query.transform.origin = center
		for found: Dictionary in get_world_3d().direct_space_state.intersect_shape(query, MOST_NEIGHBORS):
			if found.collider is Node:
				_surfaces.choose(found.collider)


## From a point on a collision shape to one on a surface.
func _land(at: Vector3, normal: Vector3, collider: Node) -> Dictionary:
	var own: Array[Surface] = []
	if collider and collider.is_inside_tree():
		own = _surfaces.choose(collider) if _finds_now() else _surfaces.surfaces_of(collider)
	var handles := own.map(func(surface: Surface) -> int: return surface.handle)
	if not at.is_finite() or not normal.is_finite() or normal.is_zero_approx():
		return {"position": at, "normal": normal}
	var outward := normal.normalized()
	var ahead := _answer(_core.trace(at + outward * LEAD, -outward, LEAD + hit_reach))
	var nearest := _answer(_core.nearest(at, normal, hit_reach if handles else LEAD))
	if nearest.get("surface") in handles and nearest.distance < LEAD:
		return nearest
	return ahead if ahead.get("surface") in handles else nearest


func _paint_near(
	center: Vector3, reach: float, hit: Dictionary, radius: float, layer: Variant, options: Dictionary
) -> Dictionary:
	if not _is_ready():
		return _refusal("invalid")
	_find_near(center, reach)
	return _paint(hit, radius, layer, options)


func _paint(hit: Dictionary, radius: float, layer: Variant, options: Dictionary) -> Dictionary:
	hit.merge({"radius": radius, "layer": layer, "flags": 0})
	for option: Variant in options:
		var is_switch := str(option) in HIT_FLAGS or str(option) == "erase"
		if is_switch and options[option] is not bool:
			push_error("Inkfield: %s must be true or false" % option)
			return _refusal("invalid")
		if str(option) == "erase":
			hit.blend = ERASE_BLEND if options[option] else -1
		elif is_switch:
			hit.flags |= HIT_FLAGS[option][1] if options[option] == HIT_FLAGS[option][0] else 0
		else:
			hit[option] = options[option]
	var result: Variant = _core.paint(hit)
	return result if result else _refusal("invalid")


func _in_scope(method: StringName, scope: Dictionary, rest: Array) -> Variant:
	if not (_is_usable(scope.node) if scope.has("node") else _is_ready()):
		return null
	var given := scope.duplicate()
	if given.erase("node"):
		var found := _surfaces.choose(scope.node) if _finds_now() else _surfaces.surfaces_of(scope.node)
		if found.is_empty():
			push_error("Inkfield: there is no surface in or below %s" % scope.node.get_path())
			return null
		var handles := found.map(func(surface: Surface) -> int: return surface.handle)
		given.surfaces = PackedInt64Array(handles).to_byte_array()
	else:
		_take_all()
		_surfaces.catch_up()
	if given.erase("box"):
		if scope.box is not AABB:
			push_error("Inkfield: a scope's box must be an AABB")
			return null
		given.merge({"from": scope.box.abs().position, "to": scope.box.abs().end})
	return _core.callv(method, [given] + rest)
