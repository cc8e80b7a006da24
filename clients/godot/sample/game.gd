extends Node3D
## Joins a battle, and turns the keys and the mouse into orders.

const Hud := preload("hud.gd")
const AIM_INTERVAL_S := 0.1

## Each can also be given on the command line, as in `godot -- --ship_class=iowa`.
@export var url := "ws://127.0.0.1:7401/ws"
@export var token := ""
@export var ship_class := "fletcher"
## With 0, it creates a match against bots, or joins a public one if it may not create any.
@export var match_id := 0

var _helm := Vector2.ZERO
var _cursor := Vector2.ZERO
var _orbit_rad := Vector2(-0.2, NAN)
var _distance_m := 400.0
var _aim_in_s := 0.0

@onready var _client: BroadsideClient = %Client
@onready var _camera: Camera3D = %Camera
@onready var _land: MeshInstance3D = %Land
@onready var _hud: Hud = %Hud


func _ready() -> void:
	for argument in OS.get_cmdline_user_args():
		set(argument.get_slice("=", 0).trim_prefix("--"), argument.get_slice("=", 1))
	_cursor = get_viewport().get_visible_rect().get_center()
	if not await _join():
		_hud.banner = "Cannot play at %s: %s" % [url, _client.last_error]
		return
	_hud.banner = ""
	var sea_map := _client.current_match.joined.settings.sea_map
	if sea_map:
		_land.mesh = await BroadsideMeshes.load_land(_client, sea_map.name)


func _process(delta: float) -> void:
	var ship := _client.own_ship()
	if not ship:
		return
	_follow(ship)
	var rudder := _key(KEY_D) - _key(KEY_A)
	var throttle := clampf(_helm.x + (_key(KEY_W) - _key(KEY_S)) * delta, -1, 1)
	if _helm != Vector2(throttle, rudder):
		_helm = Vector2(throttle, rudder)
		_client.steer(throttle, rudder)

	_hud.aim_point_m = _point_under_cursor()
	_aim_in_s -= delta
	if _aim_in_s <= 0.0:
		_aim_in_s = AIM_INTERVAL_S
		for battery in _batteries(Broadside.BatteryKind.GUNS):
			if Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT):
				_client.fire(_hud.aim_point_m, battery)
			else:
				_client.aim(_hud.aim_point_m, battery)
		for battery in _batteries(Broadside.BatteryKind.TUBES):
			_client.aim(_hud.aim_point_m, battery)


func _unhandled_input(event: InputEvent) -> void:
	var motion := event as InputEventMouseMotion
	var button := event as InputEventMouseButton
	var key := event as InputEventKey
	if motion:
		_cursor = motion.position
		if motion.button_mask & MOUSE_BUTTON_MASK_RIGHT:
			_orbit_rad -= Vector2(motion.relative.y, motion.relative.x) / 300
			_orbit_rad.x = clampf(_orbit_rad.x, -1.4, -0.05)
	elif button and button.button_index in [MOUSE_BUTTON_WHEEL_UP, MOUSE_BUTTON_WHEEL_DOWN]:
		var zoom := 0.9 if button.button_index == MOUSE_BUTTON_WHEEL_UP else 1.1
		_distance_m = clampf(_distance_m * zoom, 150, 8000)
	elif key and key.pressed and not key.echo and key.physical_keycode == KEY_T:
		for battery in _batteries(Broadside.BatteryKind.TUBES):
			_report(_client.fire(_hud.aim_point_m, battery).done)
	elif key and key.pressed and not key.echo and key.physical_keycode == KEY_R:
		_report(_client.order({repair = {}}).done)


func _join() -> bool:
	_client.token = token
	if not await _client.connect_to_server(url):
		return false
	if not match_id:
		match_id = await _client.create_match({bots = Broadside.Choice.YES})
	return await _client.join({match_id = match_id, ship_class = ship_class})


func _follow(ship: BroadsideShip) -> void:
	if is_nan(_orbit_rad.y):
		_orbit_rad.y = ship.transform.basis.get_euler().y + PI
	_camera.rotation = Vector3(_orbit_rad.x, _orbit_rad.y, 0)
	_camera.position = ship.transform.origin + (_camera.basis.z + Vector3.UP / 6) * _distance_m


func _point_under_cursor() -> Vector3:
	var ray := _camera.project_ray_normal(_cursor)
	# Above the horizon, the ray is bent down to meet the sea some way off.
	ray.y = minf(ray.y, -_camera.position.y / 20000)
	return _camera.position - ray * _camera.position.y / ray.y


func _batteries(kind: Broadside.BatteryKind) -> Array[int]:
	var indices: Array[int] = []
	var ship := _client.own_ship()
	if ship:
		var batteries := _client.current_match.ship_class(ship.info.ship_class).batteries
		for index in batteries.size():
			if batteries[index].kind == kind:
				indices.append(index)
	return indices


func _report(done: Signal) -> void:
	var result: Broadside.PbOrderResult = await done
	if result and result.refusal:
		_hud.add_line(str(Broadside.Refusal.find_key(result.refusal)).capitalize())


static func _key(key: Key) -> float:
	return 1.0 if Input.is_physical_key_pressed(key) else 0.0
