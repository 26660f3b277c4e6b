@tool
extends RefCounted
## Gathers the triangles of meshes and collision shapes. They run clockwise, as all do in Godot.

const Hull := preload("hull.gd")
const ROUNDNESS := 24
const BOUNDARY_SIDE := 2000.0

var positions: PackedVector3Array = []
var indices: PackedInt32Array = []
var bones: PackedInt32Array = []
var weights: PackedFloat32Array = []


## The arrays of each of a mesh's surfaces of triangles.
static func surfaces_of(mesh: Mesh) -> Array[Array]:
	var found: Array[Array] = []
	for surface: int in mesh.get_surface_count() if mesh else 0:
		if mesh is not ArrayMesh or mesh.surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLES:
			var arrays := mesh.surface_get_arrays(surface)
			if arrays and arrays[Mesh.ARRAY_VERTEX] is PackedVector3Array:
				found.append(arrays)
	return found


func add_mesh(mesh: Mesh, place: Transform3D) -> void:
	for arrays: Array in surfaces_of(mesh):
		var own: Variant = arrays[Mesh.ARRAY_INDEX]
		add(arrays[Mesh.ARRAY_VERTEX], own if own else PackedInt32Array(), place)
		if arrays[Mesh.ARRAY_BONES]:
			bones.append_array(arrays[Mesh.ARRAY_BONES])
			weights.append_array(arrays[Mesh.ARRAY_WEIGHTS])


## With no indices, every three corners are a triangle.
func add(corners: PackedVector3Array, own: PackedInt32Array, place: Transform3D) -> void:
	var first := positions.size()
	positions.append_array(place * corners)
	own = own.duplicate() if own else PackedInt32Array(range(corners.size() - corners.size() % 3))
	if place.basis.determinant() < 0.0:
		own.reverse()
	for index: int in own.size() if first > 0 else 0:
		own[index] += first
	indices.append_array(own)


func add_shape(shape: Shape3D, place: Transform3D) -> void:
	if shape is ConcavePolygonShape3D:
		add(shape.get_faces(), [], place)
	elif shape is ConvexPolygonShape3D:
		add(shape.points, Hull.faces_of(shape.points), place)
	elif shape is HeightMapShape3D:
		_add_heights(shape, place)
	elif shape is WorldBoundaryShape3D:
		var plane := PlaneMesh.new()
		plane.size = Vector2.ONE * BOUNDARY_SIDE
		var turn := Basis(Quaternion(Vector3.UP, shape.plane.normal.normalized()))
		add_mesh(plane, place * Transform3D(turn, shape.plane.get_center()))
	else:
		add_mesh(_primitive_of(shape), place)


func add_grid(grid: GridMap, by_shapes: bool, place: Transform3D) -> void:
	var library := grid.mesh_library
	var cells := grid.get_used_cells()
	cells.sort()
	for cell: Vector3i in cells:
		var item := grid.get_cell_item(cell)
		if not library or item not in library.get_item_list():
			continue
		var turn := grid.get_cell_item_basis(cell).scaled(Vector3.ONE * grid.cell_scale)
		var own := place * Transform3D(turn, grid.map_to_local(cell))
		var shapes := library.get_item_shapes(item) if by_shapes else []
		for index: int in range(0, shapes.size(), 2):
			add_shape(shapes[index], own * shapes[index + 1])
		if not by_shapes:
			add_mesh(library.get_item_mesh(item), own * library.get_item_mesh_transform(item))


func _add_heights(shape: HeightMapShape3D, place: Transform3D) -> void:
	var width := shape.map_width
	var heights := shape.map_data
	var middle := Vector3(width - 1, 0.0, shape.map_depth - 1) / 2.0
	var corners: PackedVector3Array = []
	var own: PackedInt32Array = []
	for row: int in shape.map_depth:
		for column: int in width:
			var last := corners.size()
			corners.append(Vector3(column, 0.0 if is_nan(heights[last]) else heights[last], row) - middle)
			var first := last - width - 1
			if row > 0 and column > 0:
				if not is_nan(heights[first] + heights[first + 1] + heights[last - 1] + heights[last]):
					own.append_array([first, first + 1, last - 1, first + 1, last, last - 1])
	if own:
		add(corners, own, place)


static func _primitive_of(shape: Shape3D) -> PrimitiveMesh:
	var mesh: PrimitiveMesh = null
	if shape is BoxShape3D:
		mesh = BoxMesh.new()
		mesh.size = shape.size
	elif shape is CylinderShape3D:
		mesh = CylinderMesh.new()
		mesh.top_radius = shape.radius
		mesh.bottom_radius = shape.radius
		mesh.height = shape.height
	elif shape is SphereShape3D or shape is CapsuleShape3D:
		mesh = ClassDB.instantiate("SphereMesh" if shape is SphereShape3D else "CapsuleMesh")
		mesh.radius = shape.radius
		mesh.height = 2.0 * shape.radius if shape is SphereShape3D else shape.height
		mesh.rings = ROUNDNESS >> 1
	if mesh and mesh is not BoxMesh:
		mesh.radial_segments = ROUNDNESS
	return mesh
