"""Directors at work, in matches of their own and in the players'."""

import unittest

from broadside import v1
from server_fixture import ServerTest, kinds, only, vec


def across(x_m=-200):
    """A shot through the middle of a ship at the origin."""
    return v1.FireShell(shell_type="iowa_ap", from_m=vec(x_m, 2, 0), velocity_mps=vec(700, 0, 0))


class OwnMatch(ServerTest):
    config = "[match]\nmap = 'open_sea'\n"

    def test_a_stepped_match_runs_just_the_ticks_that_it_is_told_to(self):
        client, match = self.direct(kind=v1.MATCH_KIND_STEPPED, tick_hz=20)
        spawn = v1.SpawnShip(ship_class="iowa", team=1, pose=v1.Pose(velocity_mps=vec(0, 0, 10)))
        [ship] = client.direct(spawn, step_ticks=40)
        client.direct(step_ticks=60)
        self.assertEqual((match.snapshot.tick, match.time_s()), (100, 5))
        self.assertAlmostEqual(match.ships[ship.id].z_m, 50, places=4)

    def test_an_update_takes_what_has_come_and_never_waits_for_a_step(self):
        client, match = self.direct(kind=v1.MATCH_KIND_STEPPED)
        client.direct()
        client.give(v1.Direct(step_ticks=5))
        while match.snapshot.tick < 6:
            client.update()
        self.assertEqual(client.update().events, [])

    def test_each_directive_has_its_own_result(self):
        client, match = self.direct(kind=v1.MATCH_KIND_STEPPED)
        results = client.direct(
            v1.SpawnShip(ship_class="ark"),
            v1.SpawnShip(ship_class="fletcher", team=1, name="Kidd"),
            v1.DamageShip(ship_id=1, amount=-1),
            v1.DamageShip(ship_id=2, amount=1),
            v1.DamageShip(ship_id=1, amount=1e9),
            v1.HealShip(ship_id=1, amount=1),
        )
        self.assertEqual(
            [v1.Refusal.Name(result.refusal).removeprefix("REFUSAL_") for result in results],
            "UNKNOWN_SHIP_CLASS UNSPECIFIED OUT_OF_BOUNDS NO_SHIP UNSPECIFIED SUNK".split(),
        )
        events = client.update().events
        told = [kind for kind in kinds(events) if kind != "ship_spotted"]
        self.assertEqual(told, ["ship_joined", "damage_dealt", "ship_sunk"])
        self.assertEqual((match.roster[1].player_name, match.ended), ("Kidd", None))

    def test_the_same_seed_and_batches_give_the_same_events(self):
        def play(seed):
            client, _ = self.direct(kind=v1.MATCH_KIND_STEPPED, seed=seed)
            ship = v1.SpawnShip(ship_class="iowa", pose=v1.Pose(yaw_deg=52))
            client.direct(ship, *[across()] * 20, step_ticks=30)
            return client.update().events

        self.assertIn("plate_hit", kinds(play(7)))
        self.assertEqual(play(7), play(7))
        self.assertNotEqual(play(7), play(8))

    def test_a_pose_sweeps_the_shells_on_its_way_unless_it_teleports(self):
        for teleport in False, True:
            client, _ = self.direct(kind=v1.MATCH_KIND_STEPPED, time_scale=0.1)
            client.direct(v1.SpawnShip(ship_class="fletcher", pose={"position_m": vec(-10, 0, 0)}))
            client.direct(
                v1.FireShell(shell_type="iowa_ap", from_m=vec(0, 2, 0), velocity_mps={}),
                v1.PoseShip(ship_id=1, pose={"position_m": vec(10, 0, 0)}, teleport=teleport),
            )
            self.assertEqual("plate_hit" in kinds(client.update().events), not teleport)

    def test_a_latecomer_gets_a_recap_larger_than_its_outbox(self):
        client, match = self.direct(kind=v1.MATCH_KIND_STEPPED)
        shot = v1.FireShell(shell_type="iowa_ap", from_m=vec(0, 9, 0), velocity_mps=vec(9, 700, 9))
        for _ in range(3):
            client.direct(*[shot] * 2000)
        fired = only("shell_fired", client.update().events)
        self.assertGreater(sum(shell.ByteSize() for shell in fired), 1 << 20)
        plain, compact = self.connect(compact=False), self.connect()
        for watcher in plain, compact:
            watcher.join(match.joined.match_id, role=v1.ROLE_SPECTATOR)
        self.assertTrue(only("shell_fired", plain.update().events) == fired)
        ids = [shell.shell_id for shell in only("shell_fired", compact.update().events)]
        self.assertEqual(ids, [shell.shell_id for shell in fired])

    def test_a_directed_match_runs_by_itself(self):
        client, _ = self.direct(kind=v1.MATCH_KIND_DIRECTED)
        ship, shell = client.direct(v1.SpawnShip(ship_class="iowa"), across())
        damage = self.until_event(client, "damage_dealt")
        self.assertEqual((damage.ship_id, damage.shell_id), (ship.id, shell.id))


class PlayersMatch(ServerTest):
    config = "[match]\nmap = 'open_sea'\n"

    def setUp(self):
        self.director, self.view = self.direct(seats=2)
        match_id = self.view.joined.match_id
        self.ada, self.adas = self.enter(match_id, "Ada", team=1, ship_class="fletcher")
        self.bo, self.bos = self.enter(match_id, "Bo", team=2, ship_class="fletcher")

    def test_a_player_asks_for_a_heal_and_the_director_grants_it(self):
        ship_id = self.adas.joined.ship_id
        self.director.direct(v1.DamageShip(ship_id=ship_id, amount=5000))
        self.ada.send_note(b"heal\x00\xff", seat_id=self.bos.joined.seat_id, team=2)
        [note] = self.until(self.director, lambda update: update.notes)
        self.assertEqual(note, v1.Note(payload=b"heal\x00\xff", seat_id=1, team=1))

        self.director.direct(v1.HealShip(ship_id=ship_id, amount=9000))
        self.assertEqual(self.until_event(self.ada, "ship_healed").amount, 5000)

        self.director.send_note(b"granted", seat_id=note.seat_id)
        self.director.send_note(b"beware", team=2)
        self.director.send_note(b"over")
        self.director.direct(v1.EndMatch(winning_team=1))
        for client, own in (self.ada, b"granted"), (self.bo, b"beware"):
            notes = [note.payload for update in client.updates() for note in update.notes]
            self.assertEqual(notes, [own, b"over"])
        self.assertEqual(self.bos.ended.winning_team, 1)

    def test_a_note_that_goes_nowhere_is_refused(self):
        self.director.send_note(b"anyone?", seat_id=9)
        self.ada.send_note(bytes(self.ada.welcome.limits.note_bytes_max + 1))
        for client, refusal in [
            (self.director, v1.REFUSAL_NO_RECIPIENT), (self.ada, v1.REFUSAL_OUT_OF_BOUNDS)
        ]:
            self.assertEqual(self.until(client, lambda update: update.note_refusals), [refusal])

    def test_the_director_reveals_and_hides_a_ship(self):
        enemy_id = self.bos.joined.ship_id
        self.until(self.ada, lambda _: enemy_id in self.adas.roster)
        self.assertNotIn(enemy_id, self.adas.ships)

        self.director.direct(v1.TuneShip(ship_id=enemy_id, visibility=v1.VISIBILITY_REVEALED))
        self.assertEqual(self.until_event(self.ada, "ship_spotted").ship_id, enemy_id)
        self.assertEqual(self.adas.ships[enemy_id].throttle, 0)
        self.assertEqual(self.view.ships[enemy_id].throttle, 1)

        self.director.direct(v1.TuneShip(ship_id=enemy_id, visibility=v1.VISIBILITY_HIDDEN))
        self.assertEqual(self.until_event(self.ada, "ship_lost").ship_id, enemy_id)
        self.assertNotIn(enemy_id, self.adas.ships)


if __name__ == "__main__":
    unittest.main()
