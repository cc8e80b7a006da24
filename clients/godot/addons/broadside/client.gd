class_name BroadsideClient
extends BroadsideEventSignals
## A client of a Broadside server. Add it to the scene tree, and call [method connect_to_server].
##
## It emits the signal of each event, such as [signal BroadsideEventSignals.plate_hit], in the frame
## that draws the moment of that event. After a drop it connects again and resumes its match.

## The connection dropped, and the client is trying to resume. Orders and queries wait meanwhile.
signal interrupted(closing: Broadside.PbClosing)
signal resumed
## The client has closed, and will not reconnect. `closing.detail` says why.
signal closed(closing: Broadside.PbClosing)
## Emitted for every event as it arrives, which is a little before its own signal.
signal event_received(event: Broadside.PbEvent)
## The state of the match was cleared, and a recap follows: on joining, or after a long drop.
signal match_reset
## The match ended, or was left or lost.
signal match_left
signal note_received(note: Broadside.PbNote)
signal note_refused(refusal: Broadside.Refusal)
## Tells a director that a player came, went or changed ships.
signal player_changed(status: Broadside.PbPlayerStatus)
## Meshes and answers that were loaded earlier may be out of date.
signal content_changed

## Shown to others, on a server that takes no tokens.
@export var player_name := ""
## The compact encoding takes about a tenth of the bytes, and rounds figures.
@export var compact := true
## Where the descriptions of ships and shells are kept between runs. Empty for nowhere.
@export var content_cache_dir := "user://broadside_content"
## How long to keep trying to resume after a drop.
@export var give_up_s := 60.0
## The connection counts as dropped after this long without a message.
@export var silence_s := 6.0

## A join token, or a [Callable] that returns one for each connection. That may be a coroutine.
var token: Variant = ""
## For a certificate that the system does not trust: `TLSOptions.client(certificate)`.
var tls_options: TLSOptions
## The `welcome.resume_key` of an earlier run, to be that client again on a server without tokens.
var resume_key := PackedByteArray()

## The server's limits and content. Null before the first connection.
var welcome: Broadside.PbWelcome
## The match that the client is in, or was in last. Null before the first.
var current_match: BroadsideMatch
## Why the last call that returned false, 0 or null failed.
var last_error := ""
## The server's reason for that, if it refused.
var last_refusal := Broadside.Refusal.UNSPECIFIED

var _session: BroadsideSession
var _opening: BroadsideRequest
var _joining: BroadsideRequest
# The server answers these requests in order.
var _lobby_requests: Array[BroadsideRequest]
var _orders := BroadsideOrderQueue.new()
var _queries := BroadsideQueryQueue.new()
var _is_online := false
var _is_interrupted := false
var _is_resume_sent := false
var _polled_s := 0.0


func _init() -> void:
	# It runs before the nodes that draw, and also while the game is paused.
	process_priority = -1
	process_mode = Node.PROCESS_MODE_ALWAYS


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _session and _session.connection:
		_session.connection.close("the client was freed", false)


func _process(_delta: float) -> void:
	# The frame's own delta is scaled by `Engine.time_scale`, which the server does not follow.
	var elapsed_s := BroadsideClock.local_s() - _polled_s
	_polled_s += elapsed_s
	var session := _session
	if session:
		session.poll(elapsed_s)
	if _is_online:
		_queries.send(_session.connection, welcome.limits, elapsed_s)
		if is_in_match():
			_orders.send(_session.connection, elapsed_s)
	if is_in_match():
		_emit_due_events(elapsed_s)


## Connects to tcp://HOST:PORT, tls://, ws:// or wss://. Await it for whether that worked.
func connect_to_server(url := "ws://127.0.0.1:7401/ws") -> bool:
	close()
	if not is_inside_tree():
		return _reject("add the BroadsideClient to the scene tree before it connects")
	var session := BroadsideSession.new()
	session.hello.protocol_version = 1
	session.hello.player_name = player_name
	session.hello.resume_key = resume_key
	session.hello.encoding = Broadside.Encoding.COMPACT if compact else Broadside.Encoding.PLAIN
	if content_cache_dir:
		session.hello.omit_content = true
		session.cache = BroadsideContentCache.new(content_cache_dir)
	session.token = token
	session.tls_options = tls_options
	session.give_up_s = give_up_s
	session.silence_s = silence_s
	session.received.connect(_on_received)
	session.dropped.connect(_on_dropped)
	session.closed.connect(_on_closed)
	var opening := BroadsideRequest.new(null)
	_session = session
	_opening = opening
	session.open(url)
	return await opening.done != null


func close() -> void:
	if _session:
		_session.close("the client was closed")


## Await it for the running matches, oldest first.
func list_matches() -> Array[Broadside.PbMatchInfo]:
	var matches: Array[Broadside.PbMatchInfo] = []
	while true:
		var after := {after_match_id = matches[-1].match_id if matches else 0}
		var page: Broadside.PbMatchList = await _ask_lobby({list_matches = after}).done
		if page:
			matches.append_array(page.matches)
		if not page or not page.more:
			break
	return matches


## Takes the fields of a `CreateMatch`. Await it for the id of the match, or 0.
func create_match(fields := {}) -> int:
	var created: Broadside.PbMatchCreated = await _ask_lobby({create_match = fields}).done
	if created and created.refusal:
		_set_refusal(created.refusal)
	return created.match_id if created else 0


## Takes the fields of a `Join`, whose role is a player's unless it is given. Await it for whether
## the client is in the match and has its whole state.
func join(fields := {}) -> bool:
	var message := Broadside.PbClientMessage.new()
	if not _fill(message, {join = fields.merged({role = Broadside.Role.PLAYER})}):
		return false
	if _joining or is_in_match():
		_set_refusal(Broadside.Refusal.ALREADY_JOINED)
		return false
	_joining = BroadsideRequest.new(message)
	if _is_online:
		_send(_joining)
	return await _joining.done != null


func leave() -> void:
	if is_in_match():
		if _is_online:
			_session.connection.send({leave = {}})
		_end_match()


func is_in_match() -> bool:
	return current_match and not current_match.is_over


## Gives any order, such as `{use_consumable = {name = "smoke"}}`. The reply is a `PbOrderResult`.
func order(fields: Dictionary) -> BroadsideRequest:
	var message := Broadside.PbOrder.new()
	if not _fill(message, fields) or not _has_kind(message.kind) or not is_in_match():
		return BroadsideRequest.new(message).abandon()
	var request := _orders.submit(message)
	if _is_online:
		_orders.send(_session.connection, 0.0)
	return request


## The throttle is from -1, full astern, to 1. The rudder is from -1, hard to port, to 1.
func steer(throttle: float, rudder: float) -> BroadsideRequest:
	return order({steer = {throttle = throttle, rudder = rudder}})


## Turns the turrets of a battery toward a point in the world.
func aim(point_m: Vector3, battery := 0) -> BroadsideRequest:
	return order({aim = {battery = battery, aim_point_m = point_m}})


## Aims, and fires the turrets that are loaded and on target. Tubes launch torpedoes.
func fire(point_m: Vector3, battery := 0, shell_type := "") -> BroadsideRequest:
	return order({fire = {battery = battery, aim_point_m = point_m, shell_type = shell_type}})


## Sends the game's own bytes. Only a director names a recipient. It is lost during a drop.
func send_note(payload: PackedByteArray, seat_id := 0, team := 0) -> void:
	if _is_online and is_in_match():
		_session.connection.send({note = {payload = payload, seat_id = seat_id, team = team}})


## Asks any query, such as `{aim = {...}}`. Await it for the answer, or null if it failed.
func query(fields: Dictionary) -> Broadside.PbAnswer:
	var message := Broadside.PbQuery.new()
	if not _fill(message, fields) or not _has_kind(message.kind):
		return null
	var answer: Broadside.PbAnswer = await _queries.submit(message).done
	if answer and answer.refusal:
		_set_refusal(answer.refusal)
		return null
	return answer


## The visible ships by id, as they are to be drawn in this frame.
func ships() -> Dictionary[int, BroadsideShip]:
	if not current_match:
		return {}
	return current_match.timeline.ships_at(current_match.draw_time_s)


## The player's ship in this frame, or null if it has none.
func own_ship() -> BroadsideShip:
	if not current_match:
		return null
	var id := current_match.ship_id
	return current_match.timeline.ships_at(current_match.draw_time_s, id).get(id)


func _fill(message: BroadsideMessage, fields: Dictionary) -> bool:
	var error := message.assign(fields)
	if error:
		return _reject(error)
	if not _session:
		_set_error("the client is not connected")
	return _session != null


func _has_kind(kind: StringName) -> bool:
	return kind or _reject("an order or a query needs a field that says which kind it is")


# A mistake in the game's code is also shown in the debugger.
func _reject(error: String) -> bool:
	push_error("Broadside: " + error)
	_set_error(error)
	return false


func _set_error(error: String) -> void:
	last_error = error
	last_refusal = Broadside.Refusal.UNSPECIFIED


func _set_refusal(refusal: Broadside.Refusal) -> void:
	var refusal_name: Variant = Broadside.Refusal.find_key(refusal)
	last_error = "the server refused: %s" % (refusal_name if refusal_name else refusal)
	last_refusal = refusal


func _ask_lobby(fields: Dictionary) -> BroadsideRequest:
	var request := BroadsideRequest.new(Broadside.PbClientMessage.new())
	if not _fill(request.message, fields):
		return request.abandon()
	_lobby_requests.append(request)
	if _is_online:
		_send(request)
	return request


func _send(request: BroadsideRequest) -> void:
	var message: Broadside.PbClientMessage = request.message
	request.is_sent = true
	_session.connection.send({message.kind: message.get(message.kind)})


func _on_received(message: Broadside.PbServerMessage) -> void:
	match message.kind:
		&"welcome":
			welcome = message.welcome
			if is_in_match():
				_is_resume_sent = true
				_session.connection.send({join = current_match.resume_request()})
			else:
				_go_online()
		&"joined":
			_on_joined(message.joined)
		&"join_refused":
			_on_join_refused(message.join_refused.refusal)
		&"match_list", &"match_created" when _lobby_requests:
			var request: BroadsideRequest = _lobby_requests.pop_front()
			request.done.emit(message.get(message.kind))
		&"answer":
			if message.answer.content_changed:
				content_changed.emit()
			_queries.receive(message.answer)
		&"order_result":
			_orders.receive(message.order_result)
		&"note":
			note_received.emit(message.note)
		&"note_refused":
			note_refused.emit(message.note_refused.refusal)
		_ when is_in_match():
			current_match.receive(message)
			if message.player_status:
				player_changed.emit(message.player_status)
			elif message.snapshot:
				_on_snapshot()


func _on_joined(joined: Broadside.PbJoined) -> void:
	if not _is_resume_sent:
		current_match = BroadsideMatch.new()
		current_match.event_received.connect(event_received.emit)
		current_match.reset.connect(match_reset.emit)
	if is_in_match():
		current_match.enter(joined, welcome)
		_orders.resume(joined, welcome.limits)
		_session.connection.ping()
	else:
		# The game left the match while it was being resumed.
		_session.connection.send({leave = {}})
	if _is_resume_sent:
		_go_online()


func _on_join_refused(refusal: Broadside.Refusal) -> void:
	_set_refusal(refusal)
	if not _is_resume_sent:
		_finish_joining(null)
	elif refusal in [Broadside.Refusal.DRAINING, Broadside.Refusal.TOO_MANY_RESUMES]:
		_session.connection.close(last_error, true)
	else:
		_end_match()
		if _session:
			_go_online()


func _on_snapshot() -> void:
	var this_match := current_match
	if _joining and is_in_match():
		this_match.draw_time_s = this_match.timeline.end_s
		_finish_joining(this_match.joined)
	if this_match.timeline.ending and this_match == current_match:
		_end_match()


func _finish_joining(joined: Broadside.PbJoined) -> void:
	var joining := _joining
	_joining = null
	if joining:
		joining.done.emit(joined)


func _go_online() -> void:
	_is_online = true
	_is_resume_sent = false
	_session.reset_backoff()
	for request in _lobby_requests:
		_send(request)
	if _joining and not is_in_match():
		_send(_joining)
	if _opening:
		var opening := _opening
		_opening = null
		opening.done.emit(welcome)
	elif _is_interrupted:
		_is_interrupted = false
		resumed.emit()
		content_changed.emit()


func _emit_due_events(elapsed_s: float) -> void:
	for event in current_match.advance(elapsed_s):
		emit_signal(event.kind, event.get(event.kind))


func _end_match() -> void:
	if not is_in_match():
		return
	current_match.is_over = true
	_orders.end()
	if _joining:
		_joining.abandon()
		_joining = null
	if current_match.timeline.ending:
		_emit_due_events(0.0)
	match_left.emit()


func _on_dropped(closing: Broadside.PbClosing) -> void:
	_is_online = false
	_is_resume_sent = false
	_queries.pause()
	for request: BroadsideRequest in _lobby_requests.duplicate():
		# To send this again could create a second match.
		if request.is_sent and request.message.get(&"create_match"):
			_set_error(closing.detail)
			_lobby_requests.erase(request.abandon())
	if not _is_interrupted:
		_is_interrupted = true
		interrupted.emit(closing)


func _on_closed(closing: Broadside.PbClosing) -> void:
	_set_error(closing.detail)
	_session = null
	_is_online = false
	_is_interrupted = false
	_is_resume_sent = false
	_queries.end()
	for request: BroadsideRequest in _lobby_requests + [_opening, _joining]:
		if request:
			request.abandon()
	_lobby_requests.clear()
	_opening = null
	_joining = null
	_end_match()
	closed.emit(closing)
