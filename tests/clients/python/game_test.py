"""What a `Match` keeps of torpedoes, smoke, phases, zones, values and players."""

import math
import unittest

from broadside import intercept_point_m, v1
from server_fixture import ServerTest, only, vec


class Game(ServerTest):
    config = "[match]\nmap = 'open_sea'\n"

    def test_a_torpedo_aimed_at_the_intercept_point_hits_a_moving_ship(self):
        client, match = self.direct(kind=v1.MATCH_KIND_STEPPED)
        shell = next(each for each in match.content.shell_types if each.HasField("torpedo"))
        from_m, pose = vec(0, 0, 0), v1.Pose(position_m=vec(1500, 0, 0), velocity_mps=vec(0, 0, 15))
        self.assertIsNone(intercept_point_m(from_m, 10, pose.position_m, pose.velocity_mps))
        speed_mps = shell.torpedo.speed_mps
        aim_m = intercept_point_m(from_m, speed_mps, pose.position_m, pose.velocity_mps)
        yaw_deg = math.degrees(math.atan2(aim_m.x, aim_m.z))
        ship, launched, _ = client.direct(
            v1.SpawnShip(ship_class="fletcher", pose=pose),
            v1.LaunchTorpedo(shell_type=shell.name, from_m=from_m, yaw_deg=yaw_deg),
            v1.LaySmoke(center_m=from_m, radius_m=300, duration_s=10),
        )
        torpedo = match.torpedoes[launched.id]
        self.assertEqual([puff.radius_m for puff in match.smoke], [300])

        client.direct(step_ticks=900)
        self.assertEqual((match.torpedoes, match.smoke), ({}, []))
        events = client.update().events
        [ended] = only("torpedo_ended", events)
        self.assertEqual(ended.hit.ship_id, ship.id)
        end_s = next(event.time_s for event in events if event.HasField("torpedo_ended"))
        self.assertAlmostEqual(torpedo.position_m(end_s).z, ended.point_m.z, places=1)

    def test_a_player_follows_the_start_a_respawn_a_capture_and_values(self):
        director, directed = self.direct(mode="domination", hold_start=True)
        client, match = self.enter(directed.joined.match_id, "Ada", ship_class="fletcher")
        self.until(client, lambda _: match.zones)
        self.assertEqual((match.phase, match.points), (v1.PHASE_WAITING, {1: 300, 2: 300}))
        zone, seat_id = match.joined.settings.sea_map.zones[0], match.joined.seat_id
        ship, *_ = director.direct(
            v1.RespawnSeat(seat_id=seat_id, pose=v1.Pose(position_m=vec(zone.x_m, 0, zone.z_m))),
            v1.SetValue(key="wave", value="1", audience=v1.VALUE_AUDIENCE_EVERYONE),
            v1.StartMatch(),
        )
        self.until(client, lambda _: match.zones[0].progress(match.time_s()) > 0)
        self.assertEqual(
            (match.phase, match.ship_id, match.values), (v1.PHASE_BATTLE, ship.id, {"wave": "1"})
        )
        self.until(director, lambda _: directed.players[seat_id].ship_id == ship.id)

        client.order(v1.UseConsumable(name="smoke"))
        director.direct(v1.SetValue(key="wave"))
        self.until(client, lambda _: match.smoke and not match.values)


if __name__ == "__main__":
    unittest.main()
