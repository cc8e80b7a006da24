class_name BroadsideTimeline
extends RefCounted
## The last seconds of a match. It gives ships, shells, torpedoes and smoke at any time in them.

const _KEEP_S := 5.0
const _EXTRAPOLATION_S_MAX := 0.5

## Every ship that is in the match, seen or not, by id.
var roster: Dictionary[int, Broadside.PbShipJoined]
var phase := Broadside.Phase.BATTLE
## When the phase ends at the latest, or 0 if that is not set.
var phase_until_s := 0.0
## For each team, if the mode has points.
var points: Array[int]
## The latest state of each zone that counts, by its index in the map.
var zones: Dictionary[int, Broadside.PbZoneChanged]
## A director's values, by key.
var values: Dictionary[String, String]
## Set once the match has ended.
var ending: Broadside.PbMatchEnded
## The time of the last snapshot.
var end_s := 0.0

var _snapshots: Array[Broadside.PbSnapshot]
var _shells: Dictionary[int, BroadsideShell]
var _torpedoes: Dictionary[int, BroadsideTorpedo]
var _smoke: Array[Broadside.PbEvent]
var _zone_times_s: Dictionary[int, float]
var _removed: Dictionary[int, Broadside.PbShipJoined]
# The events that ended something, which is forgotten when they are old enough.
var _ends: Array[Broadside.PbEvent]


func add_snapshot(snapshot: Broadside.PbSnapshot) -> void:
	while _snapshots and _snapshots[-1].time_s >= snapshot.time_s:
		_snapshots.pop_back()
	_snapshots.append(snapshot)
	end_s = snapshot.time_s
	_forget_before(end_s - _KEEP_S)


func add_event(event: Broadside.PbEvent) -> void:
	match event.kind:
		&"shell_fired":
			var fired := event.shell_fired
			_shells[fired.shell_id] = BroadsideShell.new(fired, event.time_s)
		&"plate_hit", &"water_entered", &"shell_ended":
			var impact: BroadsideMessage = event.get(event.kind)
			var flight := shell(impact.get(&"shell_id"))
			if flight:
				flight.events.append(event)
			if flight and event.shell_ended:
				flight.end_s = event.time_s
				_ends.append(event)
		&"torpedo_seen":
			var seen := event.torpedo_seen
			_torpedoes[seen.torpedo_id] = BroadsideTorpedo.new(seen, event.time_s)
		&"torpedo_ended" when event.torpedo_ended.torpedo_id in _torpedoes:
			_torpedoes[event.torpedo_ended.torpedo_id].end_s = event.time_s
			_ends.append(event)
		&"smoke_seen":
			_smoke.append(event)
		&"ship_joined":
			roster[event.ship_joined.ship_id] = event.ship_joined
		&"ship_removed" when event.ship_removed.ship_id in roster:
			_removed[event.ship_removed.ship_id] = roster[event.ship_removed.ship_id]
			roster.erase(event.ship_removed.ship_id)
			_ends.append(event)
		&"phase_changed":
			phase = event.phase_changed.phase
			phase_until_s = event.phase_changed.until_s
		&"match_started":
			phase = Broadside.Phase.BATTLE
			phase_until_s = event.match_started.until_s
		&"zone_changed":
			zones[event.zone_changed.zone] = event.zone_changed
			_zone_times_s[event.zone_changed.zone] = event.time_s
		&"points_changed":
			points = event.points_changed.points
		&"value_changed" when event.value_changed.value.is_empty():
			values.erase(event.value_changed.key)
		&"value_changed":
			values[event.value_changed.key] = event.value_changed.value
		&"match_ended":
			ending = event.match_ended


## The visible ships by id, or only the one with [param only_id].
func ships_at(time_s: float, only_id := -1) -> Dictionary[int, BroadsideShip]:
	var ships: Dictionary[int, BroadsideShip] = {}
	if _snapshots.is_empty():
		return ships
	var index := _snapshots.size() - 1
	while index > 0 and _snapshots[index].time_s > time_s:
		index -= 1
	var before := _snapshots[index]
	var after_s := time_s - before.time_s
	var later: Dictionary[int, Broadside.PbShipState] = {}
	var share := 0.0
	if after_s >= 0.0 and index + 1 < _snapshots.size():
		share = after_s / (_snapshots[index + 1].time_s - before.time_s)
		for state in _snapshots[index + 1].ships:
			later[state.ship_id] = state
	after_s = clampf(after_s, -_EXTRAPOLATION_S_MAX, _EXTRAPOLATION_S_MAX)
	for state in before.ships:
		var id := state.ship_id
		if only_id >= 0 and id != only_id:
			continue
		if id in later:
			ships[id] = BroadsideShip.new(state, later[id], share, 0.0)
		else:
			ships[id] = BroadsideShip.new(state, state, 0.0, after_s)
		ships[id].info = roster.get(id, _removed.get(id))
		if not ships[id].info:
			ships.erase(id)
	return ships


## Returns null for a shell that the client has not seen, or that ended some seconds ago.
func shell(shell_id: int) -> BroadsideShell:
	return _shells.get(shell_id)


func shells_at(time_s: float) -> Array[BroadsideShell]:
	var flying: Array[BroadsideShell] = []
	for each: BroadsideShell in _shells.values():
		if each.fired_s <= time_s and time_s < each.end_s:
			flying.append(each)
	return flying


func torpedoes_at(time_s: float) -> Array[BroadsideTorpedo]:
	var running: Array[BroadsideTorpedo] = []
	for each: BroadsideTorpedo in _torpedoes.values():
		if each.seen_s <= time_s and time_s < each.end_s:
			running.append(each)
	return running


func smoke_at(time_s: float) -> Array[Broadside.PbSmokeSeen]:
	var puffs: Array[Broadside.PbSmokeSeen] = []
	for event in _smoke:
		if event.time_s <= time_s and time_s < event.smoke_seen.ends_s:
			puffs.append(event.smoke_seen)
	return puffs


## How far the capture of one of [member zones] has come, from 0 to 1.
func zone_progress_at(zone: int, time_s: float) -> float:
	var gained := zones[zone].progress_per_s * maxf(time_s - _zone_times_s[zone], 0.0)
	return clampf(zones[zone].progress + gained, 0.0, 1.0)


func _forget_before(time_s: float) -> void:
	while _snapshots.size() > 1 and _snapshots[1].time_s <= time_s:
		_snapshots.pop_front()
	while _ends and _ends[0].time_s < time_s:
		var event: Broadside.PbEvent = _ends.pop_front()
		if event.shell_ended:
			_shells.erase(event.shell_ended.shell_id)
		elif event.torpedo_ended:
			_torpedoes.erase(event.torpedo_ended.torpedo_id)
		else:
			_removed.erase(event.ship_removed.ship_id)
	while _smoke and _smoke[0].smoke_seen.ends_s < time_s:
		_smoke.pop_front()
