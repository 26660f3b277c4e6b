@tool
extends RefCounted
## One node's triangles in the library's world, kept where the node is.

const Kinds := preload("kinds.gd")
const Triangles := preload("triangles.gd")
## The library's INK_SURFACE_MATCH_PAINT, so that one which has changed its size keeps its paint.
const MATCH_PAINT := 64

var node: Node3D
## 0 if it could not be added.
var handle := 0
var key := 0
var movable := false
var has_own_canvas := false
## The other nodes that show its paint.
var shown_on: Array[Node] = []
var skeleton: Skeleton3D
## The node's transform when it was last looked at.
var place: Transform3D

var _core: InkfieldCore


func _init(core: InkfieldCore, source: Node3D, level: Node, own_key: int, by_shapes: bool) -> void:
	_core = core
	node = source
	key = own_key
	add(level, by_shapes)


func add(level: Node, by_shapes: bool) -> void:
	place = node.global_transform
	skeleton = Kinds.skeleton_of(node)
	var desc := {"key": key, "flags": Kinds.flags_of(node) | MATCH_PAINT, "tags": Array(Kinds.groups_of(node))}
	movable = desc.flags & Kinds.FLAGS[Kinds.MOVABLE] != 0
	has_own_canvas = movable or desc.flags & Kinds.FLAGS[&"inkfield_fine"] != 0
	if movable:
		desc.group = Kinds.key_of(Kinds.mover_of(node), level)
		desc.scale = _usual_scale()
	var added: Variant = _add_heightfield(desc) if _is_heightfield() else _add_triangles(desc, by_shapes)
	handle = added if added else 0
	if handle and movable:
		_core.move(handle, place)
	if handle and skeleton:
		skeleton.skeleton_updated.connect(_pose)
		_pose()


func remove(keeps_paint: bool) -> void:
	if is_instance_valid(skeleton) and skeleton.skeleton_updated.is_connected(_pose):
		skeleton.skeleton_updated.disconnect(_pose)
	if handle:
		_core.remove_surface(handle, keeps_paint)


## Returns true if it has begun or ceased to be mirrored. One that is scaled to nothing stays put.
func follow() -> bool:
	var now := node.global_transform
	if now == place or not now.is_finite() or absf(now.basis.determinant()) < 1e-12:
		return false
	var flips := now.basis.determinant() * place.basis.determinant() < 0.0
	place = now
	_core.move(handle, place)
	return flips


## It is rounded, so that machines agree on the size of its voxels.
func _usual_scale() -> float:
	var size := Kinds.usual_scale_of(node)
	if skeleton:
		size *= Kinds.size_of(_joints(true)[0].basis)
	return pow(2.0, roundf(4.0 * log(size) / log(2.0)) / 4.0) if size > 0.0 else 1.0


func _is_heightfield() -> bool:
	if movable or node is not CollisionShape3D or place.basis.x.x <= 0.0 or place.basis.y.y <= 0.0:
		return false
	var upright := Basis.from_scale(Vector3(place.basis.x.x, place.basis.y.y, place.basis.x.x))
	return place.basis.is_equal_approx(upright) and not Array(node.shape.map_data).any(is_nan)


func _add_heightfield(desc: Dictionary) -> Variant:
	var shape: HeightMapShape3D = node.shape
	desc.origin = place * (Vector3(1 - shape.map_width, 0.0, 1 - shape.map_depth) / 2.0)
	var samples := shape.map_data.to_byte_array()
	return _core.add_heightfield(desc, samples, shape.map_width, place.basis.x.x, place.basis.y.y)


func _add_triangles(desc: Dictionary, by_shapes: bool) -> Variant:
	var triangles := _gather(Transform3D.IDENTITY if movable else place, by_shapes)
	if triangles.indices.is_empty():
		push_error("Inkfield: %s has no triangles, and so takes no paint" % node.get_path())
		return null
	var positions := triangles.positions.to_byte_array()
	var indices := triangles.indices.to_byte_array()
	if not skeleton:
		return _core.add_mesh(desc, positions, indices)
	var bones := triangles.bones.to_byte_array()
	return _core.add_skin(desc, positions, indices, bones, triangles.weights.to_byte_array(), _joints().size())


func _gather(space: Transform3D, by_shapes: bool) -> Triangles:
	var triangles := Triangles.new()
	if node is MeshInstance3D:
		triangles.add_mesh(node.mesh, space)
	elif node is GridMap:
		triangles.add_grid(node, by_shapes, space)
	elif node is CSGShape3D:
		if not node.bake_static_mesh():
			node.call(&"_update_shape")  # Godot would do so at the end of the frame.
		triangles.add_mesh(node.bake_static_mesh(), space)
	elif node is CollisionShape3D:
		triangles.add_shape(node.shape, space)
	else:
		for shape: CollisionShape3D in Kinds.shapes_of(node):
			if shape.shape is not HeightMapShape3D:
				triangles.add_shape(shape.shape, space * shape.transform)
	return triangles


func _joints(at_rest := false) -> Array[Transform3D]:
	var skin: Skin = node.get_skin_reference().get_skin()
	var joints: Array[Transform3D] = []
	for bind: int in skin.get_bind_count():
		var name := skin.get_bind_name(bind)
		var bone := skeleton.find_bone(name) if name else skin.get_bind_bone(bind)
		var pose := Transform3D.IDENTITY
		if bone >= 0:
			pose = skeleton.get_bone_global_rest(bone) if at_rest else skeleton.get_bone_global_pose(bone)
		joints.append(pose * skin.get_bind_pose(bind))
	return joints if joints else Array([Transform3D.IDENTITY], TYPE_TRANSFORM3D, &"", null)


func _pose() -> void:
	if node.get_skin_reference():
		_core.pose(handle, _joints())
