class_name BroadsideQueryQueue
extends RefCounted
## Sends queries within the server's limits, and again after a drop or a busy refusal.

# One answer can fill a quarter of the server's outbox for a client, so few may be outstanding.
const _IN_FLIGHT_MAX := 2

var _waiting: Array[BroadsideRequest]
var _in_flight: Dictionary[int, BroadsideRequest]
var _last_id := 0
var _allowance := 1.0


func submit(query: Broadside.PbQuery) -> BroadsideRequest:
	_last_id += 1
	query.query_id = _last_id
	_waiting.append(BroadsideRequest.new(query))
	return _waiting[-1]


func send(connection: BroadsideConnection, limits: Broadside.PbLimits, elapsed_s: float) -> void:
	var per_s := minf(limits.queries_per_s_max, limits.messages_per_s_max / 4)
	_allowance = minf(_allowance + per_s * elapsed_s, maxf(per_s, 1.0))
	while _waiting and _allowance >= 1.0 and _in_flight.size() < _IN_FLIGHT_MAX:
		_allowance -= 1.0
		var query: Broadside.PbQuery = _waiting[0].message
		_in_flight[query.query_id] = _waiting.pop_front()
		connection.send({query = query})


func receive(answer: Broadside.PbAnswer) -> void:
	var request: BroadsideRequest = _in_flight.get(answer.query_id)
	if not _in_flight.erase(answer.query_id):
		return
	if answer.refusal == Broadside.Refusal.TOO_MANY_QUERIES:
		_waiting.push_front(request)
		_allowance = -1.0
	else:
		request.done.emit(answer)


## Call it when the connection drops.
func pause() -> void:
	_waiting.assign(_in_flight.values() + _waiting)
	_in_flight.clear()


func end() -> void:
	pause()
	for request in _waiting:
		request.abandon()
	_waiting.clear()
