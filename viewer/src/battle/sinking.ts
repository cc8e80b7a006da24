import type { Timeline, v1 } from "@broadside/client";

/**
 * Returns who sank a ship, if that is known, or undefined while the ship is afloat. A sinking's
 * event arrives before its snapshot. A client that joins later has only the snapshot.
 */
export function sinkingOf(
  timeline: Timeline,
  shipId: number,
): { attacker?: v1.ShipJoined } | undefined {
  const sunkAtS = timeline.sunkAtS.get(shipId);
  if (sunkAtS === undefined) return timeline.shipAt(shipId, Infinity)?.state.sunk ? {} : undefined;
  for (const { kind } of timeline.eventsBetween(sunkAtS - 1, sunkAtS)) {
    if (kind.case === "shipSunk" && kind.value.shipId === shipId)
      return { attacker: timeline.roster.get(kind.value.attackerId) };
  }
  return {};
}
