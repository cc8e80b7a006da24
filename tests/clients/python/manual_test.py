"""Holds the manual's sample exchange and formulas true against the real server."""

import math
import re
import socket
import unittest

from google.protobuf import text_format

from broadside import arc_position_m, skip_position_m, v1
from broadside.framing import FrameReader, to_frame
from server_fixture import ROOT, TIMEOUT_S, ServerTest, only, vec, xyz


class SampleExchange(ServerTest):
    def test_is_what_the_server_says_to_the_byte(self):
        page = (ROOT / "docs/protocol.md").read_text("utf-8")
        lines = re.findall(r"^([<>]) (.*)\n(?:  ([0-9a-f ]+)$)?", page, re.MULTILINE)
        self.assertGreater(len(lines), 12)
        peer = self.enterContext(socket.create_connection(("127.0.0.1", self.port), TIMEOUT_S))
        reader = FrameReader()
        replies = (m for data in iter(lambda: peer.recv(4096), b"") for m in reader.feed(data))
        for way, text, digits in lines:
            if "…" in text:
                reply = v1.ServerMessage.FromString(next(replies))
                self.assertEqual(reply.WhichOneof("kind"), text.split()[0])
                continue
            said = text_format.Parse(text, v1.ClientMessage() if way == ">" else v1.ServerMessage())
            self.assertEqual(to_frame(said.SerializeToString()).hex(" "), digits, text)
            if way == ">":
                peer.sendall(bytes.fromhex(digits))
            else:
                self.assertEqual(to_frame(next(replies)).hex(" "), digits, text)


def turned(point, axis, degrees):
    """A right-handed rotation about X, Y or Z, which are 0, 1 and 2."""
    a, b = (axis + 1) % 3, (axis + 2) % 3
    sin, cos = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    result = list(point)
    result[a], result[b] = point[a] * cos - point[b] * sin, point[a] * sin + point[b] * cos
    return result


def plus(a, b, times=1):
    return [p + times * q for p, q in zip(a, b)]


class Drawing(ServerTest):
    def test_a_turrets_roof_is_hit_where_it_is_drawn(self):
        client, match = self.direct(kind=v1.MATCH_KIND_STEPPED, map_name="open_sea")
        [iowa] = [each for each in client.welcome.content.ship_classes if each.name == "iowa"]
        pose = v1.Pose(position_m=vec(500, 1, -700), yaw_deg=130, pitch_deg=4, roll_deg=-9)
        [ship] = client.direct(v1.SpawnShip(ship_class="iowa", pose=pose))
        turns_deg = [70] + [0] * (len(iowa.turrets) - 1)
        client.direct(v1.PoseShip(ship_id=ship.id, pose=pose, turret_turn_deg=turns_deg))

        state, pivot = match.ships[ship.id], xyz(iowa.turrets[0].ship_pivot_m)

        def drawn(point):
            point = plus(pivot, turned(plus(point, pivot, -1), 1, state.turret_turn_ddeg[0] / 10))
            for axis, degrees in (2, state.roll_deg), (0, state.pitch_deg), (1, state.yaw_deg):
                point = turned(point, axis, degrees)
            return plus(point, (state.x_m, state.y_m, state.z_m))

        armor = client.armor("iowa")
        corners_m = list(armor.mesh.corners_m)
        middles = {
            index: [sum(corners_m[9 * index + axis:9 * index + 9:3]) / 3 for axis in range(3)]
            for index, turret in enumerate(armor.triangle_turrets) if turret == 1
        }
        roof = max(middles, key=lambda index: middles[index][1])
        target_m, from_m = drawn(middles[roof]), drawn(plus(middles[roof], (0, 1, 0)))
        shot = v1.FireShell(
            shell_type="iowa_he", from_m=vec(*from_m),
            velocity_mps=vec(*(500 * part for part in plus(target_m, from_m, -1))),
        )
        client.direct(shot)
        hit = only("plate_hit", client.update().events)[0]
        plate = armor.plates[armor.triangle_plates[roof]]
        self.assertEqual((hit.part, hit.plate), (iowa.turrets[0].name, plate.name))
        self.assertEqual(hit.thickness_mm, plate.thickness_mm)
        self.assertLess(math.dist(xyz(hit.point_m), target_m), 0.001)

    def test_an_arc_passes_through_its_aim_point_and_its_splash(self):
        client, match = self.direct(kind=v1.MATCH_KIND_STEPPED, map_name="open_sea", time_scale=4)
        from_m, target_m = vec(-9000, 10, 300), vec(8000, 1500, -2000)
        aim = client.aim(v1.AimQuery(shell_type="iowa_ap", from_m=from_m, target_m=target_m))
        shot = v1.FireShell(shell_type="iowa_ap", from_m=from_m, velocity_mps=aim.velocity_mps)
        client.direct(shot, step_ticks=900)
        launch, splash = client.update().events[:2]
        fired = launch.shell_fired
        for after_s, point_m in [
            (-1, from_m),
            (aim.flight_s, target_m),
            (splash.time_s - launch.time_s, splash.water_entered.point_m),
            (1000, splash.water_entered.point_m),
        ]:
            self.assertLess(math.dist(xyz(arc_position_m(fired, after_s)), xyz(point_m)), 1)

    def test_a_skip_leads_to_the_next_splash(self):
        client, _ = self.direct(
            kind=v1.MATCH_KIND_STEPPED, map_name="open_sea", time_scale=4, rules="detailed"
        )
        shot = v1.FireShell(shell_type="iowa_ap", from_m=vec(0, 9, 0), velocity_mps=vec(760, 40, 0))
        client.direct(shot, step_ticks=300)
        launch, skip, splash = client.update().events[:3]
        after_s = splash.time_s - skip.time_s
        drawn_m = skip_position_m(launch.shell_fired, skip.water_entered, after_s)
        from_m, to_m = (xyz(event.water_entered.point_m) for event in (skip, splash))
        self.assertLess(math.dist(xyz(drawn_m), to_m), 0.02 * math.dist(from_m, to_m))


if __name__ == "__main__":
    unittest.main()
