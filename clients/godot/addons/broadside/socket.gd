class_name BroadsideSocket
extends RefCounted
## One connection that carries whole messages, and never blocks.

## The longest message that is accepted from a server.
const MESSAGE_BYTES_MAX := 16 << 20

## Why the connection has ended, or empty while it has not.
var error := ""
## Whether messages can be sent.
var is_open := false


## Does the pending input and output, and returns the messages that have arrived.
func poll() -> Array[PackedByteArray]:
	return []


func send(_message: PackedByteArray) -> void:
	pass


func close() -> void:
	pass
