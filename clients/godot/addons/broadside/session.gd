class_name BroadsideSession
extends RefCounted
## A client's link to a server, across connections. After a drop it connects again.

signal received(message: Broadside.PbServerMessage)
signal dropped(closing: Broadside.PbClosing)
signal closed(closing: Broadside.PbClosing)

const _BACKOFF_S_MIN := 0.1
const _BACKOFF_S_MAX := 1.5
const _URL := r"^(tcp|tls|ws|wss)://(?:\[([0-9a-fA-F:.]+)\]|([^\s:/\[\]]+))(?::(\d{1,5}))?(/\S*)?$"
const _PORTS := {"tcp": 7400, "tls": 7400, "ws": 80, "wss": 443}

var hello := Broadside.PbHello.new()
## A [String], or a [Callable] that returns one.
var token: Variant
var tls_options: TLSOptions
var cache: BroadsideContentCache
var give_up_s: float
var silence_s: float
## Null between two connections.
var connection: BroadsideConnection

var _url: RegExMatch
var _is_closed := false
var _was_welcomed := false
var _backoff_s := 0.0
var _connect_at_s := INF
var _give_up_at_s := INF


func open(url: String) -> void:
	_url = RegEx.create_from_string(_URL).search(url)
	if not _url or _url.get_string(4).to_int() > 65535:
		close("`%s` is no address such as tcp://HOST:7400 or wss://HOST:7401/ws" % url)
	elif OS.has_feature("web") and not url.begins_with("ws"):
		close("a web page can connect only to a ws:// or wss:// address")
	elif tls_options and _url.get_string(1) in ["tcp", "ws"]:
		close("`tls_options` is set, so the address must begin with tls:// or wss://")
	else:
		_connect()


func poll(elapsed_s: float) -> void:
	if BroadsideClock.local_s() >= _connect_at_s:
		_connect()
	if not connection:
		return
	for message in connection.poll(elapsed_s):
		if message.welcome:
			_was_welcomed = true
			hello.resume_key = message.welcome.resume_key
		received.emit(message)
		if _is_closed:
			return
	if connection.closing:
		_drop(connection.closing)


## Call it when the client has recovered, so that the next drop gets the full time again.
func reset_backoff() -> void:
	_backoff_s = 0.0
	_give_up_at_s = INF


func close(detail: String) -> void:
	var closing := Broadside.PbClosing.new()
	closing.detail = detail
	if connection:
		connection.close(detail, false)
	_drop(closing)


func _connect() -> void:
	_connect_at_s = INF
	var text: Variant = token
	if token is Callable:
		var get_token: Callable = token
		text = await get_token.call()
	if _is_closed:
		return
	if text is not String:
		close("`token` must be a String, or a Callable that returns one")
		return
	hello.token = text
	connection = BroadsideConnection.new(_new_socket(), hello, cache, silence_s)


func _new_socket() -> BroadsideSocket:
	var scheme := _url.get_string(1)
	var tls: TLSOptions = null
	if scheme in ["tls", "wss"]:
		tls = tls_options if tls_options else TLSOptions.client()
	var host := _url.get_string(2) + _url.get_string(3)
	var port: int = _url.get_string(4).to_int() if _url.get_string(4) else _PORTS[scheme]
	var path := _url.get_string(5) if _url.get_string(5) else "/ws"
	if OS.has_feature("web"):
		return BroadsideBrowserSocket.new(_url.subject.trim_suffix(path) + path)
	if scheme.begins_with("ws"):
		return BroadsideWebSocket.new(host, port, path, tls)
	return BroadsideTcpSocket.new(host, port, tls)


func _drop(closing: Broadside.PbClosing) -> void:
	var now_s := BroadsideClock.local_s()
	connection = null
	_give_up_at_s = minf(_give_up_at_s, now_s + give_up_s)
	if closing.may_resume and _was_welcomed and now_s < _give_up_at_s:
		_backoff_s = clampf(2 * _backoff_s, _BACKOFF_S_MIN, _BACKOFF_S_MAX)
		_connect_at_s = now_s + _backoff_s * randf_range(0.5, 1.0)
		dropped.emit(closing)
	elif not _is_closed:
		_is_closed = true
		_connect_at_s = INF
		closed.emit(closing)
