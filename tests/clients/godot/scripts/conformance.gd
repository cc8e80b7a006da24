extends "case.gd"


## Decodes a file of messages, and writes what they stand for to another.
func transcribe(from: String, to: String) -> void:
	var decoder := BroadsideCompactDecoder.new()
	var out := StreamPeerBuffer.new()
	for bytes in _frames(from):
		var message := Broadside.PbServerMessage.new()
		check(message.decode(bytes), "a message does not parse")
		if decoder.decode(message):
			var plain := message.encode()
			BroadsideMessage.put_varint(out, plain.size())
			out.put_data(plain)
	equal(decoder.has_failed, false)
	FileAccess.open(to, FileAccess.WRITE).store_buffer(out.data_array)


## Prints whether each message parses.
func parse(path: String) -> void:
	for bytes in _frames(path):
		print("parses: ", Broadside.PbServerMessage.new().decode(bytes))


func malformed(path: String) -> void:
	var welcome := Broadside.PbServerMessage.new()
	welcome.decode(_frames(path)[0])
	for fields: Dictionary in [
		{compact_events = {count = 2, changes = [3]}},
		{compact_events = {count = 1, changes = [2, 999]}},
		{compact_events = {count = 1 << 31, changes = [3]}},
		{compact_snapshot = {tick = 3}},
		{compact_snapshot = {is_keyframe = true, tick_hz = 30, changes = [1, 1, 1 << 40, 1, 0]}},
		{compact_snapshot = {is_keyframe = true, tick_hz = 30, changes = [1, 2, 0, 1, 0]}},
	]:
		var decoder := BroadsideCompactDecoder.new()
		var message := Broadside.PbServerMessage.new()
		decoder.decode(welcome)
		equal(message.assign(fields), "")
		equal([decoder.decode(message), decoder.has_failed], [false, true])


## Holds the timeline to the formulas of docs/drawing.md, and to the events themselves.
func drawing(path: String) -> void:
	var timeline := BroadsideTimeline.new()
	var previous: Broadside.PbSnapshot = null
	var impacts := 0
	var poses := 0
	for bytes in _frames(path):
		var message := Broadside.PbServerMessage.new()
		message.decode(bytes)
		if message.recap or message.event_batch:
			for event in message.recap.events if message.recap else message.event_batch.events:
				impacts += _check_impact(timeline, event)
				timeline.add_event(event)
		elif message.snapshot:
			timeline.add_snapshot(message.snapshot)
			if previous:
				poses += _check_halfway(timeline, previous, message.snapshot)
			previous = message.snapshot
	check(impacts > 5 and poses > 50, "only %d impacts and %d poses" % [impacts, poses])


## Prints where shell 1 is, and how far zone 0 is captured, at 3 s.
func follow(path: String) -> void:
	var timeline := BroadsideTimeline.new()
	var message := Broadside.PbServerMessage.new()
	message.decode(_frames(path)[0])
	for event in message.event_batch.events:
		timeline.add_event(event)
	var point := timeline.shell(1).position_at(3)
	print("at: %f %f %f %f" % [point.x, point.y, point.z, timeline.zone_progress_at(0, 3)])


func _check_impact(timeline: BroadsideTimeline, event: Broadside.PbEvent) -> int:
	if not event.plate_hit and not event.water_entered:
		return 0
	var impact: BroadsideMessage = event.get(event.kind)
	var shell := timeline.shell(impact.get("shell_id"))
	if not shell or shell.events:
		return 0
	var off_m := shell.position_at(event.time_s).distance_to(impact.get("point_m"))
	check(off_m < 1.0, "an arc ends %f m from its impact" % off_m)
	return 1


func _check_halfway(
	timeline: BroadsideTimeline, from: Broadside.PbSnapshot, to: Broadside.PbSnapshot
) -> int:
	var ships := timeline.ships_at((from.time_s + to.time_s) / 2)
	for index in from.ships.size():
		var a := from.ships[index]
		var b := to.ships[index]
		var expected := Vector3(10, 20, 100)
		expected = expected.rotated(Vector3.BACK, _mean_rad(a.roll_deg, b.roll_deg))
		expected = expected.rotated(Vector3.RIGHT, _mean_rad(a.pitch_deg, b.pitch_deg))
		expected = expected.rotated(Vector3.UP, _mean_rad(a.yaw_deg, b.yaw_deg))
		expected += Vector3(a.x_m + b.x_m, a.y_m + b.y_m, a.z_m + b.z_m) / 2
		var ship := ships[a.ship_id]
		check(expected.distance_to(ship.transform * Vector3(10, 20, 100)) < 0.01, "a pose is off")
		var turn_rad := _mean_rad(a.turret_turn_ddeg[0] / 10.0, b.turret_turn_ddeg[0] / 10.0)
		check(absf(angle_difference(turn_rad, ship.turret_turns_rad[0])) < 1e-4, "a turret is off")
	return from.ships.size()


func _mean_rad(a_deg: float, b_deg: float) -> float:
	return (Vector2.from_angle(deg_to_rad(a_deg)) + Vector2.from_angle(deg_to_rad(b_deg))).angle()


func _frames(path: String) -> Array[PackedByteArray]:
	var socket := BroadsideTcpSocket.new("127.0.0.1", 0, null)
	var bytes := FileAccess.get_file_as_bytes(path)
	var frames: Array[PackedByteArray] = []
	# The pieces end anywhere within a message or its length.
	for start in range(0, bytes.size(), 7):
		socket._input.append_array(bytes.slice(start, start + 7))
		frames.append_array(socket._take_messages())
	return frames
