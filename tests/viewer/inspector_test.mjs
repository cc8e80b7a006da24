import assert from "node:assert/strict";
import { test } from "node:test";

import { broadside, Server, until } from "../clients/typescript/served.mjs";
import { figuresIn, press, shareOfPixels, visit } from "./browser.mjs";

const PLATE =
  /^Plate \d+: (.+?), .*\n +angle (.+)°, nominal (.+) mm, effective (.+) mm, penetration (.+) mm, speed (.+) to (.+) m\/s/gm;
const NAMES = ["Angle", "Nominal", "Effective", "Penetration", "Speed in", "Speed out"];

/** Runs the command that the page shows, and holds each of the page's figures to its output. */
async function checkAgainstCommand(page, pattern) {
  const command = await page.locator(".command", { hasText: pattern }).textContent();
  const output = broadside(...command.split(" ").slice(1));
  const printed = [...output.matchAll(PLATE)];
  const plates = await page.locator(".story .plate").all();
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
    "#/armor?ship=iowa&shell=iowa_ap&rules=arcade&range_m=15000&angle_deg=0&aim_m=-16.48,1,0";
  const { page, leave } = await visit(t, await Server.start(t), address);
  assert.match(await checkAgainstCommand(page, /iowa_ap iowa/), /citadel/);

  await page.getByLabel("Angle", { exact: true }).fill("70");
  await page.keyboard.press("Enter");
  assert.match(await checkAgainstCommand(page, /angle-deg=70/), /ricochet/);

  await page.getByLabel("Ship").selectOption("bismarck");
  await page.getByLabel("Rules").selectOption("historical");
  await page.getByLabel("Angle slider").fill("-160");
  await page.getByLabel("upper belt").waitFor();
  await page.mouse.move(512, 312);
  await page.getByRole("tooltip").waitFor();
  const probed = await figuresIn(page.getByRole("tooltip"));
  await page.mouse.click(512, 312);
  await checkAgainstCommand(page, /bismarck --rules historical --range-m 15000 --angle-deg=-160/);
  const first = await figuresIn(page.locator(".story .plate").first());
  assert.equal(probed.Nominal, first.Nominal);
  assert.ok(Math.abs(probed.Effective - first.Effective) <= 0.2);

  const told = await page.locator(".report").textContent();
  await until(() => /ship=bismarck.*angle_deg=-160&aim_m=/.test(page.url()));
  await page.reload();
  await page.locator(".command").waitFor();
  assert.equal(await page.locator(".report").textContent(), told);
  await leave();
});

test("plates are hidden and cut away, and the ship is painted", async (t) => {
  const { page, leave } = await visit(t, await Server.start(t), "#/armor?ship=iowa&angle_deg=0");
  const platePointedAt = async (name) => {
    await page.mouse.move(511, 329);
    await page.mouse.move(512, 329);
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
