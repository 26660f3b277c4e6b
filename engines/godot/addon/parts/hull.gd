@tool
extends RefCounted
## The faces of a convex shape, of which Godot gives only the points.

const FLAT := 1e-5


## Three indices for each face, clockwise from outside. None if the points lie on one line.
static func faces_of(points: PackedVector3Array) -> PackedInt32Array:
	var faces := _first_faces(points)
	# A point above the first face goes first, so that no later one lies in a hull with no inside.
	var order := range(points.size()) if faces else []
	if faces:
		var plane := _plane(points, faces[0])
		order.sort_custom(func(one: int, other: int) -> bool:
			return absf(plane.distance_to(points[one])) > absf(plane.distance_to(points[other])))
	for point: int in order:
		faces = _take_in(points, faces, point)
	var indices: PackedInt32Array = []
	for face: Vector3i in faces:
		indices.append_array([face.x, face.y, face.z])
	return indices


static func _plane(points: PackedVector3Array, face: Vector3i) -> Plane:
	return Plane(points[face.x], points[face.y], points[face.z])


## Both sides of a wide triangle.
static func _first_faces(points: PackedVector3Array) -> Array[Vector3i]:
	var widest := Vector3i.ZERO
	var most := FLAT * FLAT
	for point: int in points.size():
		if points[point].distance_to(points[0]) > points[widest.y].distance_to(points[0]):
			widest.y = point
	for point: int in points.size():
		var area := (points[widest.y] - points[0]).cross(points[point] - points[0]).length()
		if area > most:
			most = area
			widest.z = point
	if widest.z == 0:
		return []
	return [widest, Vector3i(0, widest.z, widest.y)]


static func _take_in(points: PackedVector3Array, faces: Array[Vector3i], point: int) -> Array[Vector3i]:
	var kept: Array[Vector3i] = []
	var seen_edges: Dictionary[Vector2i, bool] = {}
	for face: Vector3i in faces:
		if _plane(points, face).distance_to(points[point]) <= FLAT:
			kept.append(face)
		else:
			for corner: int in 3:
				seen_edges[Vector2i(face[corner], face[(corner + 1) % 3])] = true
	for edge: Vector2i in seen_edges:
		if not seen_edges.has(Vector2i(edge.y, edge.x)):
			kept.append(Vector3i(edge.x, edge.y, point))
	return kept
