"""What `cmake --install` leaves, once it has been moved somewhere else."""

import json
import re
import subprocess
import sys
import unittest
import urllib.request

from consumer import BUILD, ROOT, Consumer
from program_fixture import environment


class Installed(Consumer):
    def setUp(self):
        super().setUp()
        self.call("cmake", "--install", BUILD, "--prefix", self.directory / "first")
        self.prefix = (self.directory / "first").rename(self.directory / "Zoë's tools")

    def test_runs_the_demo_with_its_own_viewer_and_fleet(self):
        self.assertEqual([file for file in self.prefix.rglob("*") if file.is_symlink()], [])
        program = self.prefix / "bin/broadside"
        demo = self.enterContext(subprocess.Popen(
            [program, "demo", "--seconds", "6", "--json"], cwd="/", env=environment({}), text=True,
            stdout=subprocess.PIPE, stderr=subprocess.PIPE,
        ))
        address = next(url for line in demo.stderr for url in re.findall(r"http://[\d.:]+", line))
        if (BUILD / "share/broadside/viewer").exists():
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            script = self.prefix / "share/broadside/viewer/viewer.js"
            with direct.open(address + "/viewer.js") as response:
                self.assertEqual(response.read(), script.read_bytes())
        self.assertEqual(json.loads(demo.communicate()[0].splitlines()[-1])["joined"], 24)

        (self.prefix / "share/broadside/ships/iowa.toml").unlink()
        done = subprocess.run([program, "check", "iowa"], capture_output=True)
        self.assertEqual(done.returncode, 2)

    def test_builds_the_examples_and_the_program_of_each_release(self):
        for file in self.prefix.rglob("*.cmake"):
            self.assertNotIn(str(ROOT), file.read_text(), file)
        found = f"-DCMAKE_PREFIX_PATH={self.prefix}"
        self.try_examples(found)
        (self.directory / "build of library/share/broadside/ships").mkdir(parents=True)
        shipped = subprocess.run([self.directory / "build of library/shot"], capture_output=True)
        self.assertIn(b"iowa", shipped.stderr, "what lies beside a program comes first")
        programs = sorted((ROOT / "tests/compatibility").glob("*/program.cpp"))
        self.assertTrue(programs)
        for program in programs:
            build = self.build(program.parent, found)
            self.call(build / "program", str(self.serve().port))
            if program.with_suffix(".c").exists():
                self.call(build / "c_program")

    def test_the_c_example_and_the_python_package_run_a_shot(self):
        build = self.build(ROOT / "examples/c", f"-DCMAKE_PREFIX_PATH={self.prefix}",
                           "-DCMAKE_C_FLAGS=-Wall -Wextra -pedantic -Werror")
        batch, shot = subprocess.check_output([build / "shot"], cwd="/", text=True).splitlines()
        self.assertGreater(int(re.search(r"\d+", batch)[0]), 500)
        self.assertEqual(json.loads(shot)["outcome"], "citadel")

        code = "from broadside import tools; print(tools.shot('iowa_ap', 'iowa', range_m=12e3))"
        found = {"LD_LIBRARY_PATH": str(next(self.prefix.rglob("libbroadside.so")).parent)}
        said = subprocess.check_output([sys.executable, "-c", code], cwd="/", text=True,
                                       env=environment(found))
        self.assertEqual(said.strip(), str(json.loads(shot)))

    def test_a_client_needs_nothing_that_only_the_simulation_does(self):
        self.write("game/CMakeLists.txt", """cmake_minimum_required(VERSION 3.25)
            project(game CXX)
            find_package(broadside QUIET)
            if(broadside_FOUND)
              message(FATAL_ERROR "The simulation was found without Embree")
            endif()
            find_package(broadside 1 REQUIRED COMPONENTS client)
            add_library(plug_in SHARED plug_in.cpp)
            target_link_libraries(plug_in PRIVATE broadside::client)""")
        self.write("game/plug_in.cpp", """#include <broadside/tcp_network.hpp>
            double now_s() { return broadside::TcpNetwork().now_s(); }""")
        build = self.build(
            self.directory / "game", f"-DCMAKE_PREFIX_PATH={self.prefix}",
            "-DCMAKE_DISABLE_FIND_PACKAGE_embree=ON",
        )
        self.assertTrue((build / "libplug_in.so").exists())


if __name__ == "__main__":
    unittest.main()
