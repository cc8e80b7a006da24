"""The client against the real server, over connections that fail."""

import time
import unittest

from broadside import Client, Closed, ConnectionLost, MatchGone, ResultLost, v1
from flaky_proxy import FlakyProxy
from server_fixture import TIMEOUT_S, SecureServerTest, ServerTest, kinds, only, vec


class FlakyProxyTest(ServerTest):
    def setUp(self):
        self.proxy = self.enterContext(FlakyProxy(self.port))

    def connect_by_proxy(self, **options):
        return self.enterContext(Client(port=self.proxy.port, timeout_s=TIMEOUT_S, **options))

    def spawn(self, director):
        return director.direct(v1.SpawnShip(ship_class="iowa", pose=v1.Pose()))[0].id

    def go_away(self, client):
        self.proxy.is_down = True
        self.proxy.cut()
        while not client.is_away:
            client.update(wait=False)


class Resuming(FlakyProxyTest):
    config = "limits.resumes_per_minute = 10000"

    def test_cuts_at_any_byte_lose_no_event_and_double_no_order(self):
        client = self.connect_by_proxy()
        wish = v1.CreateMatch(kind=v1.MATCH_KIND_DIRECTED, map_name="open_sea")
        match_id = client.create_match(wish)
        witness = self.connect(compact=False)
        witness.join(match_id, role=v1.ROLE_SPECTATOR)
        match = client.join(match_id, role=v1.ROLE_DIRECTOR)
        self.proxy.be_flaky(3 * (client.welcome.ByteSize() + match.joined.ByteSize()))
        given, updates = [], []
        while client.resumes < 6:
            from_m = vec(len(given), 9, 0)
            shot = v1.FireShell(shell_type="iowa_ap", from_m=from_m, velocity_mps=vec(9, 0, 0))
            given.append(client.give(v1.Direct(directives=[v1.Directive(fire_shell=shot)])))
            updates.append(client.update(wait=False))
            time.sleep(0.02)
        self.proxy.be_flaky(None)
        given.append(client.give(v1.Direct(directives=[v1.Directive(end_match=v1.EndMatch())])))
        updates += client.updates()

        events = [event for update in updates for event in update.events]
        self.assertEqual(events, [event for update in witness.updates() for event in update.events])
        muzzles_m = [fired.from_m.x for fired in only("shell_fired", events)]
        self.assertEqual(muzzles_m, list(range(len(given) - 1)))
        settled = {result.order_id for update in updates for result in update.results}
        settled.update(*(update.lost_results for update in updates))
        self.assertEqual(sorted(settled), given)
        self.assertEqual(match.lost_events, 0)

    def test_of_the_aims_given_while_away_only_the_newest_is_sent(self):
        client = self.connect_by_proxy()
        client.join(client.create_match(v1.CreateMatch()))
        self.go_away(client)
        given = [client.give(v1.Aim(aim_point_m=vec(x, 0, 0))) for x in range(30)]
        self.proxy.is_down = False
        lost = []
        results = self.until(client, lambda new: lost.extend(new.lost_results) or new.results)
        self.assertEqual((lost, [result.order_id for result in results]), (given[:-1], given[-1:]))

    def test_silence_is_a_drop_and_an_order_that_it_hid_applies_once(self):
        client = self.connect_by_proxy(silence_s=0.5)
        wish = v1.CreateMatch(kind=v1.MATCH_KIND_STEPPED)
        match = client.join(client.create_match(wish), role=v1.ROLE_DIRECTOR)
        self.proxy.mute()
        self.assertRaises(ResultLost, self.spawn, client)
        self.assertEqual(self.spawn(client), 2)
        self.assertEqual((list(match.roster), match.snapshot.tick), ([1, 2], 2))

    def test_a_join_whose_answer_was_lost_takes_one_seat(self):
        client = self.connect_by_proxy(silence_s=0.5)
        match_id = client.create_match(v1.CreateMatch(seats=4, bots=v1.CHOICE_NO))
        self.proxy.mute()
        match = client.join(match_id)
        self.assertEqual((match.joined.seat_id, list(match.roster)), (1, [1]))
        self.assertGreater(client.resumes, 0)

    def test_it_gives_up_in_time_and_says_why(self):
        client = self.connect_by_proxy(give_up_s=0.3)
        self.proxy.is_down = True
        self.proxy.cut()
        self.assertRaisesRegex(ConnectionLost, "gave up trying to resume", client.list_matches)


class AwayTooLong(FlakyProxyTest):
    config = "limits = { resume_s = 1, idle_s = 1 }"

    def watch(self):
        director, directed = self.direct(kind=v1.MATCH_KIND_DIRECTED)
        client = self.connect_by_proxy()
        return director, client, client.join(directed.joined.match_id, role=v1.ROLE_SPECTATOR)

    def test_a_fresh_state_says_so_and_counts_what_was_missed(self):
        director, client, match = self.watch()
        self.go_away(client)
        director.direct(v1.RemoveShip(ship_id=self.spawn(director)))
        ship_id = self.spawn(director)
        for _ in range(25):
            director.update()
        self.proxy.is_down = False
        update = self.until(client, lambda update: update.fresh and update)
        self.assertEqual((kinds(update.events), list(match.roster)), (["ship_joined"], [ship_id]))
        self.assertEqual(match.lost_events, 3)

    def test_a_match_that_is_gone_leaves_the_client_usable(self):
        director, client, _ = self.watch()
        self.go_away(client)
        director.direct(v1.EndMatch())
        time.sleep(3)
        self.proxy.is_down = False
        self.assertRaises(MatchGone, list, client.updates())
        self.assertEqual(client.join().joined.role, v1.ROLE_PLAYER)

    def test_a_caller_that_pauses_is_not_idle(self):
        client = self.connect()
        time.sleep(2.5)
        client.list_matches()
        self.assertEqual(client.resumes, 0)


class FastServer(ServerTest):
    config = "limits.messages_per_s = 50"

    def test_a_tight_loop_is_slowed_and_not_closed(self):
        client = self.connect()
        self.assertEqual([client.list_matches() for _ in range(80)], [[]] * 80)


class TokensAndTls(SecureServerTest):
    def test_a_token_is_asked_for_at_each_connection_and_keeps_the_seat(self):
        proxy = self.enterContext(FlakyProxy(self.port))
        tokens = [self.token("ada"), self.token("ada")]
        client = self.enterContext(Client(port=proxy.port, token=tokens.pop, ca_file=self.pem))
        match = client.join()
        ship_id = match.joined.ship_id
        proxy.cut()
        self.until(client, lambda _: client.resumes)
        client.order(v1.Steer())
        self.assertEqual((match.joined.ship_id, tokens), (ship_id, []))

        rival = self.enterContext(Client(port=self.port, token=self.token("ada"), ca_file=self.pem))
        self.assertEqual(rival.join(match.joined.match_id).joined.ship_id, ship_id)
        rival.order(v1.Steer())
        with self.assertRaises(Closed) as caught:
            list(client.updates())
        self.assertEqual(caught.exception.reason, v1.CLOSE_REASON_REPLACED)

    def test_a_missing_token_and_an_untrusted_certificate_are_refused(self):
        with self.assertRaises(Closed) as caught:
            Client(port=self.port, ca_file=self.pem)
        self.assertEqual(caught.exception.reason, v1.CLOSE_REASON_BAD_TOKEN)
        with self.assertRaisesRegex(ConnectionLost, "self-signed"):
            Client(port=self.port, tls=True)
        with self.assertRaisesRegex(ConnectionLost, "not valid for 'localhost'"):
            Client("localhost", self.port, ca_file=self.pem)


if __name__ == "__main__":
    unittest.main()
