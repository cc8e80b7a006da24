"""The ARM64 build, under QEMU, against this machine's own. scripts/tools/arm gets the tools."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ["BROADSIDE_PROGRAM"]).resolve()
BUILD = PROGRAM.parent / "arm64"
SYSROOT = os.environ.get("BROADSIDE_ARM_SYSROOT", "")
SKIPPED = 77


def emulated(program, cpu="neoverse-n1"):
    return ["qemu-aarch64", "-cpu", cpu, "-L", SYSROOT, program]


NATIVE = [PROGRAM]
ARM = emulated(BUILD / "broadside")


class ArmTest(unittest.TestCase):
    def setUp(self):
        self.directory = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def call(self, *command):
        variables = {k: v for k, v in os.environ.items() if not k.startswith("BROADSIDE_")}
        done = subprocess.run(
            command, cwd=self.directory, env=variables | {"RC_PARAMS": "seed=1"}, text=True,
            capture_output=True,
        )
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout}{done.stderr}")
        return done.stdout


class Build(ArmTest):
    def test_the_program_and_the_tests_of_the_simulation(self):
        self.call(
            "cmake", "-S", ROOT, "-B", BUILD, "-G", "Ninja", "-DBROADSIDE_TESTS=ON",
            "--toolchain", ROOT / "cmake/aarch64-linux-gnu.cmake",
            f"-DBROADSIDE_ARM_SYSROOT={SYSROOT}",
            f"-DBROADSIDE_WERROR={os.environ.get('BROADSIDE_WERROR', 'OFF')}",
        )
        self.call(
            "cmake", "--build", BUILD, "--parallel", str(len(os.sched_getaffinity(0))), "--target",
            "broadside", "broadside_c", "armor_meshes_tests", "ballistics_tests",
            "battle_tests",
        )
        self.assertEqual(self.call(*ARM, "--version"), self.call(*NATIVE, "--version"))


class Hashes(ArmTest):
    def assert_pass(self, program, tests, **emulation):
        output = self.call(*emulated(BUILD / program, **emulation), f"--gtest_filter={tests}")
        self.assertRegex(output, r"PASSED  \] [1-9]")

    def test_every_pinned_hash(self):
        self.assert_pass("tests/server/battle/battle_tests", "Repeatability.*")

    def test_on_the_first_64_bit_cpus_and_on_one_with_sve(self):
        for cpu in "cortex-a53", "max":
            with self.subTest(cpu):
                self.assert_pass(
                    "tests/server/battle/battle_tests", "Repeatability.OnEveryInstructionSet",
                    cpu=cpu)

    def test_the_vector_kernels(self):
        self.assert_pass("tests/ballistics/ballistics_tests", "Flight.*")
        self.assert_pass("tests/armor_meshes/armor_meshes_tests", "*InstructionSet*")


class Recordings(ArmTest):
    def test_each_architecture_plays_the_same_match_and_verifies_the_others(self):
        (self.directory / "bundled").mkdir()
        for rules in "arcade", "historical", "detailed":
            with self.subTest(rules):
                events = []
                for name, recorder, verifier in ("native", NATIVE, ARM), ("arm", ARM, NATIVE):
                    events.append(self.call(
                        *recorder, "duel", "fletcher,iowa", "fletcher,yamato", "--rules", rules,
                        "--mode", "domination", "--events", "--data-dir", f"{rules}-{name}"))
                    # With a content directory, the verifier loads the ships and the map itself.
                    self.assertIn("agrees", self.call(
                        *verifier, "replay", "verify", f"{rules}-{name}/replays/1.bsr",
                        "--content-dir", "bundled"))
                self.assertIn("plate_hit", events[0])
                self.assertTrue(events[0] == events[1], "the events differ")

    def test_a_recording_of_release_1_0_verifies(self):
        recording = ROOT / "tests/compatibility/1.0/data/replays/2.bsr"
        self.assertIn("agrees", self.call(*ARM, "replay", "verify", recording))


class Packages(ArmTest):
    def test_are_for_arm64_and_know_nothing_of_the_sysroot(self):
        viewer = "share/broadside/viewer"
        shutil.copytree(PROGRAM.parent / viewer, BUILD / viewer, dirs_exist_ok=True)
        self.call("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.directory)
        [server] = self.directory.glob("broadside_*_arm64.deb")
        [libraries] = self.directory.glob("broadside-dev_*_arm64.deb")
        depends = self.call("dpkg-deb", "--field", server, "Depends")
        for library in "libc6 ", "libembree", "libprotobuf", "libstdc++6 ":
            self.assertIn(library, depends)
        self.assertNotIn("cross", depends)

        root = self.directory / "root"
        for package in server, libraries:
            self.call("dpkg-deb", "--extract", package, root)
        for file in filter(Path.is_file, root.rglob("*")):
            self.assertFalse(os.fsencode(SYSROOT) in file.read_bytes(), file)
        self.assertIn("5 ships", self.call(
            *emulated(root / "usr/bin/broadside"), "serve", "--check", "--data-dir", "data",
            "--config", root / "etc/broadside/server.toml"))


if __name__ == "__main__":
    missing = [tool for tool in ("aarch64-linux-gnu-g++", "qemu-aarch64") if not shutil.which(tool)]
    if not os.path.isdir(SYSROOT):
        missing.append("BROADSIDE_ARM_SYSROOT")
    if missing:
        print(f"Missing: {', '.join(missing)}. Run: export \"$(scripts/tools/arm)\"")
        sys.exit(1 if os.environ.get("BROADSIDE_REQUIRE_TOOLS") == "1" else SKIPPED)
    unittest.main()
