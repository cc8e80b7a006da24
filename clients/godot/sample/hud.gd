extends Control
## Draws names and hit points over the ships, the state of the player's ship, and its last hits.

const KEYS := (
	"W S throttle    A D rudder    Left button fire    T torpedoes    R repair    "
	+ "Right button look    Wheel zoom"
)

var banner := "Connecting"
var aim_point_m := Vector3.ZERO

var _lines: Array[String]

@onready var _client: BroadsideClient = %Client
@onready var _camera: Camera3D = %Camera


func _ready() -> void:
	_client.damage_dealt.connect(_on_damage_dealt)
	_client.match_ended.connect(_on_match_ended)
	_client.interrupted.connect(_on_connection_lost.bind("Reconnecting"))
	_client.closed.connect(_on_connection_lost.bind("Disconnected"))
	_client.resumed.connect(func() -> void: banner = "")


func _process(_delta: float) -> void:
	queue_redraw()


func _draw() -> void:
	_text(Vector2(size.x / 2, size.y / 4), banner, 24, 0.5)
	_text(Vector2(size.x / 2, size.y - 16), KEYS, 14, 0.5)
	for index in _lines.size():
		_text(Vector2(size.x - 20, 32 + 22 * index), _lines[index], 16, 1.0)
	for ship: BroadsideShip in _client.ships().values():
		if ship.id == _client.current_match.ship_id:
			_draw_own(ship)
		elif not ship.state.sunk:
			_draw_marker(ship)


func add_line(line: String) -> void:
	_lines.append(line)
	_lines = _lines.slice(-5)


func _draw_own(ship: BroadsideShip) -> void:
	var state := ship.state
	var speed_kn := ship.velocity_mps.length() * 3600 / 1852
	var reload_s := state.loaded_in_ms[0] / 1000.0 if state.loaded_in_ms else 0.0
	_text(Vector2(20, 32), "%s  %d HP" % [ship.info.ship_class.capitalize(), state.hit_points], 20)
	_text(Vector2(20, 56), "Throttle %d%%    %d kn" % [100 * state.throttle, speed_kn], 16)
	_text(Vector2(20, 78), "Reloading %.1f s" % reload_s if reload_s else "Guns ready", 16)
	if not _camera.is_position_behind(aim_point_m):
		var point := _camera.unproject_position(aim_point_m)
		var range_km := aim_point_m.distance_to(ship.transform.origin) / 1000
		draw_arc(point, 10, 0, TAU, 24, Color.WHITE, 1.0, true)
		_text(point + Vector2(14, 24), "%.1f km" % range_km, 14)


func _draw_marker(ship: BroadsideShip) -> void:
	var top_m := ship.transform.origin + Vector3.UP * 50
	if _camera.is_position_behind(top_m):
		return
	var point := _camera.unproject_position(top_m) + Vector2.UP * 12
	var full := _client.current_match.ship_class(ship.info.ship_class).hit_points
	var share := ship.state.hit_points / full if full else 1.0
	var is_ally := ship.info.team == _client.current_match.joined.team
	draw_rect(Rect2(point.x - 26, point.y - 1, 52, 6), Color(0, 0, 0, 0.6))
	var color := Color.AQUAMARINE if is_ally else Color.SALMON
	draw_rect(Rect2(point.x - 25, point.y, 50 * share, 4), color)
	_text(point + Vector2.UP * 6, ship.info.player_name, 13, 0.5)


# The text lies left of the point by `alignment` times its width.
func _text(point: Vector2, text: String, height: int, alignment := 0.0) -> void:
	var font := get_theme_default_font()
	point.x -= alignment * font.get_string_size(text, HORIZONTAL_ALIGNMENT_LEFT, -1, height).x
	var shadow := Color(0, 0, 0, 0.6)
	draw_string_outline(font, point, text, HORIZONTAL_ALIGNMENT_LEFT, -1, height, 4, shadow)
	draw_string(font, point, text, HORIZONTAL_ALIGNMENT_LEFT, -1, height)


func _on_damage_dealt(damage: Broadside.PbDamageDealt) -> void:
	if damage.attacker_id == _client.current_match.ship_id:
		var cause := str(Broadside.DamageCause.find_key(damage.cause))
		if damage.damage_class:
			cause = str(Broadside.DamageClass.find_key(damage.damage_class))
		add_line("%s  %d" % [cause.capitalize(), damage.amount])


func _on_match_ended(ending: Broadside.PbMatchEnded) -> void:
	var has_won := ending.winning_team == _client.current_match.joined.team
	banner = "Victory" if has_won else "Defeat" if ending.winning_team else "Draw"


func _on_connection_lost(closing: Broadside.PbClosing, state: String) -> void:
	banner = "%s: %s" % [state, closing.detail]
