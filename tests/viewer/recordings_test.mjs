import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, v1 } from "@broadside/client";

import { Server, until } from "../clients/typescript/test_server.mjs";
import { checkLayout, heading, press, visit } from "./browser.mjs";
import { clockOf, CONFIG, FILES, MARKUP, openHit, shootingRange } from "./matches.mjs";

test("a recording is listed, played, paused, sped up and scrubbed", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const { match, direct } = await shootingRange(t, server);
  const { page, leave } = await visit(t, server, "#/recordings");
  await heading(page, "No recordings yet");
  await until(() => match.timeS() > 6);
  await direct("damageShip", { shipId: 2, amount: 1e6, attackerId: 1 });
  await direct("endMatch", { winningTeam: 1 });

  await page.getByRole("link", { name: MARKUP }).click();
  const scrubber = page.getByLabel("Time");
  await heading(page, "Blue wins");
  await page.getByLabel("Speed").selectOption("0.25");
  await scrubber.fill("0");
  await press(page, "Play");
  await until(async () => (await scrubber.inputValue()) > 0.1);
  await press(page, "Pause");
  await scrubber.fill("3.5");
  await until(async () => (await clockOf(page)) === 3);
  assert.match(page.url(), /#\/play\?match=1&at_s=3.5$/);
  await scrubber.click({ position: { x: 1, y: 8 } });
  await page.keyboard.press("ArrowRight");
  await until(() => page.url().endsWith("at_s=5"));
  await scrubber.fill("3.5");
  await page.reload();
  await openHit(page, MARKUP);
  await press(page, "Back to the battle");
  assert.equal(await scrubber.inputValue(), "3.5");
  assert.equal(await page.locator(".roster .sunk").count(), 0);

  await page.getByLabel("Speed").selectOption("16");
  await press(page, "Play");
  await heading(page, "Blue wins");
  assert.deepEqual((await page.locator(".ending bdi").allTextContents()).sort(), [MARKUP, "Bo"]);
  await scrubber.fill("1");
  await page.locator(".ending").waitFor({ state: "hidden" });
  assert.equal(await page.locator("main img").count(), 0);
  await leave();
});

test("the list gains each match that ends, and one of 12.0333 s shows its ending", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const begin = async (name) => {
    const client = await Client.connect(server.url);
    t.after(() => client.close());
    const matchId = await client.createMatch({ kind: v1.MatchKind.STEPPED, name, tickHz: 30 });
    const match = await client.join({ role: v1.Role.DIRECTOR, matchId });
    return (stepTicks, ...kinds) => {
      const directives = kinds.map(([name, value]) => ({ kind: { case: name, value } }));
      return match.order({ case: "direct", value: { directives, stepTicks } });
    };
  };
  const [first, second] = [await begin("First"), await begin("Second")];
  const end = ["endMatch", { winningTeam: 1 }];
  const { page, leave } = await visit(t, server, "#/recordings");
  await second(1, end);
  await page.getByRole("link", { name: "Second" }).waitFor();
  const spawn = (team) => [
    "spawnShip",
    { shipClass: "fletcher", team, pose: { positionM: { x: 300 * team } } },
  ];
  await first(360, spawn(1), spawn(2));
  await first(1, ["damageShip", { shipId: 2, amount: 1e6, attackerId: 1 }], end);
  await page.getByRole("link", { name: "First" }).click();

  const scrubber = page.getByLabel("Time");
  const checkEnding = async () => {
    await heading(page, "Blue wins");
    assert.equal(await page.locator(".roster .sunk").count(), 1);
  };
  await press(page, "Pause");
  await scrubber.fill("1");
  assert.ok(Math.abs((await scrubber.getAttribute("max")) - 361 / 30) < 1e-9);
  await scrubber.press("End");
  await checkEnding();
  await until(() => page.url().endsWith("at_s=12"));
  await page.reload();
  await checkEnding();
  await checkLayout(page);
  await leave();
});
