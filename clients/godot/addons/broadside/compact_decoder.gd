class_name BroadsideCompactDecoder
extends RefCounted
## Turns the compact encoding of one connection into plain messages.
##
## docs/compact.md has the format. For speed, a row is read straight into the fields of a message,
## and not into its bytes.

const _ZERO_RUN_MAX := 16
const _RATE_TICKS := 64
const _SLOTS_PER_LIST := 8
# These bound the time and the memory that a malformed message costs. A server stays far below them.
const _FIELDS_MAX := 1 << 24
const _COLUMNS_MAX := 1 << 16


## A field of the layout, bound to the field of a message that has its number.
class _Step:
	var type: int
	var scale: int
	var slot: int
	var steps: Array[_Step]
	## Empty for a field that is newer than this add-on. Its numbers are read and dropped.
	var name: StringName
	var is_list := false
	var is_bool := false
	var is_vector := false
	var message_class: GDScript


## Takes the axes of a `Vec3`, which a message holds as a [Vector3].
class _Axes extends BroadsideMessage:
	var x: float
	var y: float
	var z: float

	func field_table() -> Dictionary:
		return {
			1: [&"x", Type.DOUBLE, false, &"", null],
			2: [&"y", Type.DOUBLE, false, &"", null],
			3: [&"z", Type.DOUBLE, false, &"", null],
		}


class _Row:
	var values := PackedInt64Array()
	## Only the rates that are not 0, by column.
	var rates: Dictionary[int, int]


## Set once a message was malformed. The decoder is then of no more use.
var has_failed := false

var _event_steps: Array[_Step]
var _ship_steps: Array[_Step]
var _slot_count := 0
var _names: Array[String] = [""]
var _rows: Dictionary[int, _Row]
var _tick := 0
var _tick_hz := 0.0

# What is being read: the values of a ship, or the differences of events.
var _numbers := PackedInt64Array()
var _next := 0
var _are_differences := false
var _slots := PackedInt64Array()
var _fields_left := 0


## Give it every message in order. It replaces a compact message's content with the plain one.
## Returns false if the message is only for the decoder, or is malformed.
func decode(message: Broadside.PbServerMessage) -> bool:
	_fields_left = _FIELDS_MAX
	match message.kind:
		&"welcome":
			var layout := message.welcome.compact_layout
			if layout:
				_event_steps = _bind(layout.event, Broadside.PbEvent.new().field_table())
				_ship_steps = _bind(layout.ship, Broadside.PbShipState.new().field_table())
		&"compact_names":
			_names.resize(clampi(1 + message.compact_names.kept, 1, _names.size()))
			_names.append_array(message.compact_names.names)
			return false
		&"compact_events":
			_decode_events(message)
		&"compact_snapshot":
			message.snapshot = _decode_snapshot(message.compact_snapshot)
	return not has_failed


func _bind(layout: Array[Broadside.PbCompactField], table: Dictionary) -> Array[_Step]:
	var steps: Array[_Step] = []
	for field in layout:
		var step := _Step.new()
		step.type = field.type
		step.scale = field.scale
		step.slot = clampi(field.slot, 0, _COLUMNS_MAX)
		_slot_count = maxi(_slot_count, step.slot + _SLOTS_PER_LIST)
		var known: Array = table.get(field.number, [])
		if known:
			step.name = known[BroadsideMessage.Column.NAME]
			step.is_list = known[BroadsideMessage.Column.IS_LIST]
			step.is_bool = known[BroadsideMessage.Column.TYPE] == BroadsideMessage.Type.BOOL
			step.is_vector = known[BroadsideMessage.Column.TYPE] == BroadsideMessage.Type.VECTOR
			step.message_class = _Axes if step.is_vector else known[BroadsideMessage.Column.CLASS]
		if field.type == Broadside.CompactType.MESSAGE:
			if not step.message_class:
				step.message_class = BroadsideMessage
			var inner: BroadsideMessage = step.message_class.new()
			step.steps = _bind(field.fields, inner.field_table())
		else:
			step.steps = _bind(field.fields, table)
		steps.append(step)
	return steps


func _decode_events(message: Broadside.PbServerMessage) -> void:
	var compact := message.compact_events
	_numbers = PackedInt64Array()
	for change in compact.changes:
		if change > 0 and change <= _ZERO_RUN_MAX:
			for zero in change:
				_numbers.append(0)
		else:
			_numbers.append(change - _ZERO_RUN_MAX if change > 0 else change)
	_next = 0
	_are_differences = true
	_slots.resize(_slot_count)
	_slots.fill(0)

	var events: Array[Broadside.PbEvent] = []
	has_failed = has_failed or compact.count > _numbers.size()
	while events.size() < compact.count and not has_failed:
		var event := Broadside.PbEvent.new()
		for step in _event_steps:
			_read(step, event, 0, false)
		events.append(event)
	if compact.is_recap:
		message.recap = Broadside.PbRecap.new()
		message.recap.next_event_number = compact.number
		message.recap.events = events
	else:
		message.event_batch = Broadside.PbEventBatch.new()
		message.event_batch.first_number = compact.number
		message.event_batch.events = events


func _decode_snapshot(compact: Broadside.PbCompactSnapshot) -> Broadside.PbSnapshot:
	if compact.is_keyframe:
		_rows.clear()
		_tick_hz = compact.tick_hz
	for ship_id in compact.gone_ids:
		_rows.erase(ship_id)
	for row: _Row in _rows.values():
		for column in row.rates:
			var rate := row.rates[column]
			@warning_ignore("integer_division")
			row.values[column] += rate * compact.tick / _RATE_TICKS - rate * _tick / _RATE_TICKS
	_tick = compact.tick
	has_failed = has_failed or not _tick_hz > 0.0 or not _correct(compact.changes)

	var snapshot := Broadside.PbSnapshot.new()
	snapshot.tick = _tick
	snapshot.time_s = _tick / _tick_hz
	_are_differences = false
	var ship_ids := _rows.keys()
	ship_ids.sort()
	for ship_id: int in ship_ids:
		var ship := Broadside.PbShipState.new()
		_numbers = _rows[ship_id].values
		_next = 0
		for step in _ship_steps:
			_read(step, ship, 0, false)
		snapshot.ships.append(ship)
	return snapshot


func _correct(changes: Array[int]) -> bool:
	var at := 0
	while at + 2 <= changes.size():
		if changes[at] not in _rows:
			_rows[changes[at]] = _Row.new()
		var row := _rows[changes[at]]
		var count := changes[at + 1]
		var column := -1
		at += 2
		for triple in count:
			if at + 3 > changes.size() or changes[at] < 0 or changes[at] > _COLUMNS_MAX - column:
				return false
			column += 1 + changes[at]
			if column >= row.values.size():
				_fields_left -= column + 1 - row.values.size()
				if _fields_left < 0:
					return false
				while column >= row.values.size():
					row.values.append(0)
			row.values[column] += changes[at + 1]
			var rate: int = row.rates.get(column, 0) + changes[at + 2]
			if rate:
				row.rates[column] = rate
			else:
				row.rates.erase(column)
			at += 3
	return at == changes.size()


# A value of 0 is stored only where its presence counts: in a list or a choice.
func _read(step: _Step, message: BroadsideMessage, element: int, is_set: bool) -> void:
	var type := step.type
	var value: Variant
	_fields_left -= 1
	if type == Broadside.CompactType.MESSAGE:
		var inner: BroadsideMessage = step.message_class.new()
		for inner_step in step.steps:
			_read(inner_step, inner, element, false)
		value = inner
		if step.is_vector:
			var axes: _Axes = inner
			value = Vector3(axes.x, axes.y, axes.z)
	else:
		var n := 0
		if _next < _numbers.size():
			n = _numbers[_next]
			_next += 1
		elif _are_differences:
			has_failed = true
		if _are_differences:
			var slot := step.slot + element % _SLOTS_PER_LIST
			n += _slots[slot]
			_slots[slot] = n
		if n == 0 and not is_set:
			return
		if type == Broadside.CompactType.FLOAT or type == Broadside.CompactType.DOUBLE:
			value = float(n) / step.scale
		elif type == Broadside.CompactType.UNSIGNED or type == Broadside.CompactType.SIGNED:
			value = n * step.scale
			if step.is_bool:
				value = n != 0
		elif type == Broadside.CompactType.NAME and n >= 0 and n < _names.size():
			value = _names[n]
		elif type == Broadside.CompactType.CHOICE and n >= 0 and n <= step.steps.size():
			if n > 0:
				_read(step.steps[n - 1], message, element, true)
			return
		elif type == Broadside.CompactType.LIST and step.steps and n >= 0 and n <= _fields_left:
			for each in n:
				_read(step.steps[0], message, each, true)
			return
		else:
			has_failed = true
			return
	if step.is_list:
		var list: Array = message.get(step.name)
		list.append(value)
	else:
		message.set(step.name, value)
