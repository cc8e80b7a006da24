"""The lobby, players' orders and queries, as a studio's client meets them."""

import math
import unittest

from broadside import Closed, v1
from server_fixture import ServerTest, kinds, only, vec


class Lobby(ServerTest):
    def create(self, **wish):
        return self.connect().create_match(v1.CreateMatch(**wish))

    def info(self, match_id):
        listed = [info for info in self.connect().list_matches() if info.match_id == match_id]
        return listed[0] if listed else None

    def test_players_choose_a_match_a_team_and_a_ship(self):
        match_id = self.create(name="Åland ⚓", map_name="archipelago", rules="historical", seats=3)
        _, ada = self.enter(match_id, "Ada", team=2, ship_class="fletcher")
        info = self.info(match_id)
        self.assertEqual(
            (info.name, info.map_name, info.rules, list(info.free_seats), info.players),
            ("Åland ⚓", "archipelago", "historical", [2, 0], 1),
        )
        self.assertEqual(ada.joined.team, 2)
        self.assertTrue(ada.joined.settings.sea_map.islands)

        client = self.connect("Bo")
        with self.refused("MATCH_FULL"):
            client.join(match_id, team=2)
        with self.refused("UNKNOWN_SHIP_CLASS"):
            client.join(match_id, ship_class="ark")
        bo = client.join(match_id)
        self.assertEqual(
            [(line.player_name, line.team) for line in bo.roster.values()], [("Ada", 2), ("Bo", 1)]
        )
        self.assertEqual(bo.roster[ada.joined.ship_id].ship_class, "fletcher")
        with self.refused("ALREADY_JOINED"):
            client.join(match_id)

    def test_invalid_match_settings_are_refused(self):
        for refusal, wish in [
            ("UNKNOWN_MAP", {"map_name": "moon"}),
            ("UNKNOWN_RULES", {"rules": "chess"}),
            ("OUT_OF_BOUNDS", {"seats": 1}),
            ("OUT_OF_BOUNDS", {"duration_s": -1}),
            ("OUT_OF_BOUNDS", {"tick_hz": 1000}),
        ]:
            with self.subTest(wish), self.refused(refusal):
                self.create(**wish)

    def test_a_bot_makes_way_for_a_late_player(self):
        match_id = self.create(seats=2, bots=v1.CHOICE_YES)
        watcher, view = self.enter(match_id, role=v1.ROLE_SPECTATOR)
        self.assertEqual([line.is_bot for line in view.roster.values()], [True, True])
        _, ada = self.enter(match_id, "Ada")
        self.until_event(watcher, "ship_removed")
        self.assertEqual(view.roster, ada.roster)
        self.assertEqual(set(view.ships), set(view.roster))
        self.assertEqual(sorted(line.is_bot for line in view.roster.values()), [False, True])

    def test_a_player_who_left_gets_its_own_ship_back_and_no_view_of_the_enemy(self):
        match_id = self.create(seats=4)
        client, first = self.enter(match_id)
        client.order(v1.Steer(throttle=0.25))
        client.leave()
        with self.refused("NOT_ALLOWED"):
            client.join(match_id, role=v1.ROLE_SPECTATOR)
        again = client.join(match_id)
        first.joined.last_order_id = 1
        self.assertEqual(again.joined, first.joined)
        self.assertEqual(again.ships[again.joined.ship_id].throttle, 0.25)
        client.order(v1.Steer(throttle=1))

    def test_a_match_ends_on_time_and_its_player_goes_on_to_another(self):
        director, _ = self.direct(duration_s=2)
        match_id = director.list_matches()[-1].match_id
        client, match = self.enter(match_id)
        events = [event for update in client.updates() for event in update.events]
        self.assertEqual(kinds(events), ["ship_joined", "match_started", "match_ended"])
        self.assertEqual((match.ended.reason, match.time_s()), (v1.MATCH_END_REASON_TIME, 2))
        self.assertIsNone(self.info(match_id))
        with self.refused("NO_SHIP"):
            client.order(v1.Repair())
        self.assertIsNone(client.join(self.create()).ended)

    def test_turrets_must_bear_and_load_before_they_fire(self):
        client, match = self.enter(self.create(map_name="open_sea"), team=1, ship_class="fletcher")
        own = match.ships[match.joined.ship_id]
        fire = v1.Fire(shell_type="fletcher_he", aim_point_m=vec(own.x_m + 1000, 0, own.z_m + 4000))
        with self.refused("NOT_ON_TARGET"):
            client.order(fire)
        fired = self.until(client, lambda u: client.give(fire) and only("shell_fired", u.events))
        self.assertEqual({shell.shell_type for shell in fired}, {"fletcher_he"})
        state = match.ships[own.ship_id]
        self.assertAlmostEqual(state.turret_turn_ddeg[0] / 10, 14, delta=4)
        self.assertGreater(state.loaded_in_ms[0], 0)
        with self.refused("NOT_ALLOWED"):
            client.direct(v1.HealShip(ship_id=own.ship_id, amount=1))

    def test_the_clock_keeps_up_with_the_snapshots(self):
        client, match = self.enter(self.create())
        self.until(client, lambda _: match.time_s() != match.snapshot.time_s)
        before_s = match.time_s()
        client.order(v1.Steer())
        self.assertGreater(match.time_s(), before_s)
        self.assertAlmostEqual(match.time_s(), match.snapshot.time_s, delta=5)

    def test_a_fault_costs_the_connection_and_is_named(self):
        client, _ = self.enter(self.create())
        with self.assertRaisesRegex(Closed, "rudder") as caught:
            client.order(v1.Steer(rudder=math.nan))
        self.assertEqual(caught.exception.reason, v1.CLOSE_REASON_BAD_MESSAGE)


class Queries(ServerTest):
    def test_armor_fills_the_box_that_the_welcome_gives(self):
        client = self.connect()
        for ship in client.welcome.content.ship_classes:
            armor = client.armor(ship.name)
            self.assertEqual(len(armor.mesh.corners_m), 9 * armor.mesh.triangles_in_all)
            self.assertEqual(set(armor.triangle_turrets), set(range(len(ship.turrets) + 1)))
            self.assertLess(max(armor.triangle_plates), len(armor.plates))
            z_m = list(armor.mesh.corners_m)[2::3]
            self.assertAlmostEqual(min(z_m), ship.ship_min_m.z, places=3)
            self.assertAlmostEqual(max(z_m), ship.ship_max_m.z, places=3)
        with self.refused("UNKNOWN_SHIP_CLASS"):
            client.armor("ark")

    def test_a_shell_dropped_on_the_highest_land_ends_there(self):
        client, match = self.direct(kind=v1.MATCH_KIND_STEPPED, map_name="archipelago")
        corners_m = list(client.land("archipelago").corners_m)
        x, y, z = max(zip(*[iter(corners_m)] * 3), key=lambda corner: corner[1])
        islands = match.joined.settings.sea_map.islands
        self.assertEqual(y, max(island.height_m for island in islands))
        above_m, down_mps = vec(x, y + 5, z), vec(0, -500, 0)
        client.direct(v1.FireShell(shell_type="iowa_ap", from_m=above_m, velocity_mps=down_mps))
        [ended] = only("shell_ended", client.update().events)
        self.assertEqual(ended.reason, v1.END_REASON_TERRAIN)
        self.assertAlmostEqual(ended.point_m.y, y, places=2)

    def test_the_client_waits_out_the_rate_limit(self):
        client = self.connect()
        ranges_m = range(1000, 1000 + int(client.welcome.limits.queries_per_s_max) + 5)
        flights_s = [
            client.aim(v1.AimQuery(shell_type="iowa_ap", from_m={}, target_m=vec(x, 0, 0))).flight_s
            for x in ranges_m
        ]
        self.assertEqual(flights_s, sorted(set(flights_s)))


if __name__ == "__main__":
    unittest.main()
