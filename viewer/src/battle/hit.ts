import { arcPositionM, type Flight, type Ship, type Timeline, type v1 } from "@broadside/client";

import { damagesOf, plateHitsOf, traceThrough, type Trace } from "../armor/trace.js";
import { vector } from "../scene/ship_design.js";

/** A shell that met a ship, with all that the hit camera needs even after the timeline forgets it. */
export interface Hit {
  flight: Flight;
  shooter?: v1.ShipJoined;
  target: v1.ShipJoined;
  rangeM: number;
  turretTurnDeg: number[];
  trace: Trace;
}

/** If the shell met several ships, the target is the first that it harmed. */
export function hitOf(flight: Flight, timeline: Timeline): Hit | undefined {
  const { events, fired, firedS } = flight;
  const plates = plateHitsOf(events);
  const shipId = damagesOf(events)[0]?.shipId ?? plates[0]?.shipId ?? 0;
  const target = timeline.roster.get(shipId);
  const firstS = events[0]?.timeS ?? 0;
  const struck = timeline.shipAt(shipId, firstS) ?? timeline.shipAt(shipId, flight.endS);
  if (!target || !struck) return undefined;

  const poseAt = (timeS: number): Ship => timeline.shipAt(shipId, timeS) ?? struck;
  const approach = vector(arcPositionM(fired, firstS - firedS)).sub(
    arcPositionM(fired, firstS - firedS - 0.02),
  );
  const told = events.map((event) => ({ event, why: "" }));
  return {
    flight,
    shooter: timeline.roster.get(fired.shipId),
    target,
    rangeM: vector(plates[0]?.pointM).sub(vector(fired.fromM)).setY(0).length(),
    turretTurnDeg: struck.turretTurnDeg,
    trace: traceThrough(shipId, told, poseAt, approach),
  };
}
