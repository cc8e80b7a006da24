class_name BroadsideWebSocket
extends BroadsideTcpSocket
## A WebSocket outside the browser, as in RFC 6455.
##
## Godot's [WebSocketPeer] drops the messages that arrive in the same frame as a close. The server's
## `closing` is such a message, and without it a client would not learn of a bad token.

enum _Opcode { CONTINUATION = 0, BINARY = 2, CLOSE = 8, PING = 9, PONG = 10 }

const _FINAL := 128
const _MASKED := 128
const _ACCEPT_SUFFIX := "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
const _HEADER_BYTES_MAX := 16384

var _crypto := Crypto.new()
# What the server's answer must contain. It is empty once that has come.
var _accept: String
var _fragments := PackedByteArray()


func _init(host: String, port: int, path: String, tls_options: TLSOptions) -> void:
	super(host, port, tls_options)
	var key := Marshalls.raw_to_base64(_crypto.generate_random_bytes(16))
	_accept = Marshalls.raw_to_base64((key + _ACCEPT_SUFFIX).sha1_buffer())
	var lines: Array[String] = [
		"GET %s HTTP/1.1" % path,
		"Host: %s:%d" % ["[%s]" % host if ":" in host else host, port],
		"Connection: Upgrade",
		"Upgrade: websocket",
		"Sec-WebSocket-Version: 13",
		"Sec-WebSocket-Key: " + key,
	]
	_write(("\r\n".join(lines) + "\r\n\r\n").to_utf8_buffer())


func poll() -> Array[PackedByteArray]:
	var messages := super()
	is_open = is_open and not _accept
	return messages


func send(message: PackedByteArray) -> void:
	_send_frame(_Opcode.BINARY, message)


func _send_frame(opcode: _Opcode, payload: PackedByteArray) -> void:
	var header := StreamPeerBuffer.new()
	header.big_endian = true
	header.put_u8(_FINAL | opcode)
	if payload.size() < 126:
		header.put_u8(_MASKED | payload.size())
	elif payload.size() < 1 << 16:
		header.put_u8(_MASKED | 126)
		header.put_u16(payload.size())
	else:
		header.put_u8(_MASKED | 127)
		header.put_u64(payload.size())
	var mask := _crypto.generate_random_bytes(4)
	var masked := payload.duplicate()
	for index in masked.size():
		masked[index] ^= mask[index & 3]
	_write(header.data_array + mask + masked)


func _take_messages() -> Array[PackedByteArray]:
	var messages: Array[PackedByteArray] = []
	var start := _read_answer() if _accept else 0
	while not _accept and start + 2 <= _input.size():
		var size := _input[start + 1]
		var at := start + (2 if size < 126 else 4 if size == 126 else 10)
		if at > _input.size():
			break
		if size >= 126:
			size = 0
			for index in range(start + 2, at):
				size = mini(size << 8 | _input[index], MESSAGE_BYTES_MAX + 1)
		if _fragments.size() + size > MESSAGE_BYTES_MAX:
			error = "the server sent a message that is too long"
			break
		if at + size > _input.size():
			break
		match _input[start] & 15:
			_Opcode.PING:
				_send_frame(_Opcode.PONG, _input.slice(at, at + size))
			_Opcode.CLOSE:
				error = "the server closed the connection"
			_Opcode.BINARY, _Opcode.CONTINUATION:
				_fragments.append_array(_input.slice(at, at + size))
				if _input[start] & _FINAL:
					messages.append(_fragments)
					_fragments = PackedByteArray()
		start = at + size
	if start:
		_input = _input.slice(start)
	return messages


# Returns the length of the answer to the upgrade, or 0 if it is incomplete or a refusal.
func _read_answer() -> int:
	var text := _input.slice(0, _HEADER_BYTES_MAX).get_string_from_ascii()
	var end := text.find("\r\n\r\n")
	if end >= 0 and text.get_slice(" ", 1) == "101" and _accept in text.left(end):
		_accept = ""
		return end + 4
	if end >= 0 or _input.size() > _HEADER_BYTES_MAX:
		error = "the server refused a WebSocket: " + text.get_slice("\r\n", 0).left(80)
	return 0
