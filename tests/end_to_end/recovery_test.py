"""Crashes, restarts and a full disk, with bots in mid-battle."""

import random
import resource
import signal
import time
import unittest

from station import Station, until

BOTS = 24
KILLS = 20


class Recovery(Station):
    def begin_battle(self, more=""):
        # Hits do little harm, so that the one match outlasts the test.
        self.configure(f"""data_dir = 'data'
            limits.resumes_per_minute = 1000
            match.constants = {{ citadel_share = 0.01, penetration_share = 0.01, \
                                 overpenetration_share = 0.01, detonation_chance = 0 }}
            {more}""")
        self.port = self.lasting_port()
        server = self.serve(port=self.port)
        bots = self.start_bots(server, BOTS)
        server.await_metric("broadside_plate_hits_total", 1)
        return server, bots

    def restart(self):
        server = self.serve(port=self.port)
        self.assertEqual(server.metric("broadside_matches_recovered_total"), 1, server.log())
        server.await_metric("broadside_resumes_total", BOTS)
        return server

    def hear_the_bots(self, server, bots):
        ticks = server.metric("broadside_ticks_total")
        server.await_metric("broadside_ticks_total", ticks + 30)
        report = self.report_of(bots)
        self.assertEqual((report["joined"], report["matches"]), (BOTS, 1))
        self.assertEqual(report["lost_events"], 0)
        return report

    def test_twenty_kills_lose_no_event(self):
        server, bots = self.begin_battle()
        moments = random.Random(1)
        shells_between_kills = 0
        for _ in range(KILLS):
            server.await_metric("broadside_ticks_total", 10)
            shells_between_kills += server.metric("broadside_shells_in_flight")
            time.sleep(moments.uniform(0.1, 0.3))
            server.kill()
            server = self.restart()
        self.assertEqual(self.hear_the_bots(server, bots)["resumes"], BOTS * KILLS)
        self.assertGreater(shells_between_kills, 0)
        self.assertEqual(server.stop(), 0)
        self.verify_recordings()

    def test_a_match_that_outlasts_the_drain_goes_on_after_the_restart(self):
        server, bots = self.begin_battle("drain_s = 0.3")
        self.assertEqual(server.stop(), 0)
        self.assertNotIn(" error ", server.log())
        server = self.restart()
        self.assertEqual(self.hear_the_bots(server, bots)["resumes"], BOTS)
        self.assertEqual(server.stop(), 0)
        self.verify_recordings()

    def test_a_full_disk_is_loud_and_stops_no_match(self):
        server, bots = self.begin_battle()
        room = self.recordings()[0].stat().st_size + 1000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, room))
        server.await_metric("broadside_recording_failures_total", 1)
        server.await_metric("broadside_unrecorded_matches", 1)
        server.await_log(" error match 1: ")
        self.assertEqual(self.hear_the_bots(server, bots)["resumes"], 0)
        self.assertEqual(server.get("/healthz")[0], 200)
        self.assertEqual(server.stop(), 1)
        self.assertIn(" error match 1: not saved", server.log())
        self.verify_recordings()

    def test_a_ruined_recording_is_kept_and_the_server_starts(self):
        server, _ = self.begin_battle()
        server.process.send_signal(signal.SIGKILL)
        server.exit_status()
        recording = self.recordings()[0]
        ruined = recording.read_bytes()[:40] + bytes(64) + recording.read_bytes()[104:]
        recording.write_bytes(ruined)
        server = self.serve()
        self.assertEqual(server.metric("broadside_recovery_failures_total"), 1)
        until("the report", lambda: recording.name in server.log())
        self.assertEqual(self.connect(server).join().joined.match_id, 2)
        self.assertEqual(recording.read_bytes(), ruined)


if __name__ == "__main__":
    unittest.main()
