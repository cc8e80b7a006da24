"""The sidecar's client over real sockets, with a host that the test plays."""

import os
import subprocess
import threading
import unittest

from fake_sidecar import ROOMS, TIMEOUT_S, Sidecar, until

LOWER = f"PATCH {ROOMS}"


def ok(body):
    return b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


class WithSidecar(unittest.TestCase):
    def setUp(self):
        self.sidecar = self.enterContext(Sidecar())
        self.log = []

    def launch(self, claim_ms=600_000):
        command = [os.environ["BROADSIDE_SCRIPTED_HOST"], str(self.sidecar.port), str(claim_ms)]
        self.process = self.enterContext(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        )
        self.reader = threading.Thread(target=self.log.extend, args=[self.process.stdout])
        self.reader.start()
        self.addCleanup(self.finish)

    def finish(self):
        self.process.stdin.close()
        self.assertEqual(self.process.wait(TIMEOUT_S), 0)
        self.reader.join()

    def ready(self, **options):
        self.sidecar.start()
        self.launch(**options)
        self.host("tick")
        until(self.sidecar.is_selected)

    def host(self, words):
        print(words, file=self.process.stdin, flush=True)

    def rounds(self, count=10):
        goal = self.sidecar.heard("GET /gameserver") + count
        until(lambda: self.sidecar.heard("GET /gameserver") >= goal)

    def logged(self, text):
        return sum(text in line for line in self.log)

    def play(self, matches):
        for _ in range(matches):
            self.sidecar.allocate()
            self.host("begin")
        self.rounds()

    def test_is_ready_and_healthy_only_while_ticks_advance(self):
        self.sidecar.start()
        self.launch()
        self.rounds()
        self.assertEqual((self.sidecar.state, self.sidecar.heard("POST /health")), ("Scheduled", 0))
        self.host("tick")
        until(lambda: self.sidecar.heard("POST /health") > 3)
        self.assertEqual((self.sidecar.state, self.sidecar.heard("POST /ready")), ("Ready", 1))
        self.host("stall fill")
        until(lambda: not self.sidecar.is_selected())
        reports = self.sidecar.heard("POST /health")
        self.rounds()
        self.assertEqual(self.sidecar.heard("POST /health"), reports)

    def test_waits_for_a_late_sidecar(self):
        self.launch()
        self.host("tick")
        until(lambda: self.logged("does not answer"))
        self.sidecar.start()
        until(self.sidecar.is_selected)

    def test_stays_allocated_and_catches_up_after_a_restart(self):
        self.ready()
        self.play(2)
        self.sidecar.stop()
        self.host("end")
        until(lambda: self.logged("does not answer"))
        self.sidecar.start()
        until(lambda: self.sidecar.rooms == 1)
        self.rounds()
        self.assertEqual((self.sidecar.state, self.sidecar.rooms), ("Allocated", 1))

    def test_sends_again_a_state_or_label_that_the_sidecar_lost(self):
        self.ready()
        self.sidecar.state = "Scheduled"
        until(self.sidecar.is_selected)
        self.host("leave")
        until(lambda: not self.sidecar.is_selected())
        self.sidecar.labels["agones.dev/sdk-accepting"] = "true"
        until(lambda: not self.sidecar.is_selected())

    def test_does_not_repeat_a_change_whose_answer_was_lost(self):
        self.ready()
        self.play(2)
        self.sidecar.faults[LOWER] = "answer lost"
        self.host("end")
        until(lambda: self.sidecar.heard(LOWER))
        self.rounds()
        self.assertEqual((self.sidecar.rooms, self.sidecar.heard(LOWER)), (1, 1))

    def test_a_room_comes_back_though_the_request_was_lost(self):
        self.ready(claim_ms=100)
        self.sidecar.faults[LOWER] = "request lost"
        self.sidecar.allocate()
        until(lambda: self.sidecar.rooms == 0)
        self.rounds()
        self.assertEqual(self.sidecar.heard(LOWER), 2)

    def test_accepts_again_once_it_is_not_full(self):
        self.ready()
        self.host("fill")
        until(lambda: not self.sidecar.is_selected())
        self.host("empty")
        until(self.sidecar.is_selected)

    def test_shows_the_autoscaler_no_free_room_while_it_is_full(self):
        self.ready()
        self.play(3)
        self.host("fill")
        until(lambda: self.sidecar.capacity == 3)
        self.host("end")
        until(lambda: (self.sidecar.rooms, self.sidecar.capacity) == (2, 2))
        self.host("empty")
        until(lambda: self.sidecar.is_selected() and self.sidecar.capacity == 20)
        self.assertEqual(self.sidecar.rooms, 2)

    def test_keeps_its_capacity_until_the_label_reads_false(self):
        self.ready()
        self.play(1)
        self.sidecar.pending_labels = {}
        self.host("leave")
        until(lambda: self.sidecar.pending_labels)
        self.play(2)
        self.assertEqual((self.sidecar.rooms, self.sidecar.capacity), (3, 20))
        self.sidecar.apply_pending_labels()
        until(lambda: (self.sidecar.rooms, self.sidecar.capacity) == (3, 3))

    def test_takes_back_a_label_that_is_still_on_its_way(self):
        self.ready()
        self.host("fill")
        until(lambda: self.sidecar.capacity == 0)
        self.sidecar.pending_labels = {}
        self.host("empty")
        until(lambda: self.sidecar.capacity == 20)
        self.host("fill")
        until(lambda: self.sidecar.capacity == 0)
        self.assertEqual(self.sidecar.pending_labels, {"agones.dev/sdk-accepting": "false"})

    def test_restores_its_capacity_though_a_request_was_lost(self):
        self.ready()
        self.host("fill")
        until(lambda: self.sidecar.capacity == 0)
        self.sidecar.faults[LOWER] = "request lost"
        self.host("empty")
        until(lambda: self.sidecar.capacity == 20)

    def test_overflow_waits_for_players_who_are_on_their_way(self):
        self.ready()
        self.sidecar.allocate()
        self.sidecar.overflow()
        until(lambda: not self.sidecar.is_selected())
        self.rounds()
        self.assertNotIn("drain\n", self.log)
        self.host("begin")
        until(lambda: "drain\n" in self.log)
        self.rounds()
        self.finish()
        self.assertEqual((self.log.count("drain\n"), self.sidecar.state), (1, "Shutdown"))

    def test_overflow_drains_though_the_sidecar_is_gone(self):
        self.ready(claim_ms=300)
        self.sidecar.allocate()
        self.sidecar.overflow()
        until(lambda: self.logged("will drain"))
        self.sidecar.stop()
        until(lambda: "drain\n" in self.log)
        self.finish()
        self.assertEqual(self.logged("not told of the shutdown"), 1)

    def test_a_missing_counter_is_logged_once(self):
        self.sidecar.counters.clear()
        self.ready()
        self.rounds()
        self.finish()
        self.assertEqual(self.logged("rooms Counter not found"), 1)

    def test_reads_a_long_answer(self):
        self.sidecar.labels["a"] = "x" * 50_000
        self.ready()
        self.assertEqual(self.logged("not answer") + self.logged("failed"), 0)

    def test_outlasts_bad_answers(self):
        self.ready()
        self.play(1)
        odd = ok(b'{"count":[],"object_meta":{"labels":[7]},"status":7}')
        counts = [ok(b'{"count":"%s","capacity":"20"}' % count)
                  for count in (b"-1", b"9" * 18, b"9" * 30)]
        deep = ok(b'{"count":%s}' % (b"[" * 300_000 + b"]" * 300_000))
        for request, faults in [
            ("GET /gameserver", ["silence", b"\xff" * 99 + b"\r\n\r\n", ok(b"{"), ok(b"[]"), odd]),
            (f"GET {ROOMS}", [odd, deep, *counts]),
        ]:
            for fault in faults:
                self.sidecar.faults[request] = fault
                until(lambda: not self.sidecar.faults)
        self.rounds()
        self.assertEqual((self.sidecar.state, self.sidecar.rooms), ("Allocated", 1))
        self.host("end")
        until(lambda: self.sidecar.rooms == 0)


if __name__ == "__main__":
    unittest.main()
