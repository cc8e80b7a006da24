class_name BroadsideOrderQueue
extends RefCounted
## A client's orders in one match. A resent order keeps its id, so it applies only once.
##
## Orders go out at half of the rate that the server allows, so a game may give them in every frame.

const _WAITING_MAX := 1000

var _waiting: Array[BroadsideRequest]
var _sent: Dictionary[int, BroadsideRequest]
var _last_id := 0
var _burst := 0.0
var _per_s := 0.0
var _allowance := 0.0


func submit(order: Broadside.PbOrder) -> BroadsideRequest:
	var request := BroadsideRequest.new(order)
	_remove_superseded(order)
	if _waiting.size() >= _WAITING_MAX:
		return request.abandon()
	_last_id += 1
	order.order_id = _last_id
	_waiting.append(request)
	return request


func send(connection: BroadsideConnection, elapsed_s: float) -> void:
	_allowance = minf(_allowance + _per_s * elapsed_s, _burst)
	while _waiting and _allowance >= 1.0:
		_allowance -= 1.0
		var request: BroadsideRequest = _waiting.pop_front()
		_sent[_order_of(request).order_id] = request
		connection.send({order = request.message})


func receive(result: Broadside.PbOrderResult) -> void:
	var request: BroadsideRequest = _sent.get(result.order_id)
	if _sent.erase(result.order_id):
		request.done.emit(result)


## Call it for each `joined`. The orders that the match has not received are sent again.
func resume(joined: Broadside.PbJoined, limits: Broadside.PbLimits) -> void:
	_last_id = maxi(_last_id, joined.last_order_id)
	_forget_up_to(joined.last_order_id)
	_per_s = limits.orders_per_tick_max * joined.settings.tick_hz / 2
	if joined.role != Broadside.Role.DIRECTOR:
		_per_s = minf(_per_s, limits.messages_per_s_max / 2)
	_burst = maxf(limits.orders_per_tick_max / 2.0, 1.0)
	_allowance = _burst


func end() -> void:
	_forget_up_to(_last_id)
	_last_id = 0


static func _order_of(request: BroadsideRequest) -> Broadside.PbOrder:
	return request.message


func _forget_up_to(order_id: int) -> void:
	_waiting.assign(_sent.values() + _waiting)
	_sent.clear()
	while _waiting and _order_of(_waiting[0]).order_id <= order_id:
		_waiting[0].abandon()
		_waiting.pop_front()


# The search stops at any order that may rely on those before it, such as a `repair`.
func _remove_superseded(order: Broadside.PbOrder) -> void:
	for index in range(_waiting.size() - 1, -1, -1):
		var older := _order_of(_waiting[index])
		if not (older.steer or older.aim or older.fire):
			return
		if _subject_of(older) == _subject_of(order):
			_waiting[index].abandon()
			_waiting.remove_at(index)
			return


# A `fire` has its own aim point, and is replaced only by another, so a held trigger cannot pile up.
static func _subject_of(order: Broadside.PbOrder) -> Array:
	return [order.kind, order.aim.battery if order.aim else order.fire.battery if order.fire else 0]
