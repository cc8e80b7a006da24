class_name BroadsideMatch
extends RefCounted
## A match that a client is in: its clock, its timeline, and its place among the numbered events.

signal event_received(event: Broadside.PbEvent)
## The timeline is new, and the events of a recap follow.
signal reset

# The time that is drawn runs this much faster or slower to follow a new estimate, and so is smooth.
const _SLEW_SHARE := 0.1
const _SLEW_S_MAX := 0.5
const _JITTER_S := 0.03

var joined: Broadside.PbJoined
## The ships and shells that this match uses.
var content: Broadside.PbContent
## The ship of this client's seat, or 0. It changes if a director respawns the seat.
var ship_id := 0
var timeline := BroadsideTimeline.new()
var clock := BroadsideClock.new()
## The match time to draw in this frame. It is late enough for its events to have arrived.
var draw_time_s := 0.0
## The players by seat. Only a director is told of them.
var players: Dictionary[int, Broadside.PbPlayerStatus]
## How many events the server no longer had when the client resumed.
var lost_events := 0
var is_over := false

var _flush_s := 0.0
var _next_number := 0
var _recap: Broadside.PbRecap
var _undrawn: Array[Broadside.PbEvent]


## The match time on the server now.
func time_s() -> float:
	return timeline.end_s if _is_stopped() else BroadsideClock.local_s() + clock.offset_s


## Returns null if there is no class of that name.
func ship_class(name: String) -> Broadside.PbShipClass:
	for each in content.ship_classes:
		if each.name == name:
			return each
	return null


## Returns null if there is no shell or torpedo of that name.
func shell_type(name: String) -> Broadside.PbShellType:
	for each in content.shell_types:
		if each.name == name:
			return each
	return null


## Takes each `joined`: the first, and those of resumes.
func enter(new_joined: Broadside.PbJoined, welcome: Broadside.PbWelcome) -> void:
	joined = new_joined
	ship_id = joined.ship_id
	content = joined.content if joined.content else welcome.content
	clock = BroadsideClock.new()
	players.clear()
	_flush_s = 1 / minf(welcome.flush_hz, joined.settings.tick_hz)
	_recap = null
	if joined.resumption != Broadside.Resumption.CONTINUED:
		_recap = Broadside.PbRecap.new()


## The fields of the `join` that resumes this match.
func resume_request() -> Dictionary:
	var resume := {epoch = joined.epoch, next_event_number = 0 if _recap else _next_number}
	return {role = joined.role, match_id = joined.match_id, resume = resume}


func receive(message: Broadside.PbServerMessage) -> void:
	match message.kind:
		&"recap" when _recap:
			_recap.events.append_array(message.recap.events)
			_recap.next_event_number = message.recap.next_event_number
		&"event_batch":
			_close_recap()
			var batch := message.event_batch
			_skip_to(maxi(batch.first_number, _next_number))
			for index in range(_next_number - batch.first_number, batch.events.size()):
				_next_number += 1
				_add_event(batch.events[index])
		&"snapshot":
			_close_recap()
			timeline.add_snapshot(message.snapshot)
		&"pong" when message.pong.match_id == joined.match_id:
			clock.add(message.pong.client_time_s, message.pong.time_s, BroadsideClock.local_s())
		&"player_status" when message.player_status.has_lost_seat:
			players.erase(message.player_status.seat_id)
		&"player_status":
			players[message.player_status.seat_id] = message.player_status


## Moves [member draw_time_s] on, and returns the events that it has reached.
func advance(elapsed_s: float) -> Array[Broadside.PbEvent]:
	var goal_s := time_s() - _flush_s - 1 / joined.settings.tick_hz
	goal_s -= clock.round_trip_s / 2 + _JITTER_S
	if is_over or joined.settings.kind == Broadside.MatchKind.STEPPED:
		draw_time_s = timeline.end_s
	elif absf(goal_s - draw_time_s - elapsed_s) > _SLEW_S_MAX:
		draw_time_s = goal_s
	else:
		draw_time_s = move_toward(draw_time_s + elapsed_s, goal_s, _SLEW_SHARE * elapsed_s)
	var count := 0
	while count < _undrawn.size() and (is_over or _undrawn[count].time_s <= draw_time_s + 1e-4):
		count += 1
	var due := _undrawn.slice(0, count)
	if count:
		_undrawn = _undrawn.slice(count)
	return due


func _is_stopped() -> bool:
	return is_over or is_nan(clock.offset_s) or joined.settings.kind == Broadside.MatchKind.STEPPED


func _close_recap() -> void:
	if not _recap:
		return
	var recap := _recap
	_recap = null
	_skip_to(recap.next_event_number)
	timeline = BroadsideTimeline.new()
	_undrawn.clear()
	reset.emit()
	for event in recap.events:
		_add_event(event)


func _skip_to(number: int) -> void:
	if _next_number:
		lost_events += maxi(number - _next_number, 0)
	_next_number = number


func _add_event(event: Broadside.PbEvent) -> void:
	if not event.kind or is_over:
		return
	if event.ship_joined and joined.seat_id and event.ship_joined.seat_id == joined.seat_id:
		ship_id = maxi(ship_id, event.ship_joined.ship_id)
	timeline.add_event(event)
	_undrawn.append(event)
	event_received.emit(event)
