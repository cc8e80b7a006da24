extends Node3D
## Draws tracers and wakes in each frame, and a fading ball for each flash, hit and splash.

const TRACER_S := 0.25
const FOAM := Color(0.9, 0.96, 1.0, 0.8)
const FLAME := Color(1.0, 0.6, 0.15, 0.9)

var _trails := ImmediateMesh.new()
var _ball := SphereMesh.new()

@onready var _client: BroadsideClient = %Client
@onready var _camera: Camera3D = %Camera


func _ready() -> void:
	_ball.radial_segments = 16
	_ball.rings = 8
	_add_mesh(_trails, Color.WHITE)
	_client.shell_fired.connect(_on_shell_fired)
	_client.plate_hit.connect(_on_plate_hit)
	_client.water_entered.connect(_on_water_entered)
	_client.torpedo_ended.connect(_on_torpedo_ended)
	_client.smoke_seen.connect(_on_smoke_seen)


func _process(_delta: float) -> void:
	_trails.clear_surfaces()
	if not _client.is_in_match():
		return
	var timeline := _client.current_match.timeline
	var time_s := _client.current_match.draw_time_s
	var corners: Array[Vector3] = []
	var colors: Array[Color] = []
	for shell in timeline.shells_at(time_s):
		var head := shell.position_at(time_s)
		var tail := shell.position_at(time_s - TRACER_S)
		var side := (head - tail).cross(head - _camera.position).normalized()
		side *= head.distance_to(_camera.position) / 600
		corners.append_array([head + side, head - side, tail])
		colors.append_array([Color.LIGHT_YELLOW, Color.LIGHT_YELLOW, Color(FLAME, 0.3)])
	for torpedo in timeline.torpedoes_at(time_s):
		var head := _on_sea(torpedo.position_at(time_s))
		var tail := _on_sea(torpedo.position_at(time_s - 6))
		var side := torpedo.seen.velocity_mps.cross(Vector3.UP).normalized() * 8
		corners.append_array([head, tail + side, tail - side])
		colors.append_array([Color.WHITE, Color(FOAM, 0), Color(FOAM, 0)])
	for ship: BroadsideShip in _client.ships().values():
		var head := _on_sea(ship.transform.origin)
		var tail := head - ship.velocity_mps * 20
		var side := ship.velocity_mps.cross(Vector3.UP) * 1.5
		corners.append_array([head, tail + side, tail - side])
		colors.append_array([FOAM, Color(FOAM, 0), Color(FOAM, 0)])
	if corners:
		_trails.surface_begin(Mesh.PRIMITIVE_TRIANGLES)
		for index in corners.size():
			_trails.surface_set_color(colors[index])
			_trails.surface_add_vertex(corners[index])
		_trails.surface_end()


func _on_shell_fired(fired: Broadside.PbShellFired) -> void:
	if not fired.seen_in_flight:
		_burst(fired.from_m, Vector3.ONE * 12 * _size_of(fired.shell_id), FLAME, 0.4)


func _on_plate_hit(hit: Broadside.PbPlateHit) -> void:
	var is_through := hit.outcome == Broadside.PlateOutcome.PENETRATED
	var color := FLAME if is_through else Color.LIGHT_YELLOW
	_burst(hit.point_m, Vector3.ONE * 36 * _size_of(hit.shell_id), color, 1.5)


func _on_water_entered(entered: Broadside.PbWaterEntered) -> void:
	_burst(entered.point_m, Vector3(12, 100, 12) * _size_of(entered.shell_id), FOAM, 2.5)


func _on_torpedo_ended(ended: Broadside.PbTorpedoEnded) -> void:
	if ended.reason == Broadside.EndReason.BURST:
		_burst(ended.point_m, Vector3(40, 160, 40), FOAM, 4.0)


func _on_smoke_seen(smoke: Broadside.PbSmokeSeen) -> void:
	var size_m := Vector3(2 * smoke.radius_m, 120, 2 * smoke.radius_m)
	var life_s := maxf(smoke.ends_s - _client.current_match.draw_time_s, 0.1)
	_burst(Vector3(smoke.x_m, 0, smoke.z_m), size_m, Color(Color.LIGHT_GRAY, 0.6), life_s)


# It is 1 for the shell of a battleship.
func _size_of(shell_id: int) -> float:
	var shell := _client.current_match.timeline.shell(shell_id)
	if not shell:
		return 0.5
	return _client.current_match.shell_type(shell.fired.shell_type).caliber_mm / 400


func _burst(point_m: Vector3, size_m: Vector3, color: Color, life_s: float) -> void:
	var ball := _add_mesh(_ball, color)
	ball.position = point_m
	ball.scale = size_m / 4
	var tween := ball.create_tween().set_parallel().set_trans(Tween.TRANS_CUBIC)
	tween.tween_property(ball, "scale", size_m, minf(life_s / 2, 2)).set_ease(Tween.EASE_OUT)
	tween.tween_property(ball.material_override, "albedo_color:a", 0, life_s)
	tween.finished.connect(ball.queue_free)


func _add_mesh(mesh: Mesh, color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.vertex_color_use_as_albedo = true
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	material.cull_mode = BaseMaterial3D.CULL_DISABLED
	var instance := MeshInstance3D.new()
	instance.mesh = mesh
	instance.material_override = material
	add_child(instance)
	return instance


static func _on_sea(point_m: Vector3) -> Vector3:
	return Vector3(point_m.x, 0.5, point_m.z)
