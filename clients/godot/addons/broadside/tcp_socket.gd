class_name BroadsideTcpSocket
extends BroadsideSocket
## TCP, with or without TLS. Each message follows its length as a varint.

var _host: String
var _port: int
var _tls_options: TLSOptions
var _lookup_id := IP.RESOLVER_INVALID_ID
var _addresses: Array
var _tcp := StreamPeerTCP.new()
var _tls: StreamPeerTLS
var _stream: StreamPeer
var _was_open := false
var _input := PackedByteArray()
var _output := PackedByteArray()


## With null for [param tls_options], it uses no TLS.
func _init(host: String, port: int, tls_options: TLSOptions) -> void:
	_host = host
	_port = port
	_tls_options = tls_options
	if host.is_valid_ip_address():
		_addresses = [host]
	else:
		_lookup_id = IP.resolve_hostname_queue_item(host)


func poll() -> Array[PackedByteArray]:
	if not _stream:
		_connect()
	while _stream and _poll_stream():
		is_open = true
		_was_open = true
		# Asking for more than has arrived would lose the last bytes before the end of a TLS stream.
		var size := _stream.get_available_bytes()
		if size <= 0:
			_flush()
			break
		_input.append_array(_stream.get_data(size)[1])
	return _take_messages()


func send(message: PackedByteArray) -> void:
	var length := StreamPeerBuffer.new()
	BroadsideMessage.put_varint(length, message.size())
	_write(length.data_array + message)


func close() -> void:
	_end_lookup()
	if _tls:
		_tls.disconnect_from_stream()
	_tcp.disconnect_from_host()


func _connect() -> void:
	if _lookup_id != IP.RESOLVER_INVALID_ID:
		if IP.get_resolve_item_status(_lookup_id) == IP.RESOLVER_STATUS_WAITING:
			return
		_addresses = IP.get_resolve_item_addresses(_lookup_id)
		_end_lookup()
	_tcp.poll()
	if _tcp.get_status() == StreamPeerTCP.STATUS_CONNECTED:
		_tcp.set_no_delay(true)
		_stream = _tcp
		if _tls_options:
			_tls = StreamPeerTLS.new()
			_tls.connect_to_stream(_tcp, _host, _tls_options)
			_stream = _tls
	elif _tcp.get_status() != StreamPeerTCP.STATUS_CONNECTING:
		_tcp.disconnect_from_host()
		if _addresses:
			_tcp.connect_to_host(_addresses.pop_front(), _port)
		else:
			error = "no server answered"


func _end_lookup() -> void:
	if _lookup_id != IP.RESOLVER_INVALID_ID:
		IP.erase_resolve_item(_lookup_id)
		_lookup_id = IP.RESOLVER_INVALID_ID


# Returns whether the stream can be read and written.
func _poll_stream() -> bool:
	if _tls:
		if _tls.get_status() in [StreamPeerTLS.STATUS_HANDSHAKING, StreamPeerTLS.STATUS_CONNECTED]:
			_tls.poll()
		if _tls.get_status() in [StreamPeerTLS.STATUS_HANDSHAKING, StreamPeerTLS.STATUS_CONNECTED]:
			return _tls.get_status() == StreamPeerTLS.STATUS_CONNECTED
	else:
		_tcp.poll()
		if _tcp.get_status() == StreamPeerTCP.STATUS_CONNECTED:
			return true
	error = "the connection broke"
	if _tls and not _was_open:
		error = "TLS failed: the server has no certificate that is trusted and names " + _host
	return false


func _write(bytes: PackedByteArray) -> void:
	_output.append_array(bytes)
	if is_open and not error:
		_flush()


func _flush() -> void:
	if _output:
		_output = _output.slice(_stream.put_partial_data(_output)[1])


func _take_messages() -> Array[PackedByteArray]:
	var messages: Array[PackedByteArray] = []
	var start := 0
	var at := 0
	var size := 0
	while at < _input.size():
		size |= (_input[at] & 127) << 7 * (at - start)
		at += 1
		if size > MESSAGE_BYTES_MAX or at - start > 5:
			error = "the server sent a message that is too long"
			break
		if _input[at - 1] < 128:
			if at + size > _input.size():
				break
			messages.append(_input.slice(at, at + size))
			at += size
			start = at
			size = 0
	if start:
		_input = _input.slice(start)
	return messages
