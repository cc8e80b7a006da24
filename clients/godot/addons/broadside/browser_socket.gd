class_name BroadsideBrowserSocket
extends BroadsideSocket
## The WebSocket of a web export, which is the browser's own.

var _peer := WebSocketPeer.new()


func _init(url: String) -> void:
	# Godot's default of 64 KiB is less than a welcome, and it drops what does not fit.
	_peer.inbound_buffer_size = MESSAGE_BYTES_MAX
	_peer.outbound_buffer_size = 4 << 20
	_peer.max_queued_packets = 1 << 14
	_peer.connect_to_url(url)


func poll() -> Array[PackedByteArray]:
	var messages: Array[PackedByteArray] = []
	_peer.poll()
	while _peer.get_available_packet_count() > 0:
		messages.append(_peer.get_packet())
	if _peer.get_ready_state() == WebSocketPeer.STATE_OPEN:
		is_open = true
	elif _peer.get_ready_state() == WebSocketPeer.STATE_CLOSED:
		error = "the connection broke"
		if not is_open:
			error = "no server answered, or it refused this page, or its certificate is not trusted"
	return messages


func send(message: PackedByteArray) -> void:
	if _peer.get_ready_state() == WebSocketPeer.STATE_OPEN:
		_peer.send(message)


func close() -> void:
	_peer.close()
