extends Node3D
## Shows each visible ship as a hull, whose children are its turrets.

var _nodes: Dictionary[int, MeshInstance3D]
# By the name of the class. An entry is empty while its meshes load.
var _meshes: Dictionary[String, Array]

@onready var _client: BroadsideClient = %Client


func _process(_delta: float) -> void:
	var ships := _client.ships()
	for id: int in _nodes.keys():
		if id not in ships:
			_nodes[id].queue_free()
			_nodes.erase(id)
	for ship: BroadsideShip in ships.values():
		if ship.info.ship_class not in _meshes:
			_load(ship.info.ship_class)
		elif ship.id in _nodes:
			_place(ship)
		elif _meshes[ship.info.ship_class]:
			_add(ship)
			_place(ship)


func _load(name_of_class: String) -> void:
	_meshes[name_of_class] = []
	var ship_class := _client.current_match.ship_class(name_of_class)
	_meshes[name_of_class] = await BroadsideMeshes.load_ship(_client, ship_class)


func _add(ship: BroadsideShip) -> void:
	var is_ally := ship.info.team == _client.current_match.joined.team
	var color := Color(0.55, 0.6, 0.65) if is_ally else Color(0.62, 0.45, 0.42)
	var meshes := _meshes[ship.info.ship_class]
	var turrets := _client.current_match.ship_class(ship.info.ship_class).turrets
	var hull := _part(meshes[0], color)
	for index in turrets.size():
		var turret := _part(meshes[1 + index], color.darkened(0.3))
		turret.position = turrets[index].ship_pivot_m
		hull.add_child(turret)
	add_child(hull)
	_nodes[ship.id] = hull


func _place(ship: BroadsideShip) -> void:
	var hull := _nodes[ship.id]
	hull.transform = ship.transform
	for index in ship.turret_turns_rad.size():
		var turret: Node3D = hull.get_child(index)
		turret.rotation.y = ship.turret_turns_rad[index]


static func _part(mesh: Mesh, color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	var part := MeshInstance3D.new()
	part.mesh = mesh
	part.material_override = material
	return part
