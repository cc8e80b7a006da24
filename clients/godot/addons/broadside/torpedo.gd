class_name BroadsideTorpedo
extends RefCounted
## The straight run of one torpedo, from where the client first learned of it.

var seen: Broadside.PbTorpedoSeen
var seen_s: float
## When it ended, or INF while that is not known.
var end_s := INF


func _init(torpedo_seen: Broadside.PbTorpedoSeen, time_s: float) -> void:
	seen = torpedo_seen
	seen_s = time_s


func position_at(time_s: float) -> Vector3:
	return seen.from_m + seen.velocity_mps * (clampf(time_s, seen_s, end_s) - seen_s)
