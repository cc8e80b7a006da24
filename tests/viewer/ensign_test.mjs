import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./browser.mjs";
import { bundle } from "./bundle.mjs";

// The apparent wind for each ensign. The last but one blows the cloth against its mast.
const WINDS_MPS = [
  [0, 0, 0],
  [0, 0, -4],
  [0, 0, -16],
  [16, 0, 0],
  [0, 0, 12],
  [0, 0, -300],
];

/** Runs in the page, and returns each ensign's particles at ten times after it has settled. */
function fly([script, winds]) {
  const { Cloth, CLOTH, MAST, WebGLRenderer } = (0, eval)(`${script}; parts`);
  const cloth = new Cloth(new WebGLRenderer());
  winds.forEach((wind, i) => cloth.winds[i].set(...wind));
  const moments = winds.map(() => []);
  for (let step = 1; step <= 420; ++step) {
    cloth.advance(1 / 60 + 1e-9);
    if (step > 300 && step % 12 === 0) moments.forEach((seen, i) => seen.push(cloth.read(i)));
  }
  return { moments, CLOTH, MAST };
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

test("an ensign hangs in a calm and streams in a wind, and keeps clear of its mast", async (t) => {
  const script = await bundle(
    `export * from "./scene/cloth.ts"; export { WebGLRenderer } from "three";`,
  );
  const { page, leave } = await visit(t);
  const { moments, CLOTH, MAST } = await page.evaluate(fly, [script, WINDS_MPS]);
  await leave();

  const { columns, cellM } = CLOTH;
  const flyM = cellM * (columns - 1);
  const tips = moments.map((seen) => seen.map((particles) => particles[columns - 1]));
  const mean = (ensign, axis) =>
    tips[ensign].reduce((sum, tip) => sum + tip[axis], 0) / tips[ensign].length;
  assert.ok(mean(0, "y") < -0.8 * flyM, `in a calm its tip is at y = ${mean(0, "y")}`);
  assert.ok(mean(0, "y") < mean(1, "y") && mean(1, "y") < mean(2, "y"), "it lifts with speed");
  assert.ok(mean(2, "z") < -0.85 * flyM, `at 16 m/s its tip is at z = ${mean(2, "z")}`);
  assert.ok(mean(3, "x") > 0.85 * flyM, "it goes with the wind");
  const sway = tips[2].map(({ x }) => x);
  assert.ok(Math.max(...sway) - Math.min(...sway) > 0.3, "it flutters");

  for (const [ensign, seen] of moments.entries()) {
    for (const particles of seen) {
      particles.forEach((particle, i) => {
        const [column, row] = [i % columns, Math.floor(i / columns)];
        const fromHalyardM = distance(particle, { x: 0, y: -cellM * row, z: 0 });
        const place = `ensign ${ensign}, particle ${i}: ${JSON.stringify(particle)}`;
        assert.ok(fromHalyardM <= cellM * column + (column > 0 ? MAST.radiusM : 1e-6), place);
        assert.ok(Math.hypot(particle.x, particle.z - MAST.aheadM) >= MAST.radiusM, place);
        if (column > 0 && ensign < 5)
          assert.ok(distance(particle, particles[i - 1]) < 1.5 * cellM, place);
      });
    }
  }
});
