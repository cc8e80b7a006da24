"""Holds every #include to the order of the parts, and every heavy library to its place."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# Each part, by the start of its files' paths, and what it stands on. It may also use what those do.
USES = {
    "include/broadside/": [],
    "common/": ["include/broadside/"],
    "ballistics/": ["common/"],
    "armor_meshes/": ["ballistics/"],
    "server/battle/": ["armor_meshes/"],
    "server/content/": ["server/battle/"],
    "server/facade/": ["server/content/"],
    "server/analysis/": ["server/content/"],
    "proto/": [],
    "clients/cpp/": ["proto/", "include/broadside/"],
    "server/base/": ["server/battle/"],
    "server/wire/": ["proto/", "server/base/"],
    "server/auth/": ["server/wire/"],
    "server/hit_feed/": ["server/wire/"],
    "server/journal/": ["server/wire/"],
    "server/bots/": ["proto/", "ballistics/"],
    "server/load/": ["server/bots/", "server/journal/"],
    "server/host/": ["server/auth/", "server/journal/", "server/analysis/", "server/bots/"],
    "server/duel/": ["server/host/"],
    "server/net/": ["proto/", "server/base/"],
    "server/ops/": ["server/host/", "server/net/"],
    "server/cli/": ["server/hit_feed/", "server/ops/", "server/load/", "server/duel/"],
    "server/c_interface/": ["server/cli/", "server/facade/"],
}

# Libraries, by the start of their headers' paths, and the only places that may include them.
CONFINED = {
    "assimp/": ("armor_meshes/import/fbx_reader.cpp",),
    "embree": ("armor_meshes/bvh_build.cpp",),
    "sleef": ("ballistics/math.cpp",),
    "tiny_gltf": ("armor_meshes/import/",),
    "toml++": ("server/content/toml/",),
    "CLI/": ("server/cli/command_line.cpp",),
    "prometheus/": ("server/ops/metrics.cpp",),
    "spdlog/": ("server/ops/",),
    "boost/asio": ("server/net/", "clients/cpp/tcp_network.cpp"),
    "broadside/v1": ("proto/",),
    "storage.pb": ("server/journal/",),
    "broadside/client": ("clients/cpp/", "server/load/"),
    "broadside/simulation": ("server/facade/",),
}

# The simulation has no clock, thread, socket or Protobuf, and no randomness but its own.
SIMULATION = ("common/", "ballistics/", "armor_meshes/", "server/battle/")
NOT_IN_SIMULATION = ("chrono", "ctime", "thread", "random", "sys/socket", "google/")


def part_of(path):
    path = re.sub("^broadside/", "include/broadside/", path)
    return max((part for part in USES if path.startswith(part)), key=len, default=None)


def reach(part):
    return {part}.union(*(reach(used) for used in USES[part]))


def faults(path, text):
    part = part_of(path)
    if part is None:
        yield f"{path} belongs to no part"
        return
    for quote, header in re.findall(r'^\s*#\s*include\s*(["<])([^">]+)', text, re.MULTILINE):
        library = next((name for name in CONFINED if header.startswith(name)), None)
        if library:
            allowed = path.startswith(CONFINED[library])
        elif quote == '"' or part_of(header):
            allowed = ".." not in header and part_of(header) in reach(part)
        else:
            allowed = not (path.startswith(SIMULATION) and header.startswith(NOT_IN_SIMULATION))
        if not allowed:
            yield f"{path} may not include {header}"


class Includes(unittest.TestCase):
    def test_point_one_way(self):
        files = [
            file
            for top in {part.split("/")[0] for part in USES}
            for file in (ROOT / top).rglob("*.[ch]pp")
        ]
        self.assertGreater(len(files), 100)
        found = [
            fault
            for file in files
            for fault in faults(file.relative_to(ROOT).as_posix(), file.read_text("utf-8"))
        ]
        self.assertEqual(found, [])

    def test_a_wrong_one_is_caught(self):
        for path, header in [
            ("ballistics/a.cpp", '"armor_meshes/box.hpp"'),
            ("server/battle/a.cpp", "<proto/messages.hpp>"),
            ("server/battle/a.cpp", '"../wire/events.hpp"'),
            ("server/battle/a.cpp", "<chrono>"),
            ("server/bots/bot_controller.cpp", '"broadside/client.hpp"'),
            ("include/broadside/a.hpp", '"ballistics/vec3.hpp"'),
            ("server/net/a.cpp", '"server/host/host.hpp"'),
            ("server/host/a.cpp", "<boost/asio/post.hpp>"),
        ]:
            self.assertEqual(len(list(faults(path, f"#include {header}\n"))), 1, header)


if __name__ == "__main__":
    unittest.main()
