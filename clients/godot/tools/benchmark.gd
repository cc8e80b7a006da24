extends SceneTree
## Measures what a live match of 24 ships costs a client, for each frame at 60 Hz.
##
## godot --headless --path clients/godot -s tools/benchmark.gd -- [URL [SECONDS]]
##
## It keeps the bytes that a player gets among bots, with no fog, and decodes them into a timeline.


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var url := arguments[0] if arguments else "ws://127.0.0.1:7401/ws"
	var seconds := arguments[1].to_float() if arguments.size() > 1 else 180.0
	Engine.max_fps = 30
	var frames := await _record(url, seconds)
	if frames:
		var spent_s := _decode(frames)
		print("Decoding takes %.3f ms for each frame at 60 Hz" % (1000 * spent_s / (60 * seconds)))
	quit(0 if frames else 1)


func _record(url: String, seconds: float) -> Array[PackedByteArray]:
	var socket := BroadsideBrowserSocket.new(url)
	var frames: Array[PackedByteArray] = []
	while not socket.is_open and not socket.error:
		socket.poll()
		await process_frame
	var hello := {protocol_version = 1, encoding = Broadside.Encoding.COMPACT, omit_content = true}
	_send(socket, {hello = hello})
	var settings := {seats = 24, bots = Broadside.Choice.YES, fog_of_war = Broadside.Choice.NO}
	_send(socket, {create_match = settings})
	var end_s := BroadsideClock.local_s() + seconds
	while BroadsideClock.local_s() < end_s and not socket.error:
		for frame in socket.poll():
			var message := Broadside.PbServerMessage.new()
			message.decode(frame)
			if message.match_created:
				var match_id := message.match_created.match_id
				_send(socket, {join = {role = Broadside.Role.PLAYER, match_id = match_id}})
			frames.append(frame)
		if Engine.get_process_frames() % 60 == 0:
			_send(socket, {ping = {}})
		await process_frame
	if socket.error:
		printerr("%s: %s" % [url, socket.error])
		frames.clear()
	return frames


func _send(socket: BroadsideSocket, fields: Dictionary) -> void:
	var message := Broadside.PbClientMessage.new()
	message.assign(fields)
	socket.send(message.encode())


func _decode(frames: Array[PackedByteArray]) -> float:
	var decoder := BroadsideCompactDecoder.new()
	var timeline := BroadsideTimeline.new()
	var events := 0
	var start_s := _cpu_s()
	for frame in frames:
		var message := Broadside.PbServerMessage.new()
		message.decode(frame)
		decoder.decode(message)
		if message.snapshot:
			timeline.add_snapshot(message.snapshot)
		elif message.recap or message.event_batch:
			for event in message.recap.events if message.recap else message.event_batch.events:
				timeline.add_event(event)
				events += 1
	var spent_s := _cpu_s() - start_s
	var ships := timeline.ships_at(timeline.end_s).size()
	print("%d ships, %d events, %.0f s of match: %.2f s" % [ships, events, timeline.end_s, spent_s])
	return spent_s


# Only Linux tells a script its CPU time, in hundredths of a second. Elsewhere this is wall time.
func _cpu_s() -> float:
	if OS.get_name() != "Linux":
		return BroadsideClock.local_s()
	var fields := FileAccess.open("/proc/self/stat", FileAccess.READ).get_line().get_slice(") ", 1)
	return (fields.get_slice(" ", 11).to_int() + fields.get_slice(" ", 12).to_int()) / 100.0
