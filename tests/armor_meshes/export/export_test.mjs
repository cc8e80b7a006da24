// What `broadside export` writes, as three.js reads it and as Broadside loads it again.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { Box3, Triangle, Vector3 } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

const directory = mkdtempSync(join(tmpdir(), "export-"));
process.on("exit", () => rmSync(directory, { recursive: true }));

const write = (name, text) => writeFileSync(join(directory, name), text);
const call = (...words) =>
  spawnSync(process.env.BROADSIDE_PROGRAM, words, { cwd: directory, encoding: "utf8" });

function printed(...words) {
  const { status, stdout, stderr } = call(...words);
  assert.equal(status, 0, stdout + stderr);
  return stdout;
}

const check = (subject) => JSON.parse(printed("check", subject, "--json"));

async function exported(subject, ...options) {
  printed("export", subject, "out.glb", ...options);
  const bytes = new Uint8Array(readFileSync(join(directory, "out.glb")));
  return (await new GLTFLoader().parseAsync(bytes.buffer, "")).scene;
}

function nodesWith(key, root) {
  const found = [];
  root.traverse((node) => key in node.userData && found.push(node));
  return found;
}

/** Each has its corners in the scene's frame, and its material and stored normal. */
function facesOf(root) {
  const faces = [];
  root.updateWorldMatrix(true, true);
  root.traverse(({ geometry, material, matrixWorld }) => {
    for (let first = 0; first < (geometry?.index.count ?? 0); first += 3) {
      const at = (name, corner) =>
        new Vector3().fromBufferAttribute(
          geometry.attributes[name],
          geometry.index.getX(first + corner),
        );
      const corners = [0, 1, 2].map((corner) => at("position", corner).applyMatrix4(matrixWorld));
      faces.push({ triangle: new Triangle(...corners), material, normal: at("normal", 0) });
    }
  });
  return faces;
}

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const placeOf = (node) => node.getWorldPosition(new Vector3()).toArray();
const aheadOf = (node) => node.getWorldDirection(new Vector3()).toArray();
const bearing = (deg) => [Math.sin((deg * Math.PI) / 180), 0, Math.cos((deg * Math.PI) / 180)];

function boundsOf(node) {
  node.updateWorldMatrix(true, true);
  const { min, max } = new Box3().setFromObject(node, true);
  return [...min, ...max];
}

function assertNear(found, expected, tolerance = 1e-4) {
  assert.equal(found.length, expected.length);
  assert.ok(
    found.every((value, i) => Math.abs(value - expected[i]) <= tolerance),
    `${found} is not ${expected}`,
  );
}

write(
  "boat.obj",
  `o side\nusemtl aft\nv 0 -2 -30\nv 0 4 -30\nv 0 4 30\nf 1 2 3
o aft\nusemtl face\nv 1 5 -24\nv 3 5 -24\nv 3 7 -22\nf 4 5 6\n`,
);
const BOAT = `mesh = "boat.obj"
plates = { "*" = 20 }
batteries.main = { shells = ["iowa_ap"], reload_s = 5, range_max_m = 9000 }
[turrets.aft]
battery = "main"
pivot_m = [2, 5, -20]
muzzles_m = [[1, 6, -28], [3, 6, -28]]
`;
write(
  "boat.toml",
  `${BOAT}[compartments]
aft = { kind = "turret", box_m = [[1, 5, -23], [3, 7, -19]] }
boilers = { kind = "engine", box_m = [[-2, -1, 0], [2, 2, 10]] }`,
);

test("turning a turret's node turns its armor, muzzles and compartment about the pivot", async () => {
  const scene = await exported("boat.toml", "--compartments");
  const turret = scene.getObjectByName("aft");
  assert.deepEqual(turret.userData, {
    name: "aft",
    turret: "aft",
    battery: "main",
    traverse_dps: 10,
    elevation_deg: [-5, 45],
  });
  const muzzle = turret.getObjectByName("muzzle_2");
  assertNear(placeOf(muzzle), [3, 6, -28]);
  assertNear(aheadOf(muzzle), [0, 0, -1]);

  turret.rotation.y = Math.PI / 2;
  assertNear(placeOf(turret), [2, 5, -20]);
  assertNear(placeOf(muzzle), [-6, 6, -21]);
  assertNear(aheadOf(muzzle), [-1, 0, 0]);
  const { a, b, c } = facesOf(turret)[0].triangle;
  assertNear([...a, ...b, ...c], [-2, 5, -19, -2, 5, -21, 0, 7, -21]);
  assertNear(boundsOf(scene.getObjectByName("compartment_aft")), [-1, 5, -21, 3, 7, -19]);
  assertNear(boundsOf(scene.getObjectByName("compartment_boilers")), [-2, -1, 0, 2, 2, 10]);
  assertNear(boundsOf(scene.getObjectByName("hull")), [0, -2, -30, 0, 4, 30]);
});

test("an export can be its ship's mesh, even if a plate has a turret's name", async () => {
  await exported("boat.toml");
  write("again.toml", BOAT.replace("boat.obj", "out.glb"));
  assert.deepEqual(check("again.toml").turrets, check("boat.toml").turrets);
});

for (const name of ["baltimore", "bismarck", "fletcher", "iowa", "yamato"]) {
  const ship = check(name);

  test(`${name} has its plates and turrets, and no compartments unless asked`, async () => {
    const scene = await exported(name);
    assertNear(boundsOf(scene), [...ship.bounds_m.min, ...ship.bounds_m.max]);
    assert.deepEqual(nodesWith("compartment", scene), []);
    const faces = facesOf(scene);
    assert.equal(faces.length, ship.triangles);
    for (const plate of ship.plates) {
      const own = faces.filter(({ material }) => material.name === plate.name);
      assert.equal(own[0].material.userData.thickness_mm, plate.thickness_mm);
      assertNear([sum(own.map(({ triangle }) => triangle.getArea()))], [plate.area_m2], 0.01);
    }
    for (const { triangle, normal } of faces) {
      assertNear([normal.length()], [1]);
      if (triangle.getArea() > 0.01)
        assert.ok(triangle.getNormal(new Vector3()).dot(normal) > 0.99);
    }
    assert.deepEqual(
      nodesWith("turret", scene).map((node) => [
        node.name,
        nodesWith("muzzle", node).length,
        facesOf(node).length,
      ]),
      ship.turrets.map((turret) => [turret.name, turret.guns, turret.triangles]),
    );
  });

  test(`${name} has closed compartments, and loads again as the same plates`, async () => {
    const nodes = nodesWith("compartment", await exported(name, "--compartments"));
    assert.equal(nodes.length, ship.compartments.length);
    for (const { name: own, kind, volume_m3, bounds_m } of ship.compartments) {
      const node = nodes.find(({ userData }) => userData.name === own);
      assert.equal(node.userData.compartment, kind);
      assertNear(boundsOf(node), [...bounds_m.min, ...bounds_m.max]);
      const volumes = facesOf(node).map(({ triangle: { a, b, c } }) => a.dot(b.cross(c)) / 6);
      assertNear([Math.abs(sum(volumes)) / volume_m3], [1]);
    }

    const platesOf = ({ plates }) =>
      Object.fromEntries(plates.map((one) => [one.name, { ...one, area_m2: 0, source: "" }]));
    write("again.toml", `mesh = "out.glb"`);
    assert.deepEqual(platesOf(check("again.toml")), platesOf(ship));
    printed("export", name, "out.glb");
    const again = check("out.glb");
    assert.deepEqual(platesOf(again), platesOf(ship));
    assertNear([again.area_m2], [ship.area_m2], 0.05);
  });
}

for (const name of ["open_sea", "straits"]) {
  test(`${name} has its islands in place, and its spawns`, async () => {
    const [map, scene] = [check(name), await exported(name)];
    assert.deepEqual(scene.getObjectByName("border").userData.size_m, map.size_m);
    const [islands, spawns] = [nodesWith("island", scene), nodesWith("spawn", scene)];
    assert.deepEqual([islands.length, spawns.length], [map.islands.length, map.spawns.length]);
    map.islands.forEach(({ triangles, bounds_m }, i) => {
      assert.equal(facesOf(islands[i]).length, triangles);
      assertNear(boundsOf(islands[i]), [...bounds_m.min, ...bounds_m.max], 1e-3);
    });
    map.spawns.forEach(({ team, position_m, yaw_deg }, i) => {
      assert.equal(spawns[i].userData.team, team);
      assertNear(placeOf(spawns[i]), position_m);
      assertNear(aheadOf(spawns[i]), bearing(yaw_deg));
    });
  });
}

const POND = `size_m = [28000, 28000]
spawn = [{ team = 1, position_m = [0, 0, -9000], yaw_deg = 30 }, { team = 2, position_m = [0, 0, 9000] }]
`;

test("a zone is an empty node with its name and radius", async () => {
  write("pond.toml", `${POND}zone = [{ name = 'Å "1"', position_m = [7, 0, -9], radius_m = 90 }]`);
  const scene = await exported("pond.toml");
  const [zone] = nodesWith("zone", scene);
  assert.deepEqual([zone.userData.zone, zone.userData.radius_m], ['Å "1"', 90]);
  assertNear(placeOf(zone), [7, 0, -9]);
  assertNear(aheadOf(scene.getObjectByName("spawn_1_1")), bearing(30));
});

test("a map's export loads again as land", async () => {
  const bounds = boundsOf(await exported("straits"));
  write("land.toml", `${POND}island = [{ mesh = "out.glb" }]`);
  const [{ triangles, bounds_m }] = check("land.toml").islands;
  assert.equal(triangles, sum(check("straits").islands.map((island) => island.triangles)));
  assertNear([...bounds_m.min, ...bounds_m.max], bounds, 1e-3);
});

test("a map's export replaces no other file, and takes no option of a ship's", () => {
  write("crag.glb", "glTF of an artist");
  for (const [words, cause] of [
    [["crag.glb"], /not an earlier export/],
    [["out.glb", "--compartments"], /--compartments is for a ship/],
    [["out.glb", "--scenario", "boat.toml"], /--scenario is for a ship/],
  ]) {
    const { status, stderr } = call("export", "straits", ...words);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
  assert.equal(readFileSync(join(directory, "crag.glb"), "utf8"), "glTF of an artist");
});
