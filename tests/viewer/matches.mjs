// The matches that the browser tests show.
import { Client, v1 } from "@broadside/client";

export const MARKUP = "<img src=x onerror=alert(1)>";

// Two ships, abeam of each other at point-blank range, where few shells miss.
export const CONFIG = `content_dir = "content"
data_dir = "data"
match = { map = "pond", seats = 2, fog_of_war = false }`;
export const FILES = {
  "content/maps/pond.toml": `size_m = [30000, 30000]
spawn = [
  { team = 1, position_m = [-1200, 0, 0], yaw_deg = 45 },
  { team = 2, position_m = [1200, 0, 0], yaw_deg = 0 },
]`,
};

/** A director's match in which a ship with markup for a name takes a shell every second. */
export async function shootingRange(t, server) {
  const client = await Client.connect(server.url);
  const hits = [];
  const onEvent = ({ kind }) => kind.case === "plateHit" && hits.push(kind.value);
  const matchId = await client.createMatch({ kind: v1.MatchKind.DIRECTED, name: MARKUP });
  const match = await client.join({ role: v1.Role.DIRECTOR, matchId }, { onEvent });
  const direct = (name, value) =>
    match.order({ case: "direct", value: { directives: [{ kind: { case: name, value } }] } });
  await direct("spawnShip", { shipClass: "iowa", team: 1, name: MARKUP, pose: { yawDeg: 10 } });
  await direct("spawnShip", {
    shipClass: "fletcher",
    team: 2,
    name: "Bo",
    pose: { positionM: { x: -3000 } },
  });
  const fire = () => {
    direct("healShip", { shipId: 1, amount: 1e6 });
    direct("fireShell", {
      shellType: "iowa_ap",
      fromM: { x: -200, y: 2 },
      velocityMps: { x: 600 },
      shipId: 2,
    });
  };
  const timer = setInterval(fire, 1000);
  t.after(() => {
    clearInterval(timer);
    client.close();
  });
  return { match, hits, direct };
}

export const clockOf = async (page) => {
  const [minutes, seconds] = (await page.getByRole("timer").textContent()).split(":");
  return 60 * minutes + Number(seconds);
};

export async function openHit(page, text) {
  await page.locator(".feed li button", { hasText: text }).first().waitFor();
  await page.locator(".feed ol").hover();
  await page.locator(".feed li button", { hasText: text }).first().click();
  await page.getByRole("dialog").waitFor();
}
