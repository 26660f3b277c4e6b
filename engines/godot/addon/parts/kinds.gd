@tool
extends RefCounted
## What a node is to Inkfield, as its class, its place in the tree, its groups and its metadata say.

const IGNORE := &"inkfield_ignore"
const MOVABLE := &"inkfield_movable"
const KEY_META := &"inkfield_key"
const SCALE_META := &"inkfield_scale"
const FLAGS: Dictionary[StringName, int] = {
	&"inkfield_two_sided": 1,
	&"inkfield_not_scoring": 2,
	&"inkfield_fine": 4,
	MOVABLE: 8,
	&"inkfield_scatter": 16,
	&"inkfield_not_underfoot": 32,
}
const MOVING_CLASSES: PackedStringArray = [
	"RigidBody3D", "CharacterBody3D", "AnimatableBody3D", "PhysicalBone3D", "Skeleton3D",
	"BoneAttachment3D", "PathFollow3D",
]
## Keys below this never share a canvas.
const KEY_RANGE := 1 << 41


static func is_visual(node: Node) -> bool:
	if node is CSGShape3D:
		return node.visible and node.is_root_shape()
	return (node is MeshInstance3D or node is GridMap) and node.visible


static func skeleton_of(node: Node) -> Skeleton3D:
	if node is not MeshInstance3D or not node.get_skin_reference() or node.mesh is not ArrayMesh:
		return null
	var has_bones: bool = (
		node.mesh.get_surface_count() > 0
		and node.mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_BONES != 0
	)
	return node.get_node_or_null(node.skeleton) as Skeleton3D if has_bones else null


## The nearest body that it moves with, or else the farthest node that moves it, or null.
static func mover_of(node: Node) -> Node:
	var mover: Node = skeleton_of(node)
	while node:
		if node.is_in_group(MOVABLE) or Array(MOVING_CLASSES).any(node.is_class):
			mover = node
			if node is PhysicsBody3D:
				break
		node = node.get_parent()
	return mover


## Its groups, and those of all above it.
static func groups_of(node: Node) -> Array[StringName]:
	var groups: Array[StringName] = []
	while node:
		for group: StringName in node.get_groups():
			if not group.begins_with("_") and group not in groups:
				groups.append(group)
		node = node.get_parent()
	return groups


static func flags_of(node: Node) -> int:
	var flags: int = FLAGS[MOVABLE] if mover_of(node) else 0
	for group: StringName in groups_of(node):
		flags |= FLAGS.get(group, 0)
	return flags


## Its path from the level, in which the nearest stated key replaces all down to the node that has it.
static func path_of(node: Node, level: Node) -> String:
	var above := node
	while above and above != level:
		if above.has_meta(KEY_META):
			var stated := str(above.get_meta(KEY_META))
			return stated if above == node else "%s/%s" % [stated, above.get_path_to(node)]
		above = above.get_parent()
	return str(level.get_path_to(node))


## The same on every machine on which the node has this path.
static func key_of(node: Node, level: Node) -> int:
	return (path_of(node, level).md5_buffer().decode_u64(0) & (KEY_RANGE - 1)) + 1


## Its scale in the world, if the nearest node that states a usual scale stood at that.
static func usual_scale_of(node: Node3D) -> float:
	var size := 1.0
	while node:
		if node.has_meta(SCALE_META):
			var stated: Variant = node.get_meta(SCALE_META)
			if (stated is float or stated is int) and stated > 0.0 and is_finite(stated):
				return size * stated
			push_error("Inkfield: %s: %s must be a number above 0" % [node.get_path(), SCALE_META])
		size *= size_of(node.basis)
		node = node.get_parent_node_3d()
	return size


static func size_of(basis: Basis) -> float:
	return pow(absf(basis.determinant()), 1.0 / 3.0)


static func shapes_of(body: Node) -> Array[Node]:
	return body.get_children().filter(func(child: Node) -> bool:
		return child is CollisionShape3D and child.shape != null and not child.disabled)


## What is drawn for a body: all below it, or else its parent, or else the meshes beside it.
static func visuals_of(body: Node) -> Array[Node]:
	var found: Array[Node] = []
	_gather_visuals(body, found)
	if found or is_visual(body.get_parent()):
		return found if found else Array([body.get_parent()], TYPE_OBJECT, &"Node", null)
	if body.get_class() != "StaticBody3D":
		return found
	return body.get_parent().get_children().filter(is_visual)


static func _gather_visuals(node: Node, found: Array[Node]) -> void:
	for child: Node in node.get_children():
		if child is not PhysicsBody3D and not child.is_in_group(IGNORE):
			if is_visual(child):
				found.append(child)
			_gather_visuals(child, found)
