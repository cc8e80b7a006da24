import type { Client } from "./client.js";
import type * as v1 from "./generated/broadside_pb.js";

/** A ship class's armor in its own frame, with the turrets at rest. */
export interface Armor {
  /** Nine numbers for each triangle. */
  cornersM: Float32Array;
  /** For each triangle, an index into `plates`. */
  trianglePlates: Uint32Array;
  /** For each triangle, 0 on the hull, or 1 + its turret's index. */
  triangleTurrets: Uint32Array;
  plates: v1.Plate[];
}

async function loadPages(
  ask: (firstTriangle: number) => Promise<v1.MeshPage | undefined>,
): Promise<Float32Array> {
  let cornersM: Float32Array | undefined;
  for (let filled = 0; ;) {
    const page = await ask(filled / 9);
    cornersM ??= new Float32Array(9 * (page?.trianglesInAll ?? 0));
    if (!page?.cornersM.length) return cornersM;
    cornersM.set(page.cornersM, filled);
    filled += page.cornersM.length;
    if (filled === cornersM.length) return cornersM;
  }
}

/** Loads a ship class's armor. With a recording's id, it loads the ship as it was in that match. */
export async function loadArmor(
  client: Client,
  shipClass: string,
  recordedMatchId = 0,
): Promise<Armor> {
  const pages: Omit<v1.ArmorAnswer, "mesh">[] = [];
  const cornersM = await loadPages(async (firstTriangle) => {
    const { mesh, ...rest } = await client.ask("armor", {
      shipClass,
      firstTriangle,
      recordedMatchId,
    });
    pages.push(rest);
    return mesh;
  });
  return {
    cornersM,
    trianglePlates: Uint32Array.from(pages.flatMap((page) => page.trianglePlates)),
    triangleTurrets: Uint32Array.from(pages.flatMap((page) => page.triangleTurrets)),
    plates: pages.flatMap((page) => page.plates),
  };
}

/** A map's islands in the world's frame: nine numbers for each triangle. */
export function loadLand(
  client: Client,
  mapName: string,
  recordedMatchId = 0,
): Promise<Float32Array> {
  return loadPages((firstTriangle) =>
    client.ask("land", { mapName, firstTriangle, recordedMatchId }),
  );
}
