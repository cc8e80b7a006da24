import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

import {
  arcPositionM,
  Client,
  listRecordings,
  loadArmor,
  loadLand,
  playRecording,
  shipFromWorld,
  Timeline,
  v1,
  worldFromShip,
} from "@broadside/client";

import { Proxy, Server, until } from "./test_server.mjs";

const { PLAYER, SPECTATOR, DIRECTOR } = v1.Role;

async function connect(t, url, options) {
  const client = await Client.connect(url, options);
  t.after(() => client.close());
  return client;
}

async function direct(t, server, wish = {}) {
  const client = await connect(t, server.url);
  const matchId = await client.createMatch({
    kind: v1.MatchKind.STEPPED,
    mapName: "open_sea",
    ...wish,
  });
  const match = await client.join({ role: DIRECTOR, matchId });
  const step = async (stepTicks, ...kinds) => {
    const directives = kinds.map((kind) => ({ kind }));
    const result = await match.order({ case: "direct", value: { directives, stepTicks } });
    await until(
      () => match.timeline.endS * match.joined.settings.tickHz > result.tick + stepTicks - 0.5,
    );
    return result.results.map(({ id }) => id);
  };
  return { client, match, step };
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, a.z - b.z);

test("a cache gives the same content, and a damaged entry is fetched again", async (t) => {
  const server = await Server.start(t);
  const { content, contentHash } = (await connect(t, server.url)).welcome;
  const contentCache = new Map([[contentHash, Uint8Array.of(10, 99)]]);
  const stored = [];
  for (let time = 0; time < 2; time++) {
    const client = await connect(t, server.url, { contentCache });
    assert.deepEqual(client.content, content);
    await client.join({ role: PLAYER });
    stored.push(contentCache.get(contentHash));
  }
  assert.equal(stored[1], stored[0]);
});

test("of the aims given while away, only the newest is sent", async (t) => {
  const proxy = await Proxy.before(t, await Server.start(t));
  let state;
  const client = await connect(t, proxy.url, { onStatus: (status) => (state = status.state) });
  const match = await client.join({ role: PLAYER });
  proxy.hold();
  proxy.cut();
  await until(() => state === "away");
  const aim = (_, x) => match.order({ case: "aim", value: { aimPointM: { x, y: 0, z: 0 } } });
  const results = Array.from({ length: 2000 }, aim);
  proxy.release();
  const answered = (await Promise.all(results)).filter(Boolean);
  assert.deepEqual(
    answered.map(({ orderId, refusal }) => [orderId, refusal]),
    [[2000, 0]],
  );
});

test("a led shot hits a moving ship where its arc and the interpolated ship say", async (t) => {
  const { client, match, step } = await direct(t, await Server.start(t));
  const pose = {
    positionM: { x: 9000 },
    yawDeg: 20,
    rollDeg: 3,
    pitchDeg: 1,
    velocityMps: { z: 12 },
  };
  const fromM = { y: 10 };
  const query = {
    shellType: "iowa_ap",
    fromM,
    targetM: { x: 9000, y: 3 },
    targetVelocityMps: { z: 12 },
  };
  const { velocityMps, flightS } = await client.ask("aim", query);
  const [shipId, shellId] = await step(
    1,
    { case: "spawnShip", value: { shipClass: "yamato", team: 2, pose } },
    { case: "fireShell", value: { shellType: "iowa_ap", fromM, velocityMps } },
  );
  await step(Math.ceil((flightS + 1) * match.joined.settings.tickHz));

  const flight = match.timeline.flight(shellId);
  const [{ timeS, kind }] = flight.events;
  assert.equal(kind.case, "plateHit");
  assert.ok(distance(arcPositionM(flight.fired, timeS - flight.firedS), kind.value.pointM) < 1);
  const ship = match.timeline.shipAt(shipId, timeS);
  assert.ok(distance(worldFromShip(ship, kind.value.shipPointM), kind.value.pointM) < 0.01);
  assert.ok(distance(shipFromWorld(ship, kind.value.pointM), kind.value.shipPointM) < 0.01);
  assert.deepEqual(match.timeline.flightsAt(timeS / 2), [flight]);
  assert.deepEqual(match.timeline.flightsAt(flight.endS), []);
});

test("angles are interpolated the short way round, and the roster follows the time", () => {
  const timeline = new Timeline();
  const ship = (yawDeg, xM) => ({
    shipId: 1,
    xM,
    yM: 0,
    zM: 0,
    yawDeg,
    pitchDeg: 0,
    rollDeg: 0,
    turretTurnDdeg: [10 * yawDeg],
  });
  timeline.addSnapshot({ timeS: 1, ships: [ship(170, 0)] });
  timeline.addSnapshot({ timeS: 2, ships: [ship(-170, 8)] });
  const [{ yawDeg, turretTurnDeg, positionM }] = timeline.shipsAt(1.25);
  assert.deepEqual([yawDeg, turretTurnDeg, positionM.x], [175, [175], 2]);

  timeline.addEvent({ timeS: 3, kind: { case: "shipJoined", value: { shipId: 2 } } });
  timeline.addEvent({ timeS: 5, kind: { case: "shipRemoved", value: { shipId: 2 } } });
  assert.deepEqual(
    [2, 4, 6].map((timeS) => timeline.rosterAt(timeS).length),
    [0, 1, 0],
  );
});

test("across drops and a killed server, a client receives just what was recorded", async (t) => {
  const server = await Server.start(t, "data_dir = 'data'");
  const proxy = await Proxy.before(t, server);
  const states = [];
  const client = await connect(t, proxy.url, {
    silenceS: 1.5,
    compact: false,
    onStatus: ({ state }) => states.push(state),
  });
  const matchId = await client.createMatch({
    bots: v1.Choice.YES,
    fogOfWar: v1.Choice.NO,
    seats: 8,
    durationS: 14,
  });
  const heard = [];
  const match = await client.join(
    { role: PLAYER, matchId },
    { onEvent: (event) => heard.push(event) },
  );
  const joinedS = match.timeline.endS;

  const restart = async () => {
    await server.kill();
    await server.launch();
  };
  for (const trouble of [() => proxy.cut(), () => proxy.mute(), restart]) {
    const before = states.length;
    await trouble();
    await until(() => states.length > before);
    const steered = match.order({ case: "steer", value: { throttle: 1 } });
    assert.equal((await steered).refusal, v1.Refusal.UNSPECIFIED);
    assert.equal(states.at(-1), "present");
  }
  // The estimated clock converges on the time of the latest snapshot.
  await until(() => Math.abs(match.timeS() - match.timeline.endS) < 0.2);
  assert.equal((await match.ended).reason, v1.MatchEndReason.TIME);
  assert.equal(match.lostEvents, 0);

  await until(async () => (await listRecordings(client).next()).value.recordings.length === 1);
  const recorded = [];
  for await (const page of playRecording(client, matchId)) recorded.push(...page.events);
  const later = (events) => events.filter(({ timeS }) => timeS > joinedS);
  assert.ok(later(heard).length > 20);
  assert.deepEqual(later(heard), later(recorded));
});

test("queries wait for their turn, and meshes come whole", async (t) => {
  const client = await connect(t, (await Server.start(t)).url);
  const count = 2 * client.welcome.limits.queriesPerSMax;
  const asked = Array.from({ length: count }, (_, i) =>
    client.ask("aim", { shellType: "iowa_ap", fromM: {}, targetM: { x: 1000 + 100 * i } }),
  );
  const elevations = (await Promise.all(asked)).map(({ elevationDeg }) => elevationDeg);
  assert.ok(elevations.every((degrees, i) => i === 0 || degrees > elevations[i - 1]));

  const { cornersM, trianglePlates, plates } = await loadArmor(client, "yamato");
  const yamato = client.content.shipClasses.find(({ name }) => name === "yamato");
  assert.equal(cornersM.length, 9 * trianglePlates.length);
  assert.equal(Math.max(...trianglePlates), plates.length - 1);
  assert.equal(Math.max(...cornersM), Math.fround(yamato.shipMaxM.z));
  assert.ok((await loadLand(client, "archipelago")).some((m, i) => i % 3 === 1 && m > 50));
});

test("a refusal costs one request, and a bad token the connection", async (t) => {
  const server = await Server.start(t, "access.secret_file = 'secret'", { secret: "s".repeat(64) });
  await assert.rejects(Client.connect(server.url, { token: "a.b.c" }), {
    name: "ConnectionLost",
    reason: v1.CloseReason.BAD_TOKEN,
  });
  const client = await connect(t, server.url, { token: async () => server.token("ada") });
  await assert.rejects(loadArmor(client, "raft"), { refusal: v1.Refusal.UNKNOWN_SHIP_CLASS });
  await assert.rejects(client.join({ role: SPECTATOR, matchId: 9 }), { name: "Refused" });
  assert.equal((await client.join({ role: PLAYER })).joined.seatId, 1);
  client.close();
  await assert.rejects(client.listMatches(), { name: "ConnectionLost" });
});

test("a client gives up on a server that stays away", async (t) => {
  const server = await Server.start(t);
  const client = await connect(t, server.url, { giveUpS: 0.3 });
  const match = await client.join({ role: PLAYER });
  await server.kill();
  assert.equal(await match.ended, undefined);
  await assert.rejects(Client.connect(server.url), /no server answered/);
});

test("a new client returns to its seat with the resume key, and not without it", async (t) => {
  const server = await Server.start(t);
  const first = await connect(t, server.url);
  const { matchId, shipId } = (await first.join({ role: PLAYER })).joined;
  first.close();
  const stranger = await connect(t, server.url);
  await assert.rejects(stranger.rejoin(matchId), { refusal: v1.Refusal.NO_SHIP });
  const second = await connect(t, server.url, { resumeKey: first.welcome.resumeKey });
  const match = await second.rejoin(matchId);
  assert.equal(match.joined.shipId, shipId);
  assert.ok(match.timeline.roster.has(shipId));
});

test("a shell that skips off the sea is drawn to where it next comes down", async (t) => {
  const client = await connect(t, (await Server.start(t)).url);
  const matchId = await client.createMatch({
    kind: v1.MatchKind.STEPPED,
    mapName: "open_sea",
    rules: "detailed",
  });
  const match = await client.join({ role: v1.Role.DIRECTOR, matchId });
  const value = { shellType: "iowa_ap", fromM: { y: 10 }, velocityMps: { x: 760, y: 40 } };
  const directives = [{ kind: { case: "fireShell", value } }];
  const result = await match.order({ case: "direct", value: { directives, stepTicks: 900 } });
  assert.equal(result.refusal, 0);
  const flight = await until(() => match.timeline.flight(1)?.events[1] && match.timeline.flight(1));
  const [skip, next] = flight.events;
  const [fromM, toM] = [skip.kind.value.pointM, next.kind.value.pointM];
  const drawnM = flight.positionAtM(next.timeS - 1e-6);
  assert.ok(toM.x - fromM.x > 1000);
  assert.ok(
    Math.hypot(drawnM.x - toM.x, drawnM.y) < 0.02 * (toM.x - fromM.x),
    `${drawnM.x} ${toM.x}`,
  );
  assert.ok(flight.positionAtM((skip.timeS + next.timeS) / 2).y > 20);
});

test("a recording keeps its ships and land after the server's content has changed", async (t) => {
  const stored = new URL("../../compatibility/1.0/data/", import.meta.url);
  const files = ["content", "replays", "results"].flatMap((folder) =>
    readdirSync(new URL(folder, stored)).map((name) => [
      `data/${folder}/${name}`,
      readFileSync(new URL(`${folder}/${name}`, stored)),
    ]),
  );
  const server = await Server.start(t, 'data_dir = "data"', Object.fromEntries(files));
  const client = await connect(t, server.url);
  await assert.rejects(loadLand(client, "sound"), { refusal: v1.Refusal.UNKNOWN_MAP });
  assert.ok((await loadLand(client, "sound", 1)).length > 0);
  assert.ok((await loadArmor(client, "monitor", 1)).plates.length > 0);
});
