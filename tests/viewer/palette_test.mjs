import assert from "node:assert/strict";
import { test } from "node:test";

import { bundle } from "./bundle.mjs";

const script = await bundle(`export * from "./page/palette.ts"`);
const { TEAMS, OUTCOMES, thicknessRgb } = (0, eval)(`${script}; parts`);

// Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
const EYES = {
  usual: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  protanopia: [
    [0.152286, 1.052583, -0.204868],
    [0.114503, 0.786281, 0.099216],
    [-0.003882, -0.048116, 1.051998],
  ],
  deuteranopia: [
    [0.367322, 0.860646, -0.227968],
    [0.280085, 0.672501, 0.047413],
    [-0.01182, 0.04294, 0.968881],
  ],
  tritanopia: [
    [1.255528, -0.076749, -0.178779],
    [-0.078411, 0.930809, 0.147602],
    [0.004733, 0.691367, 0.3039],
  ],
};

// Converts linear sRGB to XYZ, relative to sRGB's white.
const XYZ = [
  [0.4339, 0.3762, 0.1899],
  [0.2126, 0.7152, 0.0722],
  [0.0178, 0.1095, 0.8727],
];

const times = (matrix, vector) =>
  matrix.map((row) => row.reduce((sum, factor, i) => sum + factor * vector[i], 0));

function lab(rgb, eye) {
  const linear = rgb.map((level) =>
    level < 11 ? level / 3294.6 : ((level / 255 + 0.055) / 1.055) ** 2.4,
  );
  const seen = times(eye, linear).map((level) => Math.min(Math.max(level, 0), 1));
  const [x, y, z] = times(XYZ, seen).map((share) =>
    share > 0.008856 ? Math.cbrt(share) : 7.787 * share + 16 / 116,
  );
  return [116 * y - 16, 500 * (x - y), 200 * (y - z)];
}

const rgbOf = ({ color }) => color.match(/\w\w/g).map((hex) => parseInt(hex, 16));

for (const [name, eye] of Object.entries(EYES)) {
  test(`with ${name} vision, teams and outcomes are 25 or more apart in CIELAB`, () => {
    for (const table of [TEAMS, [...OUTCOMES.values()]]) {
      for (const [i, a] of table.entries()) {
        for (const b of table.slice(0, i)) {
          const [first, second] = [lab(rgbOf(a), eye), lab(rgbOf(b), eye)];
          const apart = Math.hypot(...first.map((value, axis) => value - second[axis]));
          assert.ok(apart >= 25, `${a.name} and ${b.name}: ${apart}`);
        }
      }
    }
  });

  test(`with ${name} vision, thicker armor is lighter`, () => {
    const lightness = [10, 16, 25, 50, 100, 200, 330, 500].map(
      (mm) => lab(thicknessRgb(mm), eye)[0],
    );
    assert.ok(
      lightness.every((value, i) => i === 0 || value > lightness[i - 1] + 2),
      `${lightness}`,
    );
  });
}
