import assert from "node:assert/strict";
import { test } from "node:test";

import { create } from "@bufbuild/protobuf";

import { bundle } from "./bundle.mjs";

const script = await bundle(
  `export * from "./battle/hit_log.ts"; export * from "./armor/remarks.ts";
  export * from "./scene/wrecks.ts"; export * from "./battle/ribbons.ts";
  export * from "./battle/sinking.ts";
  export { Timeline, v1 } from "@broadside/client";`,
);
const { HitLog, missingDescentShare, remarksOn, remarksText, ribbonsAt, sinkingOf, Timeline, v1 } =
  (0, eval)(`${script}; parts`);

const pointM = { x: 1, y: 2, z: 3 };
const plateHit = (shellId, shipId) => ["plateHit", { shellId, shipId, pointM, shipPointM: pointM }];
const damage = (shellId, shipId, cause = v1.DamageCause.SHELL) => [
  "damageDealt",
  { shellId, shipId, cause, attackerId: 7 },
];

/**
 * Feeds in one group of events a second while the timeline drops its history, and returns the hits.
 */
function hitsOf(...events) {
  const timeline = new Timeline();
  const log = new HitLog(timeline);
  events.forEach((group, timeS) => {
    for (const [name, value] of group) timeline.addEvent({ timeS, kind: { case: name, value } });
    timeline.addSnapshot({ timeS: timeS + 1, ships: [] });
    log.readUntil(Infinity);
    timeline.forgetBefore(timeS);
  });
  return log.entries.map(({ hit }) => hit);
}

const kindsOf = (hit) => hit.events.map(({ kind }) => kind.case);

test("each ship that a shell touches has a hit, with or without a plate, damage or an end", () => {
  const hits = hitsOf(
    [plateHit(1, 2)],
    [plateHit(1, 3), damage(1, 2), damage(1, 3)],
    [damage(2, 2)],
    [plateHit(3, 2)],
  );
  assert.deepEqual(
    hits.map((hit) => [hit.targetId, ...kindsOf(hit)]),
    [
      [2, "plateHit", "damageDealt"],
      [3, "plateHit", "damageDealt"],
      [2, "damageDealt"],
      [2, "plateHit"],
    ],
  );
});

test("a shell that is first seen as it hits has no range and no approach", () => {
  const knots = [0, 1].map((s) => ({
    afterS: s,
    xM: s,
    yM: 0,
    zM: 0,
    vxMps: 1,
    vyMps: 0,
    vzMps: 0,
  }));
  const fired = ["shellFired", { shellId: 1, shipId: 0, seenInFlight: true, fromM: pointM, knots }];
  const [hit] = hitsOf([fired, plateHit(1, 2)]);
  assert.deepEqual([hit.shooterId, hit.rangeM, hit.trace().approach.length()], [0, undefined, 0]);
});

test("a hit by a shell that was never announced has a trace, and no range", () => {
  const [hit] = hitsOf([plateHit(1, 2), damage(1, 2), damage(0, 2, v1.DamageCause.DETONATION)]);
  assert.deepEqual(kindsOf(hit), ["plateHit", "damageDealt", "damageDealt"]);
  assert.deepEqual([hit.shooterId, hit.rangeM], [7, undefined]);
  assert.deepEqual({ ...hit.trace().steps[0].pointM }, pointM);
});

test("a shell that skipped is listed with the skip, and drawn only from the ship", () => {
  const fired = ["shellFired", { shellId: 1, shipId: 7, fromM: pointM, knots: [] }];
  const skip = { shellId: 1, pointM, fallDeg: 4.26, skipVelocityMps: pointM };
  const [hit] = hitsOf([fired], [["waterEntered", skip]], [plateHit(1, 2)]);
  const [first, second] = hit.trace().steps;
  assert.deepEqual(remarksOn(first.event), ["skipped off the sea at 4.3°"]);
  assert.deepEqual([!!first.pointM, !!second.pointM], [false, true]);
});

test("the remarks on a plate give its figures, and a gap of 0 mm is still a gap", () => {
  const textOf = (value) =>
    remarksText(remarksOn({ kind: { case: "plateHit", value: { opening: {}, ...value } } }));
  assert.equal(textOf({}), "");
  assert.equal(
    textOf({ opening: { case: "openingMm", value: 0 } }),
    "It did not fit a gap of 0 mm.",
  );
  assert.equal(
    textOf({ turnDeg: 15.23, losesCap: true, breaksUp: true }),
    "It turned by 15.2°, lost its cap, and broke up.",
  );
});

test("a wreck is lowered only where the server's poses do not lower it", () => {
  const timeline = new Timeline();
  timeline.addEvent({ timeS: 100, kind: { case: "shipSunk", value: { shipId: 1 } } });
  timeline.addSnapshot({ timeS: 110, ships: [] });
  const missingAt = (timeS, sinkingS) =>
    missingDescentShare({ timeline, timeS, settings: { sinkingS } }, { state: { shipId: 1 } });
  assert.deepEqual([missingAt(110, 20), missingAt(120, 20)], [0, 0.75]);
  assert.deepEqual([missingAt(90, 0), missingAt(110, 0), missingAt(120, 0)], [0, 0.25, 1]);
});

test("a sinking is known from its event before the snapshot comes, or from the snapshot alone", () => {
  const snapshot = (timeS, sunk) =>
    create(v1.SnapshotSchema, { timeS, ships: [{ shipId: 1, sunk }] });
  const bo = { shipId: 2, playerName: "Bo" };
  const timeline = new Timeline();
  timeline.addEvent({ timeS: 0, kind: { case: "shipJoined", value: bo } });
  timeline.addSnapshot(snapshot(9.9, false));
  assert.equal(sinkingOf(timeline, 1), undefined);
  timeline.addEvent({ timeS: 10, kind: { case: "shipSunk", value: { shipId: 1, attackerId: 2 } } });
  assert.deepEqual(sinkingOf(timeline, 1), { attacker: bo });

  const joinedLater = new Timeline();
  joinedLater.addSnapshot(snapshot(10, true));
  assert.deepEqual(sinkingOf(joinedLater, 1), {});
});

test("ribbons count a ship's own hits until it has scored none for 6 s", () => {
  const fire = ["compartmentChanged", { shellId: 0, torpedoId: 1, shipId: 2, change: 1 }];
  const torpedo = (torpedoId) => [
    ["torpedoEnded", { torpedoId, reason: v1.EndReason.BURST, hit: { shipId: 2 } }],
    ["damageDealt", { shellId: 0, torpedoId, shipId: 2, attackerId: 7 }],
  ];
  const hits = hitsOf([...torpedo(1), fire], torpedo(2), torpedo(3));
  const entries = hits.map((hit, i) => ({ hit, timeS: [10, 15, 30][i] }));
  const textAt = (shipId, timeS) =>
    [...ribbonsAt(entries, shipId, timeS)].map(([{ name }, count]) => `${name} ${count}`).join();
  assert.deepEqual(
    [9, 10, 20, 22, 30].map((timeS) => textAt(7, timeS)),
    ["", "Torpedo hit 1,Fire 1", "Torpedo hit 2,Fire 1", "", "Torpedo hit 1"],
  );
  assert.equal(textAt(2, 20), "");
});
