"""Release 1.0's Python and TypeScript clients, taken from the history, play on today's server."""

import os
import subprocess
import sys
import unittest
from pathlib import Path

from program_fixture import TIMEOUT_S, ProgramTest

ROOT = Path(__file__).resolve().parents[2]
RELEASE = "92a99bb"
ARCHIVE = subprocess.run(["git", "archive", RELEASE, "clients", "proto"], cwd=ROOT,
                         capture_output=True)

PYTHON_PLAYER = """
import sys
from broadside import Client, v1
with Client(port=int(sys.argv[1])) as client:
    match = client.join()
    client.order(v1.Steer(throttle=-0.5))
    while not any(event.HasField("plate_hit") for event in client.update().events):
        pass
    print(match.ships[match.joined.ship_id].throttle, match.lost_events)
"""

TYPESCRIPT_PLAYER = """
import { Client, v1 } from "./clients/typescript/src/index.ts";
async function play() {
  const client = await Client.connect(`ws://127.0.0.1:${process.argv[2]}/ws`);
  let onHit;
  const hit = new Promise((resolve) => (onHit = resolve));
  const onEvent = (event) => event.kind.case === "plateHit" && onHit();
  const match = await client.join({ role: v1.Role.PLAYER }, { onEvent });
  const result = await match.order({ case: "steer", value: { throttle: -0.5 } });
  await hit;
  console.log(result.refusal, match.lostEvents);
  client.close();
}
play();
"""


@unittest.skipIf(ARCHIVE.returncode, "this clone lacks the commit of release 1.0")
class Release1Clients(ProgramTest):
    def setUp(self):
        super().setUp()
        subprocess.run(["tar", "-x"], input=ARCHIVE.stdout, cwd=self.directory, check=True)
        self.configure("match.bots = true\nmatch.seed = 1")
        self.server = self.serve()

    def output_of(self, *command, **variables):
        return subprocess.check_output([str(part) for part in command], cwd=self.directory,
                                       env=os.environ | variables, text=True, timeout=TIMEOUT_S)

    def test_python(self):
        self.output_of("protoc", "-Iproto", "--python_out=clients/python",
                       "broadside/v1/broadside.proto")
        said = self.output_of(sys.executable, "-c", PYTHON_PLAYER, self.server.port,
                              PYTHONPATH="clients/python")
        self.assertEqual(said, "-0.5 0\n")

    @unittest.skipUnless((ROOT / "node_modules").exists(), "it needs `npm ci`")
    def test_typescript(self):
        (self.directory / "node_modules").symlink_to(ROOT / "node_modules")
        generated = self.write("clients/typescript/src/generated/.keep", "").parent
        self.output_of("protoc", "-Iproto/broadside/v1", "--plugin=node_modules/.bin/protoc-gen-es",
                       f"--es_out={generated}", "--es_opt=target=ts", "broadside.proto")
        self.write("player.js", TYPESCRIPT_PLAYER)
        self.output_of("node_modules/esbuild/bin/esbuild", "player.js", "--bundle",
                       "--platform=node", "--outfile=player.cjs", "--log-level=error")
        self.assertEqual(self.output_of("node", "player.cjs", self.server.web_port), "0 0\n")


if __name__ == "__main__":
    unittest.main()
