import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, interceptPointM, Timeline, v1 } from "@broadside/client";

import { Server, until } from "./test_server.mjs";

async function connect(t, server) {
  const client = await Client.connect(server.url);
  t.after(() => client.close());
  return client;
}

function direct(match, stepTicks, ...kinds) {
  const directives = kinds.map(([name, value]) => ({ kind: { case: name, value } }));
  return match.order({ case: "direct", value: { directives, stepTicks } });
}

test("a torpedo aimed at the intercept point hits a moving ship where it is drawn", async (t) => {
  const client = await connect(t, await Server.start(t));
  const matchId = await client.createMatch({ kind: v1.MatchKind.STEPPED, mapName: "open_sea" });
  const match = await client.join({ role: v1.Role.DIRECTOR, matchId });
  const { name, torpedo: type } = match.content.shellTypes.find(({ torpedo }) => torpedo);
  const [fromM, positionM, velocityMps] = [
    { x: 0, y: 0, z: 0 },
    { x: 1500, y: 0, z: 0 },
    { x: 0, y: 0, z: 15 },
  ];
  const aimM = interceptPointM(fromM, type.speedMps, positionM, velocityMps);
  const yawDeg = (Math.atan2(aimM.x, aimM.z) * 180) / Math.PI;
  const { results } = await direct(
    match,
    900,
    ["spawnShip", { shipClass: "fletcher", pose: { positionM, velocityMps } }],
    ["launchTorpedo", { shellType: name, fromM, yawDeg }],
    ["laySmoke", { centerM: fromM, radiusM: 300, durationS: 10 }],
  );
  const { timeline } = match;
  await until(() => timeline.endS >= 30);
  const torpedo = timeline.torpedo(results[1].id);
  assert.equal(torpedo.ended.hit.shipId, results[0].id);
  const [drawnM, endM] = [torpedo.positionAtM(Infinity), torpedo.ended.pointM];
  assert.ok(Math.hypot(drawnM.x - endM.x, drawnM.z - endM.z) < 0.1);
  assert.deepEqual([timeline.torpedoesAt(5), timeline.torpedoesAt(30)], [[torpedo], []]);
  assert.deepEqual([timeline.smokeAt(5).length, timeline.smokeAt(11).length], [1, 0]);
  assert.equal(interceptPointM(fromM, 10, positionM, velocityMps), undefined);
});

test("a player follows a respawn, and a director knows the players", async (t) => {
  const server = await Server.start(t);
  const [director, player] = [await connect(t, server), await connect(t, server)];
  const matchId = await director.createMatch({ mode: "domination", holdStart: true });
  const directed = await director.join({ role: v1.Role.DIRECTOR, matchId });
  const match = await player.join({ role: v1.Role.PLAYER, matchId });
  const { seatId } = match.joined;
  const { phase, points, zones } = await until(() => {
    const game = match.timeline.gameAt(Infinity);
    return game.zones.length > 0 && game;
  });
  assert.deepEqual([phase, points.get(2), zones.length], [v1.Phase.WAITING, 300, 3]);

  const { results } = await direct(directed, 0, ["respawnSeat", { seatId }]);
  await until(() => match.shipId === results[0].id);
  await until(() => directed.players.get(seatId)?.shipId === results[0].id);
  assert.equal(directed.shipId, 0);
});

test("the state of the game is known for any time, and outlasts forgotten events", () => {
  const timeline = new Timeline();
  const add = (timeS, name, value) => timeline.addEvent({ timeS, kind: { case: name, value } });
  add(1, "phaseChanged", { phase: v1.Phase.COUNTDOWN, untilS: 4 });
  add(2, "valueChanged", { key: "kept", value: "a" });
  add(2, "valueChanged", { key: "deleted", value: "b" });
  add(4, "matchStarted", { untilS: 604 });
  add(5, "zoneChanged", { zone: 0, progress: 0.25, progressPerS: 0.125 });
  add(6, "valueChanged", { key: "deleted", value: "" });
  const summary = (timeS) => {
    const { phase, untilS, zones, values } = timeline.gameAt(timeS);
    return [phase, untilS, zones[0]?.progress, [...values.keys()]];
  };
  assert.deepEqual(summary(3), [v1.Phase.COUNTDOWN, 4, undefined, ["kept", "deleted"]]);
  timeline.forgetBefore(7);
  assert.deepEqual(summary(7), [v1.Phase.BATTLE, 604, 0.5, ["kept"]]);
  assert.deepEqual(summary(70), [v1.Phase.BATTLE, 604, 1, ["kept"]]);
});
