"""Tests a ship's angling in a stepped match: the same shot at its belt, as it turns its bow in."""

import argparse

from broadside import Client, v1

MUZZLE_M = v1.Vec3(x=8000, y=10)  # On the port beam of a ship at yaw 0.
TARGET_M = v1.Vec3(y=0)


def shoot(client: Client, shot: v1.FireShell, ticks: int) -> list[v1.Event]:
    """Nothing moves between steps, and a step runs as fast as the server can."""
    client.direct(shot, step_ticks=ticks)
    return client.update().events


def print_event(event: v1.Event) -> None:
    if event.HasField("plate_hit"):
        hit = event.plate_hit
        outcome = v1.PlateOutcome.Name(hit.outcome).removeprefix("PLATE_OUTCOME_").lower()
        print(f"  {hit.plate}, {hit.thickness_mm:.0f} mm at {hit.obliquity_deg:.0f} deg: {outcome}")
    elif event.HasField("damage_dealt"):
        print(f"  {event.damage_dealt.amount:.0f} damage in {event.damage_dealt.compartment}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=7400)
    arguments = parser.parse_args()

    with Client(port=arguments.port) as client:
        settings = v1.CreateMatch(kind=v1.MATCH_KIND_STEPPED, map_name="open_sea", seed=1)
        match = client.join(client.create_match(settings), role=v1.ROLE_DIRECTOR)
        [ship] = client.direct(v1.SpawnShip(ship_class="iowa", pose=v1.Pose()))

        aim = client.aim(v1.AimQuery(shell_type="iowa_ap", from_m=MUZZLE_M, target_m=TARGET_M))
        shot = v1.FireShell(shell_type="iowa_ap", from_m=MUZZLE_M, velocity_mps=aim.velocity_mps)
        ticks = round((aim.flight_s + 1) * match.joined.settings.tick_hz)

        for yaw_deg in 0, 70:
            print(f"At yaw {yaw_deg}:")
            pose = v1.Pose(yaw_deg=yaw_deg)
            client.direct(v1.PoseShip(ship_id=ship.id, pose=pose, teleport=True))
            for event in shoot(client, shot, ticks):
                print_event(event)
        client.direct(v1.EndMatch())


if __name__ == "__main__":
    main()
