class_name BroadsideConnection
extends RefCounted
## One connection from its hello to its end. It decodes messages, puts cached content back into
## them, sends pings, and notices silence.

const _PING_S_MAX := 2.0
const _CONTENT_QUERY_ID := 0xffffffff

## Set once the connection has ended.
var closing: Broadside.PbClosing

var _socket: BroadsideSocket
var _hello: Broadside.PbHello
var _cache: BroadsideContentCache
var _silence_s: float
var _decoder := BroadsideCompactDecoder.new()
var _welcome: Broadside.PbWelcome
# Messages wait here, in order, while content that the cache lacks is fetched.
var _waiting: Array[Broadside.PbServerMessage]
var _is_fetching := false
var _silent_s := 0.0
var _ping_at_s := 0.0


func _init(
	socket: BroadsideSocket,
	hello: Broadside.PbHello,
	cache: BroadsideContentCache,
	silence_s: float
) -> void:
	_socket = socket
	_hello = hello
	_cache = cache
	_silence_s = silence_s


## Returns the messages that have arrived. [param elapsed_s] is the time since the last call.
func poll(elapsed_s: float) -> Array[Broadside.PbServerMessage]:
	# One long frame, such as that of loading a scene, does not count as silence.
	_silent_s += minf(elapsed_s, _silence_s / 4)
	for bytes in _socket.poll():
		_silent_s = 0.0
		if not closing:
			_receive(bytes)
	if _socket.error:
		close(_socket.error, true)
	elif _silent_s > _silence_s:
		close("the server does not respond", true)
	elif _hello and _socket.is_open:
		send({hello = _hello})
		_hello = null
	elif _welcome and BroadsideClock.local_s() >= _ping_at_s:
		ping()

	var ready: Array[Broadside.PbServerMessage] = []
	while _waiting and not _is_fetching and _add_content(_waiting[0]):
		ready.append(_waiting.pop_front())
	return ready


## Sends a `ClientMessage` with these fields.
func send(fields: Dictionary) -> void:
	var message := Broadside.PbClientMessage.new()
	message.assign(fields)
	if not closing:
		_socket.send(message.encode())


func ping() -> void:
	var idle_s := _welcome.limits.idle_s_max if _welcome.limits else INF
	_ping_at_s = BroadsideClock.local_s() + minf(_PING_S_MAX, minf(_silence_s, idle_s) / 3)
	send({ping = {client_time_s = BroadsideClock.local_s()}})


func close(detail: String, may_resume: bool) -> void:
	if not closing:
		closing = Broadside.PbClosing.new()
		closing.detail = detail
		closing.may_resume = may_resume
	_socket.close()


func _receive(bytes: PackedByteArray) -> void:
	var message := Broadside.PbServerMessage.new()
	var is_readable := message.decode(bytes)
	if not is_readable or not _decoder.decode(message):
		if not is_readable or _decoder.has_failed:
			close("the server sent a message that cannot be read", false)
	elif message.closing:
		closing = message.closing
		_socket.close()
	elif _is_fetching and message.answer and message.answer.query_id == _CONTENT_QUERY_ID:
		var answer := message.answer.content
		if answer and _set_content(_waiting[0], answer.data):
			_cache.write(answer.data)
			_is_fetching = false
		else:
			close("the server refused to send its content", true)
	else:
		if message.welcome:
			_welcome = message.welcome
		_waiting.append(message)


# Returns false if the message has to wait for its content.
func _add_content(message: Broadside.PbServerMessage) -> bool:
	var content_hash := ""
	if message.welcome and not message.welcome.content:
		content_hash = message.welcome.content_hash
	elif message.joined and not message.joined.content and _welcome:
		if message.joined.content_hash != _welcome.content_hash:
			content_hash = message.joined.content_hash
	if not content_hash or not _cache or _set_content(message, _cache.read(content_hash)):
		return true
	_is_fetching = true
	send({query = {query_id = _CONTENT_QUERY_ID, content = {content_hash = content_hash}}})
	return false


static func _set_content(message: Broadside.PbServerMessage, bytes: PackedByteArray) -> bool:
	var content := Broadside.PbContent.new()
	if bytes.is_empty() or not content.decode(bytes):
		return false
	if message.welcome:
		message.welcome.content = content
	else:
		message.joined.content = content
	return true
