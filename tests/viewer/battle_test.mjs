import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, v1 } from "@broadside/client";

import { Proxy, Server, until } from "../clients/typescript/served.mjs";
import { figuresIn, heading, press, shareOfPixels, visit } from "./browser.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";

// Two ships, abeam of each other at point-blank range, where few shells miss.
const CONFIG = `content_dir = "content"
data_dir = "data"
match = { map = "pond", seats = 2, fog_of_war = false }`;
const FILES = {
  "content/maps/pond.toml": `size_m = [30000, 30000]
spawn = [
  { team = 1, position_m = [-1200, 0, 0], yaw_deg = 45 },
  { team = 2, position_m = [1200, 0, 0], yaw_deg = 0 },
]`,
};

/** A director's match in which a ship with markup for a name takes a shell every second. */
async function shootingRange(t, server) {
  const client = await Client.connect(server.url);
  const hits = [];
  const onEvent = ({ kind }) => kind.case === "plateHit" && hits.push(kind.value);
  const matchId = await client.createMatch({ kind: v1.MatchKind.DIRECTED, name: MARKUP });
  const match = await client.join({ role: v1.Role.DIRECTOR, matchId }, { onEvent });
  const direct = (name, value) =>
    match.order({ case: "direct", value: { directives: [{ kind: { case: name, value } }] } });
  await direct("spawnShip", { shipClass: "iowa", team: 1, name: MARKUP, pose: { yawDeg: 10 } });
  await direct("spawnShip", {
    shipClass: "fletcher",
    team: 2,
    name: "Bo",
    pose: { positionM: { x: -3000 } },
  });
  const fire = () => {
    direct("healShip", { shipId: 1, amount: 1e6 });
    direct("fireShell", {
      shellType: "iowa_ap",
      fromM: { x: -200, y: 2 },
      velocityMps: { x: 600 },
      shipId: 2,
    });
  };
  const timer = setInterval(fire, 1000);
  t.after(() => {
    clearInterval(timer);
    client.close();
  });
  return { match, hits, direct };
}

const clockOf = async (page) => {
  const [minutes, seconds] = (await page.getByRole("timer").textContent()).split(":");
  return 60 * minutes + Number(seconds);
};

async function openHit(page, text) {
  await page.locator(".feed li button", { hasText: text }).first().waitFor();
  await page.locator(".feed ol").hover();
  await page.locator(".feed li button", { hasText: text }).first().click();
  await page.getByRole("dialog").waitFor();
}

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
  const plates = page.locator(".story .plate");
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
  await page.keyboard.press("Escape");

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

test("a captain steers, fires, hits and is sunk", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const other = await Client.connect(server.url, { name: "Bo" });
  t.after(() => other.close());
  const events = [];
  const onEvent = ({ kind }) => events.push(kind);
  const match = await other.join(
    { role: v1.Role.PLAYER, team: 2, shipClass: "yamato" },
    { onEvent },
  );

  const { page, leave } = await visit(t, server);
  await page.getByLabel("Your ship").selectOption("baltimore");
  await press(page, "Take the helm");
  await page.getByText("100% ahead").waitFor();
  await page.getByLabel("This ship").dblclick();
  await page.keyboard.press("s");
  await page.keyboard.down("a");
  await page.getByText("75% ahead, to port").waitFor();
  await page.keyboard.up("a");
  for (let i = 0; i < 3; ++i) await page.keyboard.press("s");
  await page.getByText("Stop", { exact: true }).waitFor();
  await page.keyboard.press("2");

  const mark = await page.locator(".tag .team-mark").boundingBox();
  await page.mouse.move(mark.x, mark.y + 25);
  await page.locator(".reticle.locked").waitFor({ state: "attached" });
  await page.mouse.down();
  const isOwnHit = (kind) => kind.case === "plateHit" && kind.value.shipId === match.joined.shipId;
  const hit = await until(() => events.find(isOwnHit));
  await page.mouse.up();
  const { shipId, shellType } = match.timeline.flight(hit.value.shellId).fired;
  assert.equal(match.timeline.roster.get(shipId).playerName, "Captain");
  const baltimore = match.content.shipClasses.find(({ name }) => name === "baltimore");
  assert.equal(shellType, baltimore.batteries[0].shellTypes[1]);
  await page.locator(".feed li", { hasText: "CaptainhitBo" }).first().waitFor();

  const director = await Client.connect(server.url);
  t.after(() => director.close());
  const directed = await director.join({ role: v1.Role.DIRECTOR, matchId: match.joined.matchId });
  const blow = {
    case: "damageShip",
    value: { shipId, amount: 1e6, attackerId: match.joined.shipId },
  };
  await directed.order({ case: "direct", value: { directives: [{ kind: blow }] } });
  await page.getByText("Sunk by Bo").waitFor();
  await press(page, "New battle");
  await page.locator(".roster bdi", { hasText: /^Bot/ }).waitFor();
  await leave();
});

test("a captain who comes back has the helm as it was left", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const proxy = await Proxy.before(t, server);
  const { page, leave } = await visit(t, proxy, "#/helm?match=99&ship=yamato");
  await page.getByText("100% ahead").waitFor();
  for (let i = 0; i < 4; ++i) await page.keyboard.press("s");
  await page.getByText("Stop", { exact: true }).waitFor();

  const watcher = await Client.connect(server.url);
  t.after(() => watcher.close());
  const { timeline } = await watcher.join({ role: v1.Role.SPECTATOR });
  const { shipId } = [...timeline.roster.values()].find(({ isBot }) => !isBot);
  const throttle = () => timeline.shipAt(shipId, Infinity).state.throttle;
  proxy.hold();
  proxy.cut();
  await until(() => throttle() !== 0);
  proxy.release();
  await until(() => throttle() === 0);
  await leave();
});

test("a recording is listed, played, paused, hurried and scrubbed", async (t) => {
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
