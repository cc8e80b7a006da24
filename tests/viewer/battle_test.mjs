import assert from "node:assert/strict";
import { test } from "node:test";

import { Proxy, Server, until } from "../clients/typescript/test_server.mjs";
import { checkLayout, figuresIn, heading, shareOfPixels, visit } from "./browser.mjs";
import { clockOf, CONFIG, FILES, MARKUP, openHit, shootingRange } from "./matches.mjs";

test("a battle is watched, a hit X-rayed, and a lost connection recovered", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const proxy = await Proxy.before(t, server);
  const { page, leave } = await visit(t, proxy);
  await heading(page, "No matches");
  const { hits } = await shootingRange(t, server);

  await page.locator(".roster bdi").first().waitFor();
  assert.deepEqual(await page.locator(".roster bdi").allTextContents(), [MARKUP, "Bo"]);
  assert.ok((await shareOfPixels(page, [170, 195, 222], 65, [0.2, 0.3])) > 0.7, "the sky");
  assert.ok((await shareOfPixels(page, [20, 70, 105], 50, [0.75, 0.85])) > 0.4, "the sea");

  await openHit(page, MARKUP);
  const plates = page.locator(".shot-report .plate");
  assert.equal(await plates.nth(1).locator("b").textContent(), "Belt: through");
  const shown = await figuresIn(plates.nth(1));
  const isShown = (hit) =>
    hit.plate === "belt" &&
    Math.abs(hit.effectiveMm - shown.Effective) < 0.051 &&
    Math.abs(hit.speedOutMps - shown["Speed out"]) < 0.051;
  assert.ok(hits.some(isShown), JSON.stringify(shown));
  await page.getByText(/^Burst, \d+ fragments$/).waitFor();
  await page.locator(".plate-mark span", { hasText: "belt 307 mm, through" }).first().waitFor();
  assert.equal(await page.locator("main img").count(), 0);
  await checkLayout(page);
  await page.keyboard.press("Escape");
  await checkLayout(page);

  proxy.hold();
  proxy.cut();
  await page.getByText("Connection lost").waitFor();
  const lostAtS = await clockOf(page);
  await server.kill();
  await server.launch();
  proxy.release();
  await page.getByText("Connected", { exact: true }).waitFor();
  await until(async () => (await clockOf(page)) > lostAtS + 2);
  await leave();
});

test("the feed stands still under the pointer, and goes on when it leaves", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  await shootingRange(t, server);
  const { page, leave } = await visit(t, server);
  const lines = page.locator(".feed li");
  await lines.first().waitFor();
  await page.locator(".feed ol").hover();
  const [count, sinceS] = [await lines.count(), await clockOf(page)];
  await until(async () => (await clockOf(page)) > sinceS + 2);
  assert.equal(await lines.count(), count);
  await page.mouse.move(1, 1);
  await until(async () => (await lines.count()) > count);
  await leave();
});

test("the scoreboard waits for an X-ray that is open when the match ends", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const { match, direct } = await shootingRange(t, server);
  const { page, leave } = await visit(t, server);
  await openHit(page, MARKUP);
  await direct("endMatch", { winningTeam: 1 });
  await match.ended;
  await page.waitForTimeout(9000);
  const closedAtMs = performance.now();
  await page.keyboard.press("Escape");
  await heading(page, "No matches");
  assert.ok(performance.now() - closedAtMs > 8000, "the scoreboard has its 10 s");
  await leave();
});
