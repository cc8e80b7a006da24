class_name BroadsideMeshes
extends RefCounted
## Builds meshes from the server's armor and land, so that a game needs no models to begin with.


## Await it for the hull of a ship class and then each turret, or for none if that failed. The
## origin of a turret's mesh is its pivot.
static func load_ship(client: BroadsideClient, ship_class: Broadside.PbShipClass) -> Array[Mesh]:
	var parts: Array[PackedVector3Array] = []
	var origins: Array[Vector3] = [Vector3.ZERO]
	for turret in ship_class.turrets:
		origins.append(turret.ship_pivot_m)
	for origin in origins:
		parts.append(PackedVector3Array())
	var loaded := 0
	while true:
		var page := {ship_class = ship_class.name, first_triangle = loaded}
		var answer := await client.query({armor = page})
		if not answer:
			return []
		var turrets := answer.armor.triangle_turrets
		for triangle in turrets.size():
			var part := turrets[triangle] if turrets[triangle] < parts.size() else 0
			_add_triangle(parts[part], answer.armor.mesh, triangle, origins[part])
		loaded += turrets.size()
		if turrets.is_empty() or loaded >= answer.armor.mesh.triangles_in_all:
			break
	var meshes: Array[Mesh] = []
	for part in parts:
		meshes.append(_mesh_of(part))
	return meshes


## Await it for the islands of a map, or for null if that failed.
static func load_land(client: BroadsideClient, map_name: String) -> Mesh:
	var corners := PackedVector3Array()
	var loaded := 0
	while true:
		var answer := await client.query({land = {map_name = map_name, first_triangle = loaded}})
		if not answer:
			return null
		@warning_ignore("integer_division")
		var count := answer.land.corners_m.size() / 9
		for triangle in count:
			_add_triangle(corners, answer.land, triangle, Vector3.ZERO)
		loaded += count
		if count == 0 or loaded >= answer.land.triangles_in_all:
			break
	return _mesh_of(corners)


# Each triangle is added with both windings, because a plate has no front or back.
static func _add_triangle(
	corners: PackedVector3Array, page: Broadside.PbMeshPage, triangle: int, origin: Vector3
) -> void:
	for corner: int in [0, 1, 2, 2, 1, 0]:
		var at := 9 * triangle + 3 * corner
		corners.append(
			Vector3(page.corners_m[at], page.corners_m[at + 1], page.corners_m[at + 2]) - origin
		)


static func _mesh_of(corners: PackedVector3Array) -> Mesh:
	var mesh := ArrayMesh.new()
	if corners.is_empty():
		return mesh
	var normals := PackedVector3Array()
	for at in range(0, corners.size(), 3):
		var normal := Plane(corners[at], corners[at + 1], corners[at + 2]).normal
		normals.append_array([normal, normal, normal])
	var arrays := []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = corners
	arrays[Mesh.ARRAY_NORMAL] = normals
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
