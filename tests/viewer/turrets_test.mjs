import assert from "node:assert/strict";
import { test } from "node:test";

import { bundle } from "./bundle.mjs";

const script = await bundle(
  `export * from "./battle/turret_status.ts"; export { Vector3 } from "three";
  export { v1 } from "@broadside/client";`,
);
const { turretStatus, Vector3, v1 } = (0, eval)(`${script}; parts`);

const TURRET = {
  restDeg: 180,
  arcFromDeg: 20,
  arcToDeg: 340,
  elevationMinDeg: -5,
  elevationMaxDeg: 45,
  blindSectors: [{ fromDeg: 320, toDeg: 340, clearElevationDeg: 12 }],
};

/** The status for an aim on a bearing from the bow of a ship that heads along +X. */
function statusAt(bearingDeg, elevationDeg, { offDeg = 0, rollDeg = 0, refusal } = {}) {
  const along = (upDeg) =>
    new Vector3().setFromSphericalCoords(
      5000,
      ((90 - upDeg) * Math.PI) / 180,
      ((90 + bearingDeg) * Math.PI) / 180,
    );
  const ship = {
    positionM: new Vector3(),
    yawDeg: 90,
    pitchDeg: 0,
    rollDeg,
    turretTurnDeg: [bearingDeg - 180 + offDeg],
    state: { loadedInMs: [0] },
  };
  return turretStatus(TURRET, 0, ship, {
    pointM: along(0),
    velocityMps: along(elevationDeg),
    refusal,
  });
}

test("a turret's gauge says why it would hold its fire", () => {
  assert.equal(statusAt(90, 10), "ready");
  assert.equal(statusAt(90, 10, { offDeg: -9 }), "off aim");
  assert.equal(statusAt(5, 10), "off arc");
  assert.equal(statusAt(-30, 10), "blocked");
  assert.equal(statusAt(-30, 14), "ready");
  assert.equal(statusAt(90, 46), "too high");
  assert.equal(statusAt(90, 1, { rollDeg: 8 }), "too low");
  assert.equal(statusAt(90, 1, { refusal: v1.Refusal.TOO_CLOSE }), "too close");
});
