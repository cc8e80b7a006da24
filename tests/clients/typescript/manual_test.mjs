import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { promisify } from "node:util";

import { Server } from "./test_server.mjs";

test("the README's example hits a bot", async (t) => {
  const server = await Server.start(t, "[match]\nseats = 2\nfog_of_war = false\nmap = 'open_sea'");
  const folder = new URL("../../../clients/typescript/", import.meta.url);
  const [, example] = /```js\n(.*?)```/s.exec(readFileSync(new URL("README.md", folder), "utf8"));
  const args = ["--input-type=module", "--eval", example.replace("7401", server.port)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { cwd: folder });
  assert.match(stdout, /^hit .+ mm/m);
});
