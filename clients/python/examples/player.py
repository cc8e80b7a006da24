"""Plays a duel against a bot: closes on the nearest enemy in sight, leads it and fires."""

import argparse
import math

from broadside import Client, Match, v1


def position_m(ship: v1.ShipState) -> v1.Vec3:
    return v1.Vec3(x=ship.x_m, y=ship.y_m, z=ship.z_m)


def nearest_enemy(match: Match, own: v1.ShipState) -> v1.ShipState | None:
    """The snapshot holds only the ships that our team can see."""
    enemies = [
        ship for ship in match.ships.values()
        if match.roster[ship.ship_id].team != match.joined.team and not ship.sunk
    ]
    enemies.sort(key=lambda ship: math.hypot(ship.x_m - own.x_m, ship.z_m - own.z_m))
    return enemies[0] if enemies else None


def steer_for(own: v1.ShipState, x_m: float, z_m: float) -> v1.Steer:
    """Yaw grows to port, and a positive rudder turns to starboard."""
    bearing_deg = math.degrees(math.atan2(x_m - own.x_m, z_m - own.z_m))
    to_port_deg = math.remainder(bearing_deg - own.yaw_deg, 360)
    return v1.Steer(throttle=1, rudder=max(-1, min(-to_port_deg / 30, 1)))


def play(client: Client, match: Match) -> None:
    ship_id = match.joined.ship_id
    classes = {each.name: each for each in match.content.ship_classes}
    shell_type = classes[match.roster[ship_id].ship_class].batteries[0].shell_types[0]
    next_orders_s = 0.0

    for update in client.updates():
        for event in update.events:
            damage = event.damage_dealt
            if damage.attacker_id == ship_id:
                print(f"{event.time_s:.1f} s: {damage.amount:.0f} damage to ship {damage.ship_id}")

        own = match.ships[ship_id]
        if match.ended or own.sunk or match.time_s() < next_orders_s:
            continue
        next_orders_s = match.time_s() + 0.5
        enemy = nearest_enemy(match, own)
        if enemy is None:
            client.give(steer_for(own, 0, 0))
            continue
        lead = client.aim(v1.AimQuery(
            shell_type=shell_type,
            from_m=position_m(own),
            target_m=position_m(enemy),
            target_velocity_mps=v1.Vec3(x=enemy.vx_mps, z=enemy.vz_mps),
        ))
        client.give(steer_for(own, enemy.x_m, enemy.z_m))
        # Until a turret is loaded and bears, this is refused, but it still trains the turrets.
        client.give(v1.Fire(battery=0, aim_point_m=lead.aim_point_m))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=7400)
    parser.add_argument("--seconds", type=float, default=120, help="the match's time limit")
    arguments = parser.parse_args()

    with Client(port=arguments.port, name="Ada") as client:
        settings = v1.CreateMatch(
            map_name="open_sea", seats=2, bots=v1.CHOICE_YES, duration_s=arguments.seconds
        )
        match = client.join(client.create_match(settings))
        play(client, match)
        assert match.ended
        for score in match.ended.scoreboard:
            name = match.roster[score.ship_id].player_name
            print(f"{name}: {score.shells_fired} shells, {score.damage_dealt:.0f} damage")


if __name__ == "__main__":
    main()
