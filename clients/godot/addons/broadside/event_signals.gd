# Generated from broadside.proto by scripts/generate-godot. Do not edit.
class_name BroadsideEventSignals
extends Node
## A signal for each kind of event. [BroadsideClient] emits them.

@warning_ignore_start("unused_signal")
## The first event of a shell.
signal shell_fired(event: Broadside.PbShellFired)
## One for each plate that a shell meets.
signal plate_hit(event: Broadside.PbPlateHit)
## It can come twice, if the shell passes a ship.
signal water_entered(event: Broadside.PbWaterEntered)
## Exactly one for each shell.
signal shell_ended(event: Broadside.PbShellEnded)
## Shell damage follows `shell_ended`.
signal damage_dealt(event: Broadside.PbDamageDealt)
## Follows the damage that did it.
signal ship_sunk(event: Broadside.PbShipSunk)
## Comes before anything else that names the ship.
signal ship_joined(event: Broadside.PbShipJoined)
## The last event of a match.
signal match_ended(event: Broadside.PbMatchEnded)
## Fire, flooding and modules.
signal compartment_changed(event: Broadside.PbCompartmentChanged)
## Comes before the hit that causes it.
signal ship_spotted(event: Broadside.PbShipSighted)
## Later snapshots leave the ship out.
signal ship_lost(event: Broadside.PbShipSighted)
## Ramming damage follows it.
signal ships_collided(event: Broadside.PbShipsCollided)
## By a director, or each second by a heal.
signal ship_healed(event: Broadside.PbShipHealed)
## By a director, or to make room for a player.
signal ship_removed(event: Broadside.PbShipRemoved)
## The first event of a torpedo.
signal torpedo_seen(event: Broadside.PbTorpedoSeen)
## One for each that was seen. Damage follows it.
signal torpedo_ended(event: Broadside.PbTorpedoEnded)
## Under fog of war, enemies do not get it.
signal consumable_used(event: Broadside.PbConsumableUsed)
## One for each puff. No event marks its end.
signal smoke_seen(event: Broadside.PbSmokeSeen)
## For every phase but the battle itself.
signal phase_changed(event: Broadside.PbPhaseChanged)
## The battle began.
signal match_started(event: Broadside.PbMatchStarted)
## Everyone gets it.
signal zone_changed(event: Broadside.PbZoneChanged)
## Everyone gets it.
signal points_changed(event: Broadside.PbPointsChanged)
## By a director.
signal value_changed(event: Broadside.PbValueChanged)
