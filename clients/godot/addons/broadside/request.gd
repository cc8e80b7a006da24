class_name BroadsideRequest
extends RefCounted
## Something that was asked of the server. To get its reply, await [signal done].

## Emitted once, and never within the call that made the request. The reply is null if none came.
signal done(reply: BroadsideMessage)

var message: BroadsideMessage
var is_sent := false


func _init(request: BroadsideMessage) -> void:
	message = request


## Ends it with no reply, after the caller has had the chance to await it.
func abandon() -> BroadsideRequest:
	# Unlike a plain method, this callable keeps the request alive until it has run.
	(func() -> void: done.emit(null)).call_deferred()
	return self
