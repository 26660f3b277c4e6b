@tool
extends RefCounted
## Finds a level's surfaces, and follows them into and out of the tree.

const Coats := preload("coats.gd")
const Kinds := preload("kinds.gd")
const Surface := preload("surface.gd")

## All that it looks at is below this node.
var level: Node
var group: StringName
var by_shapes := false
## Every body in the level counts, hit or not.
var takes_all := false
## Says whether a node is this world's, and not that of another.
var is_own: Callable

var _core: InkfieldCore
var _coats: Coats
var _surfaces: Dictionary[Node, Surface] = {}
var _by_handle: Dictionary[int, Surface] = {}
var _movers: Dictionary[Node, Surface] = {}
var _keys: Dictionary[int, bool] = {}
## All that has been looked at since it entered the tree, with the surface that it shows, or null.
var _seen: Dictionary[Node, Surface] = {}
## What surfaces_of has answered since the last change, by instance id.
var _found: Dictionary[int, Array] = {}
var _chosen: Dictionary[int, bool] = {}
var _arrivals: Dictionary[int, bool] = {}
## The first path that gave a key although Godot made up a name in it.
var _automatic_path := ""
var _has_warned := false


func _init(core: InkfieldCore, coats: Coats) -> void:
	_core = core
	_coats = coats


## Looks at a node and all below it, once they have settled.
func expect(root: Node) -> void:
	note_arrival(root)
	for child: Node in root.get_children():
		expect(child)


func note_arrival(node: Node) -> void:
	if node is PhysicsBody3D or node is MeshInstance3D or node is CSGShape3D or node is GridMap:
		_arrivals[node.get_instance_id()] = true
	elif node is CollisionShape3D and node.get_parent() is PhysicsBody3D:
		note_arrival(node.get_parent())


## Takes in what has entered the tree, and what has moved.
func catch_up() -> void:
	if _arrivals:
		var nodes := _arrivals.keys().filter(is_instance_id_valid).map(instance_from_id)
		_arrivals.clear()
		_add_all(nodes.filter(_is_wanted))
	for surface: Surface in _movers.values():
		if surface.follow():
			_coats.outdate()


## Adds a node and all below it, now and whenever they come back. Returns their surfaces.
func choose(root: Node) -> Array[Surface]:
	if not _chosen.has(root.get_instance_id()) and _is_in_reach(root):
		_chosen[root.get_instance_id()] = true
		_add_all(_family_of(root).filter(_is_in_reach))
	return surfaces_of(root)


func surfaces_of(root: Node) -> Array[Surface]:
	if _found.has(root.get_instance_id()):
		return _found[root.get_instance_id()]
	var found: Array[Surface] = []
	var nodes := _family_of(root)
	if root is PhysicsBody3D:
		nodes.append_array(Kinds.visuals_of(root).filter(func(node: Node) -> bool: return not root.is_ancestor_of(node)))
	for node: Node in nodes:
		var surface: Surface = _surfaces.get(node)
		if surface and surface.handle:
			found.append(surface)
	_found[root.get_instance_id()] = found
	return found


func node_of(handle: int) -> Node3D:
	return _by_handle[handle].node if _by_handle.has(handle) else null


func key_of(node: Node) -> int:
	if not _automatic_path and "@" in Kinds.path_of(node, level):
		_automatic_path = Kinds.path_of(node, level)
	return Kinds.key_of(node, level)


## For when keys must hold in another run. It warns once, as a spawner makes such names by the hundred.
func warn_of_automatic_names() -> void:
	if _automatic_path and not _has_warned:
		_has_warned = true
		push_warning(
			"Inkfield: %s has an automatic name, which differs between runs and machines. " % _automatic_path
			+ "Name such nodes, or give them the metadata %s" % Kinds.KEY_META
		)


func forget(root: Node, keeps_paint: bool) -> void:
	_chosen.erase(root.get_instance_id())
	for surface: Surface in surfaces_of(root):
		_remove(surface.node, keeps_paint)
	for node: Node in _family_of(root):
		_remove(node, keeps_paint)


## Unloads those that have a canvas of their own while it calls the action, and returns its answer.
func without_own_canvases(action: Callable) -> Variant:
	var away := _by_handle.values().filter(func(surface: Surface) -> bool: return surface.has_own_canvas)
	for surface: Surface in away:
		_by_handle.erase(surface.handle)
		_movers.erase(surface.node)
		surface.remove(true)
	var answer: Variant = action.call()
	for surface: Surface in away:
		surface.add(level, by_shapes)
		_list(surface)
		if not surface.handle:
			_remove(surface.node, true)
	_coats.outdate()
	return answer


func clear() -> void:
	for node: Node in _seen.keys():
		_remove(node, true)


## For the editor, where static things move too.
func refresh_moved() -> void:
	for surface: Surface in _surfaces.values():
		if surface.place != surface.node.global_transform:
			_remove(surface.node, true)
	expect(level)


static func _family_of(root: Node) -> Array[Node]:
	var nodes: Array[Node] = [root]
	for child: Node in root.get_children():
		nodes.append_array(_family_of(child))
	return nodes


func _is_in_reach(node: Node) -> bool:
	return node.is_inside_tree() and Kinds.IGNORE not in Kinds.groups_of(node) and is_own.call(node)


func _is_wanted(node: Node) -> bool:
	if _seen.has(node) or not _is_in_reach(node):
		return false
	var above := node
	while above:
		var collides: bool = above is PhysicsBody3D or above is GridMap or above.get("use_collision") == true
		if above.is_in_group(group) or _chosen.has(above.get_instance_id()) or (takes_all and collides):
			return true
		above = above.get_parent()
	return false


## Bodies go first, because they may stand in for their meshes.
func _add_all(nodes: Array) -> void:
	for node: Node in nodes:
		if node is PhysicsBody3D and not _seen.has(node):
			_add_body(node)
	for node: Node in nodes:
		if Kinds.is_visual(node) and not _seen.has(node):
			_add_visual(node)


func _add_body(body: PhysicsBody3D) -> void:
	var shapes := Kinds.shapes_of(body)
	var visuals := Kinds.visuals_of(body).filter(_is_in_reach)
	var stand_in: Surface = null
	for shape: CollisionShape3D in shapes:
		if shape.shape is HeightMapShape3D:
			stand_in = _surfaces.get(shape) if _seen.has(shape) else _add(shape)
	var has_others := shapes.any(func(shape: Node) -> bool: return shape.shape is not HeightMapShape3D)
	if by_shapes and has_others and not visuals.any(Kinds.skeleton_of):
		stand_in = _add(body)
	if shapes:
		_see(body, stand_in)
	for visual: Node3D in visuals:
		if not _seen.has(visual):
			if stand_in and visual is MeshInstance3D:
				_show(visual, stand_in)
			else:
				_add_visual(visual)


func _add_visual(visual: Node3D) -> void:
	if not by_shapes or visual is not MeshInstance3D or Kinds.skeleton_of(visual):
		_show(visual, _add(visual))
	elif not Kinds.mover_of(visual):
		_show(visual, null)


func _add(node: Node3D) -> Surface:
	var key := key_of(node)
	if _keys.has(key):
		push_warning("Inkfield: %s has another surface's key. Give it its own %s" % [node.get_path(), Kinds.KEY_META])
	while _keys.has(key):
		key += 1
	var surface := Surface.new(_core, node, level, key, by_shapes)
	_keys[key] = true
	_surfaces[node] = surface
	_see(node, surface)
	_list(surface)
	return surface


func _list(surface: Surface) -> void:
	if surface.handle:
		_by_handle[surface.handle] = surface
	if surface.handle and surface.movable:
		_movers[surface.node] = surface


func _see(node: Node, surface: Surface) -> void:
	if not _seen.has(node):
		node.tree_exiting.connect(_on_exit.bind(node))
	_seen[node] = surface
	_found.clear()
	if surface and surface.node != node:
		surface.shown_on.append(node)


func _show(visual: Node3D, surface: Surface) -> void:
	_see(visual, surface)
	if not surface or surface.handle:
		_coats.put_on(visual, surface)


## A movable that is freed by itself takes its paint along. All other paint stays, for its return.
func _on_exit(node: Node) -> void:
	var above := node
	while above != level and above and not above.is_queued_for_deletion():
		above = above.get_parent()
	var is_freed := above != null and above != level
	if is_freed:
		_chosen.erase(node.get_instance_id())
	_remove(node, not (is_freed and _movers.has(node)))


func _remove(node: Node, keeps_paint: bool) -> void:
	if not _seen.erase(node):
		return
	node.tree_exiting.disconnect(_on_exit.bind(node))
	_coats.take_off(node)
	_found.clear()
	var surface: Surface = _surfaces.get(node)
	if surface:
		_surfaces.erase(node)
		_movers.erase(node)
		_by_handle.erase(surface.handle)
		_keys.erase(surface.key)
		for other: Variant in surface.shown_on.filter(is_instance_valid):
			if _seen.get(other) == surface:
				_remove(other, keeps_paint)
		surface.remove(keeps_paint)
