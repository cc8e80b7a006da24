"""The client alone, against servers that follow a script."""

import contextlib
import socket
import subprocess
import sys
import tempfile
import threading
import unittest
from pathlib import Path

from google.protobuf import text_format

from broadside import BroadsideError, Client, Closed, ConnectionLost, Refused, v1
from broadside.clock import MatchClock
from broadside.framing import FrameReader, to_frame

PROJECT = Path(__file__).resolve().parents[3] / "clients/python/pyproject.toml"
WELCOME = "welcome { resume_key: 'k' limits { frame_bytes_max: 100 queries_per_s_max: 1000 } }"
JOINED = ["joined { match_id: 1 }", "recap { next_event_number: 5 }", "snapshot { tick: 1 }"]


def frame(text):
    if isinstance(text, bytes):
        return text
    return to_frame(text_format.Parse(text, v1.ServerMessage()).SerializeToString())


class Framing(unittest.TestCase):
    def test_a_message_follows_its_length(self):
        self.assertEqual(to_frame(b"x" * 300)[:3], b"\xac\x02x")

    def test_messages_survive_any_splitting(self):
        sent = [b"x" * size for size in (0, 1, 127, 128, 0, 16383, 16384, 3)]
        stream = b"".join(map(to_frame, sent))
        for size in 1, 2, 7, len(stream):
            reader = FrameReader()
            pieces = (stream[at:at + size] for at in range(0, len(stream), size))
            self.assertEqual([m for piece in pieces for m in reader.feed(piece)], sent)

    def test_a_length_is_judged_before_its_message_comes(self):
        self.assertEqual(list(FrameReader().feed(b"\x80\x80\x80\x10")), [])
        for length in b"\x80" * 5, b"\xff\xff\xff\xff\x0f":
            self.assertRaises(ValueError, list, FrameReader().feed(length))


class Clock(unittest.TestCase):
    def test_trusts_the_quickest_ping_until_it_is_old(self):
        clock = MatchClock()
        self.assertIsNone(clock.match_time_s(0))
        clock.add(100, 7.01, 100.02)
        for _ in range(4):
            clock.add(102, 9, 103)
        self.assertAlmostEqual(clock.match_time_s(103), 10)
        clock.add(102, 9, 103)
        self.assertAlmostEqual(clock.match_time_s(103), 9.5)


class Scripted(unittest.TestCase):
    def connect(self, *replies, timeout_s=30, give_up_s=0):
        """For each message but a ping the server sends the next list, or at None hangs up."""
        listener = self.enterContext(socket.create_server(("127.0.0.1", 0)))
        self.heard = []
        script = iter(replies)

        def serve_one():
            reader = FrameReader()
            with listener.accept()[0] as peer, contextlib.suppress(ConnectionError):
                while data := peer.recv(4096):
                    for message in map(v1.ClientMessage.FromString, reader.feed(data)):
                        if not message.HasField("ping"):
                            self.heard.append(message)
                            if (reply := next(script, None)) is None:
                                return
                            peer.sendall(b"".join(map(frame, reply)))

        def serve():
            for _ in range(max(replies.count([WELCOME]), 1)):
                serve_one()

        threading.Thread(target=serve, daemon=True).start()
        port = listener.getsockname()[1]
        return self.enterContext(Client(port=port, timeout_s=timeout_s, give_up_s=give_up_s))

    def test_nobody_listens(self):
        with socket.socket() as holder:
            holder.bind(("127.0.0.1", 0))
            with self.assertRaisesRegex(ConnectionLost, "cannot connect to 127.0.0.1:"):
                Client(port=holder.getsockname()[1])

    def test_silence_a_hangup_and_garbage_are_told_apart(self):
        with self.assertRaisesRegex(ConnectionLost, "no welcome came within 0.05 s"):
            self.connect([], timeout_s=0.05)
        with self.assertRaisesRegex(ConnectionLost, "without a reason"):
            self.connect()
        with self.assertRaisesRegex(ConnectionLost, "not from a Broadside server"):
            self.connect([b"\x02\x0a\x7f"])

    def test_what_came_before_a_closing_is_kept_and_the_reason_lasts(self):
        closing = "closing { reason: CLOSE_REASON_TOO_SLOW detail: 'keep up' }"
        client = self.connect([WELCOME], [*JOINED, "note { payload: 'last' }", closing])
        client.join()
        self.assertEqual(client.update().notes[0].payload, b"last")
        for call in client.update, client.list_matches:
            with self.assertRaisesRegex(Closed, "keep up") as caught:
                call()
            self.assertEqual(caught.exception.reason, v1.CLOSE_REASON_TOO_SLOW)

    def test_unknown_kinds_are_counted_and_skipped_but_a_gap_ends_it(self):
        client = self.connect([WELCOME], [
            *JOINED, "",
            "event_batch { first_number: 5 events { tick: 9 } events { ship_sunk {} } }",
            "event_batch { first_number: 7 events { ship_lost {} } }",
        ], ["event_batch { first_number: 9 events { ship_sunk {} } }"])
        client.join()
        kinds = [event.WhichOneof("kind") for event in client.update().events]
        self.assertEqual(kinds, ["ship_sunk", "ship_lost"])
        with self.assertRaisesRegex(ConnectionLost, "event 9 came where 8 was due"):
            client.order(v1.Repair())

    def test_results_find_their_orders_and_a_newer_refusal_keeps_its_number(self):
        results = ["order_result { order_id: 2 refusal: 999 }", "order_result { order_id: 1 }"]
        client = self.connect([WELCOME], JOINED, [], results)
        client.join()
        first_id = client.give(v1.Steer())
        with self.assertRaisesRegex(Refused, "the Repair order: 999"):
            client.order(v1.Repair())
        self.assertEqual([result.order_id for result in client.update().results], [first_id])
        self.assertEqual([m.order.WhichOneof("kind") for m in self.heard[2:]], ["steer", "repair"])

    def test_a_resume_tries_later_if_told_to_and_discards_a_partial_recap(self):
        fresh = "joined { match_id: 1 resumption: RESUMPTION_FRESH content { map_names: 'a' } }"
        stopping = "closing { reason: CLOSE_REASON_SERVER_STOPPING may_resume: true }"
        client = self.connect(
            [WELCOME], [*JOINED, "note {}", stopping],
            [WELCOME], ["join_refused { refusal: REFUSAL_DRAINING }"],
            [WELCOME], [fresh, "recap { events { ship_sunk {} } next_event_number: 7 }", stopping],
            [WELCOME], [fresh, "recap { next_event_number: 9 }", "snapshot {}"],
            give_up_s=30,
        )
        match = client.join()
        before, after = client.update(), client.update()
        self.assertEqual((len(before.notes), after.fresh, after.events), (1, True, []))
        self.assertEqual((match.lost_events, list(match.content.map_names)), (4, ["a"]))
        self.assertEqual([m.hello.resume_key for m in self.heard[::2]], [b"", b"k", b"k", b"k"])
        self.assertEqual([m.join.resume.next_event_number for m in self.heard[3::2]], [5, 5, 0])

    def test_a_list_goes_on_from_its_last_page(self):
        first = "match_list { matches { match_id: 4 } more: true }"
        client = self.connect([WELCOME], [first], ["match_list { matches { match_id: 9 } }"])
        self.assertEqual([info.match_id for info in client.list_matches()], [4, 9])
        self.assertEqual(self.heard[2].list_matches.after_match_id, 4)

    def test_a_callers_mistake_does_not_cost_the_connection(self):
        client = self.connect([WELCOME], JOINED)
        with self.assertRaisesRegex(BroadsideError, r"call join\(\) first"):
            client.give(v1.Repair())
        with self.assertRaisesRegex(ValueError, "allows 100"):
            client.create_match(v1.CreateMatch(name="x" * 100))
        client.join()
        with self.assertRaisesRegex(TypeError, "a Ping is not a kind of Order"):
            client.give(v1.Ping())


class Types(unittest.TestCase):
    def test_mypy_knows_the_installed_fields(self):
        with tempfile.TemporaryDirectory() as directory:
            Path(directory, "user.py").write_text(
                "from broadside import Client, v1\n"
                "Client().give(v1.Steer(rudder=1))\n"
                "Client().give(v1.Steer(ruder=1))\n"
                "print(Client().join().snapshot.ships[0].yaw_rad)\n"
            )
            mypy = [sys.executable, "-m", "mypy", "--strict", "--config-file", PROJECT, "user.py"]
            report = subprocess.run(mypy, cwd=directory, capture_output=True, text=True).stdout
        self.assertRegex(report, r'user.py:3: .*"ruder"')
        self.assertRegex(report, r'user.py:4: .*"yaw_rad"')
        self.assertIn("Found 2 errors", report)


if __name__ == "__main__":
    unittest.main()
