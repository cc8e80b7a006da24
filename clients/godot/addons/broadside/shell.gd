class_name BroadsideShell
extends RefCounted
## The flight of one shell.

var fired: Broadside.PbShellFired
var fired_s: float
## When it ended, or INF while that is not known.
var end_s := INF
## Its `plate_hit`, `water_entered` and `shell_ended`, as far as they have arrived.
var events: Array[Broadside.PbEvent]


func _init(shell_fired: Broadside.PbShellFired, time_s: float) -> void:
	fired = shell_fired
	fired_s = time_s


## Follows the arc until the first impact, and then straight lines between the points of its events,
## except for a new arc after each skip off the sea.
func position_at(time_s: float) -> Vector3:
	var next := 0
	while next < events.size() and events[next].time_s <= time_s:
		next += 1
	if next == 0:
		return _on_arc(time_s - fired_s)
	var last := events[next - 1]
	if last.water_entered and last.water_entered.skip_velocity_mps:
		return _after_skip(last.water_entered, time_s - last.time_s)
	if next == events.size():
		return _point_of(last)
	var share := inverse_lerp(last.time_s, events[next].time_s, time_s)
	return _point_of(last).lerp(_point_of(events[next]), share)


static func _point_of(event: Broadside.PbEvent) -> Vector3:
	var impact: BroadsideMessage = event.get(event.kind)
	return impact.get(&"point_m")


static func _offset_of(knot: Broadside.PbKnot) -> Vector3:
	return Vector3(knot.x_m, knot.y_m, knot.z_m)


static func _velocity_of(knot: Broadside.PbKnot) -> Vector3:
	return Vector3(knot.vx_mps, knot.vy_mps, knot.vz_mps)


static func _level(velocity: Vector3) -> float:
	return Vector2(velocity.x, velocity.z).length()


func _on_arc(after_s: float) -> Vector3:
	var a: Broadside.PbKnot = null
	for b in fired.knots:
		if b.after_s > after_s:
			if not a:
				break
			var span_s := b.after_s - a.after_s
			return fired.from_m + _offset_of(a).bezier_interpolate(
				_offset_of(a) + _velocity_of(a) * span_s / 3,
				_offset_of(b) - _velocity_of(b) * span_s / 3,
				_offset_of(b),
				(after_s - a.after_s) / span_s
			)
		a = b
	return fired.from_m + _offset_of(a) if a else fired.from_m


# This is an estimate. The time scale, the drag and gravity are read from the knots.
func _after_skip(skip: Broadside.PbWaterEntered, after_s: float) -> Vector3:
	if fired.knots.size() < 2:
		return skip.point_m
	var a := _velocity_of(fired.knots[-2])
	var b := _velocity_of(fired.knots[-1])
	var span_s := fired.knots[-1].after_s - fired.knots[-2].after_s
	if _level(a) * _level(b) * span_s <= 0.0:
		return skip.point_m
	var time_scale := _level(_velocity_of(fired.knots[0])) / _level(fired.velocity_mps)
	var drag_per_m := (1 / _level(b) - 1 / _level(a)) / span_s
	var gravity_mps2 := (a.y / _level(a) - b.y / _level(b)) * (_level(a) + _level(b)) / (2 * span_s)
	var velocity := skip.skip_velocity_mps * time_scale
	var travel_s := after_s / (1 + drag_per_m * _level(velocity) * after_s / 2)
	var point := skip.point_m + velocity * travel_s
	point.y = maxf((velocity.y - gravity_mps2 * after_s / 2) * travel_s, 0.0)
	return point
