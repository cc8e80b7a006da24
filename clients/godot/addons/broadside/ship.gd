class_name BroadsideShip
extends RefCounted
## A ship at one moment, between two snapshots.

var id: int
## Its class, team and player.
var info: Broadside.PbShipJoined
## From the ship's frame, whose bow is +Z, to the world's.
var transform: Transform3D
var velocity_mps: Vector3
## For each turret, its `rotation.y` as a child of the ship.
var turret_turns_rad := PackedFloat32Array()
## The earlier snapshot's state, for what is not interpolated, such as hit points and reloads.
var state: Broadside.PbShipState


## It is [param share] of the way from one state to the other, and then sails on for
## [param after_s].
func _init(
	from: Broadside.PbShipState, to: Broadside.PbShipState, share: float, after_s: float
) -> void:
	id = from.ship_id
	state = from
	velocity_mps = Vector3(from.vx_mps, 0, from.vz_mps)
	velocity_mps = velocity_mps.lerp(Vector3(to.vx_mps, 0, to.vz_mps), share)
	var origin := Vector3(from.x_m, from.y_m, from.z_m).lerp(Vector3(to.x_m, to.y_m, to.z_m), share)
	var angles := Vector3(
		_mix(from.pitch_deg, to.pitch_deg, share),
		_mix(from.yaw_deg, to.yaw_deg, share) + deg_to_rad(from.yaw_rate_dps) * after_s,
		_mix(from.roll_deg, to.roll_deg, share)
	)
	transform = Transform3D(Basis.from_euler(angles), origin + velocity_mps * after_s)
	for turret in mini(from.turret_turn_ddeg.size(), to.turret_turn_ddeg.size()):
		turret_turns_rad.append(
			_mix(from.turret_turn_ddeg[turret] / 10.0, to.turret_turn_ddeg[turret] / 10.0, share)
		)


static func _mix(from_deg: float, to_deg: float, share: float) -> float:
	return lerp_angle(deg_to_rad(from_deg), deg_to_rad(to_deg), share)
