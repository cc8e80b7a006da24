class_name BroadsideClock
extends RefCounted
## Estimates match time from the recent ping with the shortest round trip.

# Only recent samples are kept, because match time falls behind on an overloaded server.
const _SAMPLES_MAX := 5

## The error of the estimate is at most half of this.
var round_trip_s := 0.0
## Match time less [method local_s], or NAN before the first pong.
var offset_s := NAN

var _samples: Array[Array]


static func local_s() -> float:
	return Time.get_ticks_usec() / 1e6


func add(sent_s: float, match_time_s: float, received_s: float) -> void:
	_samples.append([received_s - sent_s, match_time_s - (sent_s + received_s) / 2])
	_samples = _samples.slice(-_SAMPLES_MAX)
	var best: Array = _samples.min()
	round_trip_s = best[0]
	offset_s = best[1]
