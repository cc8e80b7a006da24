import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, v1 } from "@broadside/client";

import { Server, until } from "../clients/typescript/test_server.mjs";
import { checkLayout, figuresIn, heading, press, visit } from "./browser.mjs";
import { MARKUP, openHit } from "./matches.mjs";

const CONFIG = `content_dir = "content"
data_dir = "data"
match = { map = "pond", seats = 2, constants = { capture_s = 3, detonation_chance = 0 } }`;

// Two ships abeam of each other. The zone holds only the first.
const FILES = {
  "content/maps/pond.toml": `size_m = [12000, 12000]
spawn = [
  { team = 1, position_m = [-250, 0, 0], yaw_deg = 0 },
  { team = 2, position_m = [250, 0, 0], yaw_deg = 0 },
]
zone = [{ name = "A", position_m = [-1500, 0, 0], radius_m = 1500 }]`,
};

test("a player launches torpedoes, lays smoke and takes a zone, and it is recorded", async (t) => {
  const server = await Server.start(t, CONFIG, FILES);
  const [director, other] = [await Client.connect(server.url), await Client.connect(server.url)];
  t.after(() => [director, other].forEach((client) => client.close()));
  const matchId = await director.createMatch({ mode: "domination", holdStart: true });
  const match = await director.join({ role: v1.Role.DIRECTOR, matchId }, { keepS: Infinity });
  const direct = async (...kinds) => {
    const directives = kinds.map(([name, value]) => ({ kind: { case: name, value } }));
    const { results } = await match.order({ case: "direct", value: { directives } });
    for (const { refusal } of results) assert.equal(refusal, v1.Refusal.UNSPECIFIED);
  };
  const enemy = await other.join({ role: v1.Role.PLAYER, matchId, team: 2, shipClass: "yamato" });
  await enemy.order({ case: "setSecondaries", value: { holdFire: true } });

  const { page, leave } = await visit(t, server, `#/helm?ship=fletcher&match=${matchId}`);
  const sign = (text) => page.getByLabel("Condition").getByText(text).waitFor();
  const zone = (name) => page.getByRole("img", { name, exact: true }).waitFor();
  await page.getByText("Waiting for the start").waitFor();
  for (let i = 0; i < 4; ++i) await page.keyboard.press("s");
  await page.getByText("Stop", { exact: true }).waitFor();
  await direct(["startMatch", { countdownS: 3000 }]);
  await page.getByText(/^The battle starts in \d+$/).waitFor();
  await zone("Zone A: neutral");
  assert.deepEqual(await page.locator(".points").allTextContents(), ["300", "300"]);

  // Ships stand still until the start, so the aim does not depend on how long it takes.
  await page.keyboard.press("3");
  const mark = await page.locator(".tag .team-mark").boundingBox();
  await until(async () => {
    mark.y += 8;
    await page.mouse.move(mark.x, mark.y);
    return page.locator(".reticle.locked").count();
  });
  await until(async () => (await page.locator(".chip.ready").count()) === 2);
  await page.mouse.down();
  await page.getByText("The battle has not started.").waitFor();
  // Ribbons fade, so the page itself watches for one.
  const ribbon = page.waitForFunction(() =>
    document.querySelector(".ribbons").textContent.includes("Torpedo hit"),
  );
  await direct(["startMatch", {}]);
  await direct(["setValue", { key: "wave", value: MARKUP, audience: v1.ValueAudience.EVERYONE }]);
  await page.getByLabel("Values").getByText(MARKUP).waitFor();
  await sign("Detected");
  await ribbon;
  await page.mouse.up();
  const launches = match.timeline
    .eventsBetween(0, Infinity)
    .filter(({ kind }) => kind.case === "torpedoSeen");
  assert.equal(launches.length, 5, "one press empties one mount");

  await page.keyboard.press("t");
  await page.getByRole("button", { name: "Smoke ×2" }).waitFor();
  await sign(/Smoke \d+ s/);
  await until(() => match.timeline.smokeAt(match.timeS()).length > 0);
  await zone("Zone A: held by Blue");
  await checkLayout(page);

  const { seatId, shipId } = [...match.players.values()].find(({ team }) => team === 1);
  const heldAtS = match.timeS();
  await direct(
    ["damageShip", { shipId, amount: 1e6 }],
    ["respawnSeat", { seatId, shipClass: "iowa" }],
  );
  await press(page, "P · Secondaries");
  await sign("Secondaries silent");
  await direct(["endMatch", { winningTeam: 1 }]);
  await page.locator(".ending th", { hasText: "Captured" }).waitFor();

  await page.goto(page.url().replace(/#.*/, `#/play?match=${matchId}&at_s=${heldAtS}`));
  await page.getByLabel("Speed").waitFor();
  await zone("Zone A: held by Blue");
  await openHit(page, "Torpedo hit");
  const shown = await figuresIn(page.getByRole("dialog"));
  const shares = match.timeline
    .eventsBetween(0, Infinity)
    .flatMap(({ kind }) => (kind.case === "torpedoEnded" && kind.value.hit) || [])
    .map(({ damageShare }) => Math.round(100 * damageShare));
  assert.ok(shares.includes(shown["Damage share"]), `${shares}`);
  await press(page, "Back to the battle");
  await page.getByLabel("Time").fill("0.5");
  await zone("Zone A: neutral");
  await page.getByLabel("Values").waitFor({ state: "hidden" });

  await page.goto(page.url().replace(/#.*/, "#/"));
  await heading(page, "No matches");
  await page.getByLabel("Mode").selectOption("domination");
  await press(page, "Take the helm");
  await until(async () => (await director.listMatches())[0]?.mode === "domination");
  await leave();
});
