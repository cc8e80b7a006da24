class_name BroadsideMessage
extends RefCounted
## The base of the messages in [Broadside]. It reads and writes Protobuf's wire format.

enum Type { UNSIGNED, SIGNED, BOOL, FIXED64, DOUBLE, FLOAT, STRING, BYTES, VECTOR, MESSAGE }
## The columns of a row of [method field_table].
enum Column { NAME, TYPE, IS_LIST, ONEOF, CLASS }
enum _Wire { VARINT = 0, BITS_64 = 1, LENGTH = 2, BITS_32 = 5 }

## The wire type of each [enum Type].
const _WIRES: Array[int] = [0, 0, 0, 1, 1, 5, 2, 2, 2, 2]
const _DEPTH_MAX := 64
const _INT_MAX := 0x7fffffffffffffff


## Reads a range of bytes. After a read past its end, `at` is over `end`.
class _Reader:
	var bytes: PackedByteArray
	var at := 0
	var end := 0

	func varint() -> int:
		var value := 0
		var shift := 0
		while at < end and shift < 64:
			var byte := bytes[at]
			at += 1
			value |= (byte & 127) << shift
			if byte < 128:
				return value
			shift += 7
		at = end + 1
		return 0

	## Moves past a value that is not a varint, and returns its start.
	func skip(wire: int) -> int:
		var size := 8 if wire == 1 else 4 if wire == 5 else varint() if wire == 2 else -1
		var start := at
		at = at + size if size >= 0 and size <= end - at else end + 1
		return start

	func vector(start: int) -> Vector3:
		var value := Vector3.ZERO
		var outer_end := end
		end = at
		at = start
		while at < end:
			var tag := varint()
			var place := varint() if tag & 7 == 0 else skip(tag & 7)
			if at <= end and (tag == 9 or tag == 17 or tag == 25):
				value[(tag >> 3) - 1] = bytes.decode_double(place)
		at = at if at == end else outer_end + 1
		end = outer_end
		return value


## A row of each [enum Column], by field number.
func field_table() -> Dictionary:
	return {}


## Reads serialized fields into this message. Returns false if the bytes are malformed.
func decode(bytes: PackedByteArray) -> bool:
	var reader := _Reader.new()
	reader.bytes = bytes
	reader.end = bytes.size()
	return _read(reader, 0)


func encode() -> PackedByteArray:
	var out := StreamPeerBuffer.new()
	var table := field_table()
	for number: int in table:
		var field: Array = table[number]
		var value: Variant = get(field[Column.NAME])
		if field[Column.IS_LIST]:
			for element: Variant in value:
				_write(out, number, field[Column.TYPE], element)
		elif _is_set(field):
			_write(out, number, field[Column.TYPE], value)
	return out.data_array


## Sets fields by name, with a dictionary for each nested message. Returns what is wrong with the
## values, or an empty string.
func assign(values: Dictionary) -> String:
	var by_name := {}
	for field: Array in field_table().values():
		by_name[field[Column.NAME]] = field
	for key: Variant in values:
		var field: Array = by_name.get(StringName(str(key)), [])
		if field.is_empty():
			return "there is no field `%s`, only: %s" % [key, ", ".join(by_name.keys())]
		if field[Column.IS_LIST] and values[key] is not Array:
			return "`%s` must be an array" % key
		for value: Variant in values[key] if field[Column.IS_LIST] else [values[key]]:
			if field[Column.TYPE] == Type.MESSAGE and value is Dictionary:
				var script: GDScript = field[Column.CLASS]
				var inner: BroadsideMessage = script.new()
				var error := inner.assign(value)
				if error:
					return "in `%s`, %s" % [key, error]
				value = inner
			if not _fits(field, value):
				return "`%s` cannot be %s" % [key, var_to_str(value)]
			_store(field, value)
	return ""


static func put_varint(out: StreamPeerBuffer, value: int) -> void:
	while value < 0 or value > 127:
		out.put_u8(value & 127 | 128)
		value = (value & _INT_MAX) >> 7 | (1 << 56 if value < 0 else 0)
	out.put_u8(value)


func _to_string() -> String:
	var parts: Array[String] = []
	for field: Array in field_table().values():
		if _is_set(field):
			parts.append("%s: %s" % [field[Column.NAME], get(field[Column.NAME])])
	return "{ %s }" % ", ".join(parts)


# A vector is always sent, since the server requires most of them and (0, 0, 0) is a valid point.
func _is_set(field: Array) -> bool:
	if field[Column.ONEOF]:
		return get(field[Column.ONEOF]) == field[Column.NAME] and get(field[Column.NAME]) != null
	return true if get(field[Column.NAME]) else field[Column.TYPE] == Type.VECTOR


# The server closes a connection that sends NaN or infinity, so they are refused here.
static func _fits(field: Array, value: Variant) -> bool:
	match field[Column.TYPE]:
		Type.BOOL:
			return value is bool
		Type.FLOAT, Type.DOUBLE:
			return (value is float or value is int) and is_finite(value)
		Type.STRING:
			return value is String or value is StringName
		Type.BYTES:
			return value is PackedByteArray
		Type.VECTOR:
			return value is Vector3 and Vector3(value).is_finite()
		Type.MESSAGE:
			return is_instance_of(value, field[Column.CLASS])
	return value is int


func _store(field: Array, value: Variant) -> void:
	if field[Column.IS_LIST]:
		var list: Array = get(field[Column.NAME])
		list.append(value)
	else:
		set(field[Column.NAME], value)


func _read(reader: _Reader, depth: int) -> bool:
	var table := field_table()
	while reader.at < reader.end and depth < _DEPTH_MAX:
		var tag := reader.varint()
		var wire := tag & 7
		var field: Variant = table.get((tag & _INT_MAX) >> 3)
		if field != null and wire == _WIRES[field[Column.TYPE]]:
			var value: Variant = _read_value(reader, field, depth)
			if reader.at > reader.end:
				return false
			_store(field, value)
		elif field != null and wire == _Wire.LENGTH and field[Column.IS_LIST]:
			_read_packed(reader, field)
		elif wire == _Wire.VARINT:
			reader.varint()
		else:
			reader.skip(wire)
	return reader.at == reader.end


func _read_packed(reader: _Reader, field: Array) -> void:
	var start := reader.skip(_Wire.LENGTH)
	if reader.at > reader.end:
		return
	var list: Array = get(field[Column.NAME])
	if field[Column.TYPE] == Type.FLOAT and (reader.at - start) % 4 == 0:
		list.append_array(reader.bytes.slice(start, reader.at).to_float32_array())
		return
	var outer_end := reader.end
	reader.end = reader.at
	reader.at = start
	while reader.at < reader.end:
		list.append(_read_value(reader, field, 0))
	reader.at = reader.at if reader.at == reader.end else outer_end + 1
	reader.end = outer_end


static func _read_value(reader: _Reader, field: Array, depth: int) -> Variant:
	var type: int = field[Column.TYPE]
	if type <= Type.BOOL:
		var number := reader.varint()
		if type == Type.SIGNED:
			return ((number & _INT_MAX) >> 1 | (1 << 62 if number < 0 else 0)) ^ -(number & 1)
		if type == Type.BOOL:
			return number != 0
		return number
	var start := reader.skip(_WIRES[type])
	if reader.at > reader.end:
		return 0
	match type:
		Type.FLOAT:
			return reader.bytes.decode_float(start)
		Type.DOUBLE:
			return reader.bytes.decode_double(start)
		Type.VECTOR:
			return reader.vector(start)
		Type.STRING:
			return reader.bytes.slice(start, reader.at).get_string_from_utf8()
		Type.BYTES:
			return reader.bytes.slice(start, reader.at)
		Type.FIXED64:
			return reader.bytes.decode_s64(start)
	var script: GDScript = field[Column.CLASS]
	var inner: BroadsideMessage = script.new()
	var outer_end := reader.end
	reader.end = reader.at
	reader.at = start
	if not inner._read(reader, depth + 1):
		reader.at = outer_end + 1
	reader.end = outer_end
	return inner


static func _write(out: StreamPeerBuffer, number: int, type: int, value: Variant) -> void:
	put_varint(out, number << 3 | _WIRES[type])
	var bytes := PackedByteArray()
	match type:
		Type.UNSIGNED, Type.BOOL:
			put_varint(out, int(value))
		Type.SIGNED:
			put_varint(out, value * 2 if value >= 0 else ~(value * 2))
		Type.FIXED64:
			out.put_64(value)
		Type.FLOAT:
			out.put_float(value)
		Type.DOUBLE:
			out.put_double(value)
		Type.STRING:
			bytes = str(value).to_utf8_buffer()
		Type.BYTES:
			bytes = value
		Type.VECTOR:
			var axes := StreamPeerBuffer.new()
			for axis in 3:
				_write(axes, axis + 1, Type.DOUBLE, value[axis])
			bytes = axes.data_array
		Type.MESSAGE:
			var inner: BroadsideMessage = value
			bytes = inner.encode()
	if _WIRES[type] == _Wire.LENGTH:
		put_varint(out, bytes.size())
		out.put_data(bytes)
