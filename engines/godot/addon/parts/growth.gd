@tool
extends Node3D
## All that has grown, as nodes: a MultiMesh for each cluster, bodies, decals and effects.

const Kinds := preload("kinds.gd")
const EFFECTS_PER_FRAME := 8
const EFFECT_SECONDS := 4.0
const GHOST_COLOR := Color(0.55, 0.8, 1.0, 0.35)
## On each body, the id of its instance.
const ID_META := &"inkfield_instance"

var collision_layer := 1

var _core: InkfieldCore
var _meshes: Array[Mesh] = []
var _assets: Array[Resource] = []
var _shapes: Dictionary[Mesh, Shape3D] = {}
var _clusters: Dictionary[int, MultiMeshInstance3D] = {}
var _bodies: Dictionary[Vector4i, StaticBody3D] = {}
var _decals: Dictionary[Vector4i, WeakRef] = {}
var _ghost := StandardMaterial3D.new()
var _effects_left := EFFECTS_PER_FRAME


func _init(core: InkfieldCore = null) -> void:
	_core = core
	top_level = true
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	add_to_group(Kinds.IGNORE)
	_ghost.albedo_color = GHOST_COLOR
	_ghost.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA


## Numbers new meshes and assets as the library has. Those of earlier configurations stay.
func learn(assets: Dictionary[String, Resource]) -> void:
	var names: Dictionary = _core.names()
	for number: int in range(_meshes.size(), names.meshes.size()):
		_meshes.append(assets.get(names.meshes[number]))
	for number: int in range(_assets.size(), names.assets.size()):
		_assets.append(assets.get(names.assets[number]))
	for number: int in _meshes.size():
		_core.set_mesh_bounds(number, _meshes[number].get_aabb())


## For a world that has been closed.
func clear() -> void:
	for child: Node in get_children():
		child.free()
	for list: Variant in [_meshes, _assets, _clusters, _bodies, _decals]:
		list.clear()


func mesh_of(number: int) -> Mesh:
	return _meshes[number]


func draw(eye: Vector3, distance_scale: float) -> void:
	_effects_left = EFFECTS_PER_FRAME
	var changes: Variant = _core.cluster_changes(eye, distance_scale)
	for change: Dictionary in changes if changes else []:
		if change.has("mesh"):
			_show(change)
		else:
			_clusters[change.slot].free()
			_clusters.erase(change.slot)


func _show(change: Dictionary) -> void:
	if not _clusters.has(change.slot):
		_clusters[change.slot] = MultiMeshInstance3D.new()
		_clusters[change.slot].multimesh = MultiMesh.new()
		_clusters[change.slot].multimesh.transform_format = MultiMesh.TRANSFORM_3D
		add_child(_clusters[change.slot])
	var cluster := _clusters[change.slot]
	cluster.multimesh.mesh = _meshes[change.mesh]
	if change.has("buffer"):
		var variety: Dictionary = _core.variety(change.variety)
		var own: Material = _assets[variety.material] if variety.material >= 0 else null
		cluster.material_override = _ghost if variety.ghost else own
		cluster.cast_shadow = int(variety.shadow) as GeometryInstance3D.ShadowCastingSetting
		cluster.position = change.origin
		cluster.multimesh.visible_instance_count = -1
		cluster.multimesh.instance_count = change.total
		cluster.multimesh.buffer = change.buffer.to_float32_array()
	cluster.multimesh.visible_instance_count = change.count


## A mesh's shape is its `collision_shape` metadata, or else its convex hull.
func add_body(instance: Dictionary) -> void:
	var mesh := _meshes[instance.mesh]
	if not _shapes.has(mesh):
		var has_own := mesh.has_meta(&"collision_shape")
		_shapes[mesh] = mesh.get_meta(&"collision_shape") if has_own else mesh.create_convex_shape()
	remove_body(instance.id)
	var body := StaticBody3D.new()
	body.collision_layer = collision_layer
	body.collision_mask = 0
	body.transform = instance.transform
	body.set_meta(ID_META, instance.id)
	body.shape_owner_add_shape(body.create_shape_owner(body), _shapes[mesh])
	add_child(body)
	_bodies[instance.id] = body


func remove_body(id: Vector4i) -> void:
	if _bodies.has(id):
		_bodies[id].collision_layer = 0
		_bodies[id].queue_free()
		_bodies.erase(id)


## One that rides is given in its carrier's space.
func add_decal(event: Dictionary, carrier: Node3D) -> void:
	remove_decal(event.id)
	var decal := _spawn(event, carrier if carrier else self, event.scale)
	_decals[event.id] = weakref(decal)


func remove_decal(id: Vector4i) -> void:
	var decal: Node = _decals.get(id, weakref(null)).get_ref()
	_decals.erase(id)
	if decal:
		decal.queue_free()


func play_effect(event: Dictionary) -> void:
	_effects_left -= 1
	if _effects_left >= 0:
		var effect := _spawn(event, self, 1.0)
		get_tree().create_timer(EFFECT_SECONDS, false).timeout.connect(effect.queue_free)


## The scene's +Y points out of the surface.
func _spawn(event: Dictionary, parent: Node3D, size: float) -> Node:
	var node: Node = _assets[event.asset].instantiate()
	if node is Node3D:
		var turn := Basis(Quaternion(Vector3.UP, event.normal.normalized()))
		turn *= Basis(Vector3.UP, deg_to_rad(event.yaw))
		node.transform = Transform3D(turn.scaled(Vector3.ONE * size), event.position) * node.transform
	node.add_to_group(Kinds.IGNORE)
	parent.add_child(node, false, INTERNAL_MODE_DISABLED if parent == self else INTERNAL_MODE_BACK)
	return node
