import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { broadside, Proxy, Server, until } from "../clients/typescript/test_server.mjs";
import { checkLayout, figuresIn, press, shareOfPixels, visit } from "./browser.mjs";

const PLATE = new RegExp(
  "^Plate \\d+: (.+?), .*\n +angle (.+)°, nominal (.+) mm, effective (.+) mm, " +
    "penetration (.+) mm, speed (.+) to (.+) m/s",
  "gm",
);
const NAMES = ["Angle", "Nominal", "Effective", "Penetration", "Speed in", "Speed out"];

const FLEET = new URL("../../armor_meshes/fleet/ships/", import.meta.url);

/** Moves the pointer to so many pixels below the middle of the picture, and returns that spot. */
async function pointAt(page, belowPx) {
  const { x, y, width, height } = await until(() => page.locator("#picture").boundingBox());
  const spot = [x + width / 2, y + height / 2 + belowPx];
  await page.mouse.move(spot[0] - 1, spot[1]);
  await page.mouse.move(...spot);
  return spot;
}

async function drag(page, acrossPx) {
  const [x, y] = await pointAt(page, 100);
  await page.mouse.down();
  await page.mouse.move(x + acrossPx, y + 10);
  await page.mouse.up();
}

/** Runs the command that the page shows, and compares the page's figures with its output. */
async function checkAgainstCommand(page, pattern) {
  const command = await page.locator(".command", { hasText: pattern }).textContent();
  const output = broadside(...command.split(" ").slice(1));
  const printed = [...output.matchAll(PLATE)];
  const plates = await page.locator(".shot-report .plate").all();
  assert.ok(printed.length > 0, output);
  assert.equal(plates.length, printed.length);
  for (const [i, plate] of plates.entries()) {
    const [, name, ...numbers] = printed[i];
    const shown = await figuresIn(plate);
    assert.match(await plate.locator("b").textContent(), new RegExp(`^${name}:`, "i"));
    assert.deepEqual(
      NAMES.map((figure) => shown[figure]),
      numbers.map(Number),
    );
  }
  const damage = await page.locator(".verdict .damage").allTextContents();
  assert.equal(damage[0]?.replace(",", ""), /^Damage: (\d+)/m.exec(output)?.[1]);
  return output;
}

test("a shared shot, and a clicked one, have the figures of `broadside shot`", async (t) => {
  const address =
    "#/armor?ship=Iowa&shell=IOWA_AP&rules=Arcade&range_m=15000&angle_deg=0&aim_m=-16.48,1,0";
  const { page, leave } = await visit(t, await Server.start(t), address);
  assert.match(await checkAgainstCommand(page, /iowa_ap iowa/), /citadel/);

  await page.getByLabel("Angle", { exact: true }).fill("70");
  await page.keyboard.press("Enter");
  assert.match(await checkAgainstCommand(page, /angle-deg=70/), /ricochet/);

  await page.getByLabel("Angle", { exact: true }).fill("0");
  await page.keyboard.press("Enter");
  await page.getByLabel("Rules").selectOption("detailed");
  await page
    .locator(".shot-report .plate", { hasText: /Belt: through \(face-hardened\)/ })
    .locator(".remarks", { hasText: "turned by" })
    .first()
    .waitFor();

  await page.getByLabel("Ship").selectOption("bismarck");
  await page.getByLabel("Rules").selectOption("historical");
  await page.getByLabel("Angle slider").fill("-160");
  await page.getByLabel("upper belt").waitFor();
  const spot = await pointAt(page, 6);
  await page.getByRole("tooltip").waitFor();
  const hovered = await figuresIn(page.getByRole("tooltip"));
  const verdict = await page.locator(".plate-tooltip .outcome").textContent();
  await page.mouse.click(...spot);
  await checkAgainstCommand(page, /bismarck --rules historical --range-m 15000 --angle-deg=-160/);
  const first = await figuresIn(page.locator(".shot-report .plate").first());
  assert.match(
    await page.locator(".shot-report .plate b").first().textContent(),
    new RegExp(`: ${verdict}$`, "i"),
  );
  assert.equal(hovered.Nominal, first.Nominal);
  assert.ok(Math.abs(hovered.Effective - first.Effective) <= 0.2);

  const report = await page.locator(".report").textContent();
  await until(() => /ship=bismarck.*angle_deg=-160&aim_m=/.test(page.url()));
  await page.reload();
  await page.locator(".command").waitFor();
  assert.equal(await page.locator(".report").textContent(), report);
  await leave();
});

test("plates are hidden and cut away, and the ship is painted", async (t) => {
  const { page, leave } = await visit(t, await Server.start(t), "#/armor?ship=iowa&angle_deg=0");
  const platePointedAt = async (name) => {
    await pointAt(page, 19);
    await page.getByRole("tooltip").getByText(name, { exact: true }).waitFor();
  };
  await page.getByLabel("hull", { exact: true }).waitFor();
  await platePointedAt("Hull");
  await page.getByLabel("hull", { exact: true }).uncheck();
  await platePointedAt("Belt");
  await press(page, "Show all");
  await page.getByLabel("Cutaway").selectOption("x");
  await page.getByLabel("Depth of the cut").fill("0.015");
  await platePointedAt("Belt");
  await until(() => page.url().endsWith("cut=x,0.015"));
  await page.getByLabel("Cutaway").selectOption("");

  const citadelShare = () => shareOfPixels(page, [205, 68, 15], 30);
  const paintedAs = async (pattern) => {
    await page.getByText("Of the shells that hit").waitFor();
    await page.locator(".outcomes li", { hasText: pattern }).waitFor();
  };
  assert.equal(await citadelShare(), 0);
  await press(page, "Paint from this side");
  await paintedAs(/Citadel[1-9]/);
  assert.ok((await citadelShare()) > 0.003);
  await page.getByText("Not facing the gun").waitFor();
  await checkLayout(page);
  await page.getByLabel("Shell").selectOption("fletcher_ap");
  await paintedAs(/Citadel0%/);
  await leave();
});

test("an address that asks for the impossible says so, and the form still works", async (t) => {
  const address = "#/armor?ship=iowa&shell=fletcher_ap&range_m=40000&aim_m=0,1,0&cut=q&angle_deg=x";
  const { page, leave } = await visit(t, await Server.start(t), address);
  await page.getByText("Out of range.").waitFor();
  await page.evaluate(() => (location.hash = "#/armor?ship=%3Cb%3Eraft"));
  await page.getByText("Unknown ship class.").waitFor();
  await page.getByLabel("Ship").selectOption("fletcher");
  await page.getByLabel("funnel").waitFor();
  await leave();
});

test("the form, the card and the shot have one angle, and the address has the camera", async (t) => {
  const { page, leave } = await visit(t, await Server.start(t), "#/armor?ship=iowa&angle_deg=0");
  const angleBox = page.getByLabel("Angle", { exact: true });
  const card = page.getByRole("tooltip");
  await page.getByLabel("hull", { exact: true }).waitFor();
  await drag(page, 40);
  const angleDeg = await angleBox.inputValue();
  assert.notEqual(angleDeg, "0");
  const spot = await pointAt(page, 6);
  await card.getByText(`from ${angleDeg}°`).waitFor();

  const { Penetration } = await figuresIn(card);
  await page.getByLabel("Shell").selectOption("baltimore_ap");
  await until(async () => (await figuresIn(card)).Penetration < Penetration);
  for (const [rangeM, shown] of [
    ["90000", "Out of range."],
    ["9000", `from ${angleDeg}°`],
  ]) {
    await page.getByLabel("Range", { exact: true }).fill(rangeM);
    await page.keyboard.press("Enter");
    await card.getByText(shown).waitFor();
  }

  await page.mouse.click(...spot);
  await press(page, "Close up");
  await drag(page, -25);
  await pointAt(page, 0);
  await card.getByText(`from ${angleDeg}°`).waitFor();
  assert.equal(await angleBox.inputValue(), angleDeg);

  // Where a plate's mark is drawn depends on all of the camera's pose.
  const markSpot = () =>
    page.locator(".plate-mark:last-child").evaluate((mark) => mark.style.translate);
  const shared = await until(markSpot);
  // The address is updated with a delay. Once this last change is in it, so is the camera.
  await page.getByLabel("hull", { exact: true }).uncheck();
  await until(() => page.url().endsWith("hide=hull"));
  await page.reload();
  const [a, b] = [shared, await until(markSpot)].map((text) => text.split(" ").map(parseFloat));
  assert.ok(Math.hypot(a[0] - b[0], a[1] - b[1]) < 1, `${a} and ${b}`);
  await leave();
});

test("a ship that is edited is loaded again, after a restart and after SIGHUP", async (t) => {
  const shipWith = (hullMm) =>
    readFileSync(new URL("fletcher.toml", FLEET), "utf8").replace(
      /^hull = .*/m,
      `hull = ${hullMm}`,
    );
  const server = await Server.start(t, "content_dir = 'content'", {
    "content/ships/fletcher.toml": shipWith(21),
    "content/ships/fletcher.obj": readFileSync(new URL("fletcher.obj", FLEET)),
  });
  const edit = (hullMm) =>
    writeFileSync(join(server.folder, "content/ships/fletcher.toml"), shipWith(hullMm));
  const proxy = await Proxy.before(t, server);
  const { page, leave } = await visit(t, proxy, "#/armor?ship=fletcher&range_m=5000&aim_m=-6,1,0");
  const listed = (hullMm) => page.locator(".plates li", { hasText: new RegExp(`^hull${hullMm}$`) });
  const checkHull = async (hullMm) => {
    await listed(hullMm).waitFor();
    assert.equal(
      await until(
        async () => (await figuresIn(page.locator(".shot-report .plate").first())).Nominal,
      ),
      hullMm,
    );
  };
  await checkHull(21);

  proxy.hold();
  await server.kill();
  edit(33);
  await server.launch();
  proxy.release();
  await checkHull(33);

  edit(44);
  server.process.kill("SIGHUP");
  await checkHull(44);
  await leave();
});
