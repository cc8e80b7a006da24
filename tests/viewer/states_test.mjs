import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { Server } from "../clients/typescript/test_server.mjs";
import { heading, press, visit } from "./browser.mjs";

test("a token is asked for, refused, and then taken, and it leaves the address", async (t) => {
  const server = await Server.start(t, "access.secret_file = 'secret'", { secret: "s".repeat(64) });
  const { page, leave } = await visit(t, server);
  await heading(page, "This server needs a token");
  await page.getByLabel("Join token").fill("a.b.c");
  await press(page, "Connect");
  await heading(page, "The server refused the token");
  await page.getByLabel("Join token").fill("x".repeat(5000));
  await press(page, "Connect");
  await page.getByText("too long to be a token").waitFor();
  const [, ...args] = (await page.locator(".command").textContent()).split(" ");
  await page
    .getByLabel("Join token")
    .fill(execFileSync(server.program, args, { cwd: server.folder }).toString());
  await press(page, "Connect");
  await heading(page, "No matches");
  await press(page, "Token");
  await heading(page, "Use another token");

  const token = server.token("ada", "--role", "spectator");
  await page.evaluate((token) => (location.hash = `#/recordings?token=${token}`), token);
  await heading(page, "This server keeps no recordings");
  assert.match(page.url(), /#\/recordings$/);
  await page.reload();
  await heading(page, "This server keeps no recordings");
  await page.evaluate(() => (location.hash = "#/helm"));
  await page.getByText("does not allow this").waitFor();

  await page.getByLabel("Join token").fill(server.token("bo"));
  await press(page, "Connect");
  await page.getByText("Waiting for an enemy").waitFor();
  await press(page, "Leave");
  await heading(page, "No match to watch");
  await page.getByRole("button", { name: "Take the helm" }).waitFor();
  await page.getByLabel("Join token").waitFor();
  await page.evaluate(() => (location.hash = "#/armour"));
  await heading(page, "No such page");
  await leave();
});

test("a slow server shows as loading, and a failed connection can be tried again", async (t) => {
  const server = await Server.start(t);
  const { page, leave } = await visit(t, server, "#/play?match=7");
  await page.getByText("There is no such recording").waitFor();

  const sockets = [];
  await page.routeWebSocket(
    "**/ws",
    (socket) => sockets.push(socket) > 1 && socket.connectToServer(),
  );
  await page.evaluate(() => history.replaceState(null, "", "#/"));
  await page.reload();
  await heading(page, "Connecting…");
  await heading(page, "No connection");
  await press(page, "Try again");
  await heading(page, "No matches");
  await leave();
});

test("a browser without WebGL is told so", async (t) => {
  const { page, leave } = await visit(t, await Server.start(t), "", ["--disable-3d-apis"]);
  await heading(page, "This browser has no WebGL 2");
  await leave();
});

test("a server that was built without the viewer says how to add it", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "broadside-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const program = process.env.BROADSIDE_PROGRAM;
  cpSync(program, join(folder, "broadside"));
  const filter = (path) => !path.endsWith("broadside/viewer");
  cpSync(join(dirname(program), "share"), join(folder, "share"), {
    recursive: true,
    dereference: true,
    filter,
  });
  const { page, leave } = await visit(t, await Server.start(t, "", {}, join(folder, "broadside")));
  await heading(page, "This server was built without its viewer");
  await page.getByText("scripts/viewer").waitFor();
  await leave();
});
