"""Crashes, restarts and a full disk, with bots in mid-battle."""

import random
import resource
import shutil
import signal
import time
import unittest

from broadside import Client, v1
from program_fixture import TIMEOUT_S, ProgramTest, until

BOTS = 24
KILLS = 20


class Recovery(ProgramTest):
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

    def check_bots_report(self, server, bots):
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
        self.assertEqual(self.check_bots_report(server, bots)["resumes"], BOTS * KILLS)
        self.assertGreater(shells_between_kills, 0)
        self.assertEqual(server.stop(), 0)
        self.verify_recordings()

    def test_a_match_that_outlasts_the_drain_goes_on_after_the_restart(self):
        server, bots = self.begin_battle("drain_s = 0.3")
        self.assertEqual(server.stop(), 0)
        self.assertNotIn(" error ", server.log())
        server = self.restart()
        self.assertEqual(self.check_bots_report(server, bots)["resumes"], BOTS)
        self.assertEqual(server.stop(), 0)
        self.verify_recordings()

    def test_a_full_disk_is_loud_and_stops_no_match(self):
        server, bots = self.begin_battle()
        room = self.recordings()[0].stat().st_size + 1000
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, room))
        server.await_metric("broadside_recording_failures_total", 1)
        server.await_metric("broadside_unrecorded_matches", 1)
        server.await_log(" error match 1: ")
        self.assertEqual(self.check_bots_report(server, bots)["resumes"], 0)
        self.assertEqual(server.get("/healthz")[0], 200)
        self.assertEqual(server.stop(), 1)
        self.assertIn(" error match 1: not saved", server.log())
        self.verify_recordings()

    def test_a_disk_that_has_room_again_is_used_again(self):
        server, bots = self.begin_battle()
        unlimited = resource.RLIM_INFINITY
        room = self.recordings()[0].stat().st_size
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (room, unlimited))
        server.await_metric("broadside_unrecorded_matches", 1)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        server.await_log("recorded again")
        server.await_zero("broadside_unrecorded_matches")
        server.await_metric("broadside_ticks_total", server.metric("broadside_ticks_total") + 30)
        server.kill()
        server = self.restart()
        self.check_bots_report(server, bots)
        self.assertEqual(server.stop(), 0)
        for action in "dump", "verify":
            outcome = self.run_program("replay", action, self.recordings()[0])
            self.assertEqual(outcome.returncode, 0, outcome.stderr)
            self.assertIn("lacks ticks", outcome.stderr)

    def test_a_data_directory_that_is_removed_is_written_anew(self):
        server, bots = self.begin_battle("drain_s = 0")
        (self.directory / "data").rename(self.directory / "old")
        shutil.rmtree(self.directory / "old")
        server.await_log("was removed")
        second = self.run_program("serve", "--port", "0", "--data-dir", "data")
        self.assertIn("another server", second.stderr)
        self.assertEqual(server.stop(), 0)
        self.assertEqual(len(list(self.directory.glob("data/content/[0-9a-f]*"))), 1)
        self.check_bots_report(self.restart(), bots)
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


class WithNoDataDirectory(ProgramTest):
    def direct(self, server, kind):
        director = self.enterContext(Client(port=server.port, timeout_s=TIMEOUT_S))
        match_id = director.create_match(v1.CreateMatch(kind=kind))
        return director, director.join(match_id, role=v1.ROLE_DIRECTOR)

    def kept(self, pattern):
        return [file.name for file in self.state_home.rglob(pattern)]

    def test_a_match_outlives_a_kill_and_a_stop_and_is_not_kept_after_its_end(self):
        self.configure("drain_s = 0")
        port = self.lasting_port()
        server = self.serve(port=port)
        director, match = self.direct(server, v1.MATCH_KIND_STEPPED)
        for end in "kill", "stop":
            director.direct(step_ticks=7)
            getattr(server, end)()
            server = self.serve(port=port)
        self.assertEqual(self.kept("127.0.0.1-*/replays/*"), ["1.bsr"])
        self.assertEqual(self.serve(port=self.lasting_port()).metric("broadside_matches"), 0)
        director.direct(step_ticks=7)
        self.assertEqual(match.snapshot.tick, 21)
        director.direct(v1.EndMatch(winning_team=1))
        self.assertEqual(server.get("/results")[0], 404)
        self.assertFalse(director.ask(v1.RecordingsQuery()).recordings.is_recording)
        self.assertEqual(server.stop(), 0)
        self.assertEqual(self.kept("*.bsr") + self.kept("*.json"), [])

    def test_port_0_keeps_nothing_and_a_home_that_cannot_be_written_stops_no_server(self):
        self.direct(self.serve(), v1.MATCH_KIND_DIRECTED)
        self.assertEqual(self.kept("*"), [])
        home = {"XDG_STATE_HOME": "relative", "HOME": str(self.state_home)}
        self.serve(port=self.lasting_port(), variables=home)
        self.assertEqual(self.kept(".local/state/broadside/*/lock"), ["lock"])
        home["HOME"] = str(self.directory / "server.toml")
        self.serve(port=self.lasting_port(), variables=home).await_log("error matches are not")

    def test_a_stop_during_a_long_step_lets_all_of_its_ticks_run(self):
        self.configure("drain_s = 0\nlimits.step_ticks = 1000000")
        port = self.lasting_port()
        server = self.serve(port=port)
        director, match = self.direct(server, v1.MATCH_KIND_STEPPED)
        director.give(v1.Direct(step_ticks=1_000_000))
        server.await_metric("broadside_ticks_total", 1)
        self.assertEqual(server.stop(), 0)
        self.serve(port=port)
        director.direct(step_ticks=1)
        self.assertEqual(match.snapshot.tick, 1_000_001)


if __name__ == "__main__":
    unittest.main()
