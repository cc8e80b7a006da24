import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, v1 } from "@broadside/client";

import { Proxy, Server, until } from "../clients/typescript/test_server.mjs";
import { checkLayout, heading, press, visit } from "./browser.mjs";
import { CONFIG, FILES, openHit } from "./matches.mjs";

test("a player steers, fires, hits and is sunk", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const other = await Client.connect(server.url, { name: "Bo" });
  t.after(() => other.close());
  const events = [];
  const onEvent = ({ kind }) => events.push(kind);
  const match = await other.join(
    { role: v1.Role.PLAYER, team: 2, shipClass: "yamato" },
    { onEvent },
  );
  await match.order({ case: "setSecondaries", value: { holdFire: true } });

  const { page, leave } = await visit(t, server);
  await page.getByLabel("Your ship").selectOption("baltimore");
  await page.getByLabel("Your name").click();
  await page.keyboard.type("Cy");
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
  await page.keyboard.press("x");
  await page.getByText("Secondaries on Bo").waitFor();
  await page.locator(".chip.ready").first().waitFor();
  await page.mouse.down();
  const { batteries } = match.content.shipClasses.find(({ name }) => name === "baltimore");
  const isOwnHit = (kind) =>
    kind.case === "plateHit" &&
    batteries[0].shellTypes.includes(match.timeline.flight(kind.value.shellId)?.fired.shellType);
  const hit = await until(() => events.find(isOwnHit));
  await page.mouse.up();
  const { shipId, shellType } = match.timeline.flight(hit.value.shellId).fired;
  assert.equal(match.timeline.roster.get(shipId).playerName, "Cy");
  assert.equal(shellType, batteries[0].shellTypes[1]);
  await page.locator(".feed li", { hasText: "CyhitBo" }).first().waitFor();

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

test("a player who reconnects has the same throttle", async (t) => {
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

test("a reload, another screen and Back from an X-ray all keep the same ship", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const { page, leave } = await visit(t, server, "#/helm?ship=Iowa&name=Ada");
  await page.getByText("100% ahead").waitFor();
  await page.keyboard.press("s");
  assert.equal(await page.locator(".limit").textContent(), " / 20:00");
  assert.ok(await page.getByRole("button", { name: "Repair" }).isDisabled());
  await checkLayout(page);

  const director = await Client.connect(server.url);
  t.after(() => director.close());
  const match = await director.join({ role: v1.Role.DIRECTOR });
  const direct = (name, value) =>
    match.order({ case: "direct", value: { directives: [{ kind: { case: name, value } }] } });
  const humans = () => [...match.timeline.roster.values()].filter(({ isBot }) => !isBot);
  const [{ shipId, playerName, shipClass }] = humans();
  assert.deepEqual([playerName, shipClass], ["Ada", "iowa"]);
  const bot = match.timeline.rosterAt(match.timeS()).find(({ isBot }) => isBot);
  await direct("tuneShip", { shipId: bot.shipId, reload: { case: "reloadScale", value: 100 } });
  await direct("damageShip", { shipId, amount: 1234 });
  const ship = () => match.timeline.shipAt(shipId, Infinity);
  const checkSameShip = async () => {
    await page.getByText("75% ahead", { exact: true }).waitFor();
    const hitPoints = () => `${Math.round(ship().state.hitPoints).toLocaleString("en-US")} HP`;
    await until(async () => (await page.locator(".gauges").textContent()).includes(hitPoints()));
    assert.equal(humans().length, 1);
    assert.equal((await director.listMatches()).length, 1);
  };

  await page.reload();
  await checkSameShip();
  await page.getByRole("link", { name: "Recordings" }).click();
  await heading(page, "No recordings yet");
  await page.getByRole("link", { name: "Battle" }).click();
  await checkSameShip();

  const { x, z } = ship().positionM;
  const fromM = { x, y: 300, z: z + 1 };
  await direct("fireShell", { shellType: "fletcher_ap", fromM, velocityMps: { y: -800 } });
  await openHit(page, "Unknown");
  await page.goBack();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await checkSameShip();

  await direct("endMatch", { winningTeam: 1 });
  await press(page, "New battle");
  await until(() => page.url().endsWith("#/helm?ship=iowa&name=Ada&match=2"));
  await leave();
});
