import { shipFromWorld, type Point, type Pose, type v1 } from "@broadside/client";
import { Vector3 } from "three";

import { vector } from "../scene/vectors.js";

/** One event of a shell, with its points in the ship's frame. */
export interface Step {
  event: v1.Event;
  /** The server's explanation, or empty. */
  why: string;
  pointM?: Vector3;
  fragmentEndsM: Vector3[];
}

/** A shell's path through a ship. */
export interface Trace {
  /** The shell's unit direction as it reaches its first point, or zero if that is unknown. */
  approach: Vector3;
  steps: Step[];
}

/**
 * Converts a shell's events to the ship's frame. Interpolated poses are accurate only to a few
 * decimeters, while plate hits are exact, so each other point is corrected by the error at the
 * preceding hit.
 */
export function traceThrough(
  shipId: number | undefined,
  rawSteps: { event?: v1.Event; why: string }[],
  poseAt: (timeS: number) => Pose,
  approach: Point,
): Trace {
  const inShip = (point: Point, timeS: number): Vector3 =>
    vector(shipFromWorld(poseAt(timeS), point));
  const errorM = new Vector3();
  const steps = rawSteps.flatMap(({ event, why }): Step[] => {
    if (!event) return [];
    const { kind, timeS } = event;
    const worldM = kind.value && "pointM" in kind.value ? kind.value.pointM : undefined;
    if (!worldM) return [{ event, why, fragmentEndsM: [] }];
    const hit =
      kind.case === "plateHit" ? kind.value : kind.case === "torpedoEnded" && kind.value.hit;
    if (hit && hit.shipId === shipId)
      errorM.subVectors(vector(hit.shipPointM), inShip(worldM, timeS));
    const fragmentsCm = kind.case === "shellEnded" ? kind.value.fragmentsCm : [];
    const fragmentEndsM = Array.from({ length: fragmentsCm.length / 3 }, (_, i) => {
      const endM = new Vector3()
        .fromArray(fragmentsCm, 3 * i)
        .divideScalar(100)
        .add(worldM);
      return inShip(endM, timeS).add(errorM);
    });
    return [{ event, why, pointM: inShip(worldM, timeS).add(errorM), fragmentEndsM }];
  });
  const firstS = steps[0]?.event.timeS ?? 0;
  const turned = inShip(approach, firstS).sub(inShip(new Vector3(), firstS));
  return { approach: turned.normalize(), steps };
}

export const plateHitsOf = (events: v1.Event[]): v1.PlateHit[] =>
  events.flatMap(({ kind }) => (kind.case === "plateHit" ? [kind.value] : []));

export const damagesOf = (events: v1.Event[]): v1.DamageDealt[] =>
  events.flatMap(({ kind }) => (kind.case === "damageDealt" ? [kind.value] : []));

export const torpedoEndOf = (events: v1.Event[]): v1.TorpedoEnded | undefined =>
  events.flatMap(({ kind }) => (kind.case === "torpedoEnded" ? [kind.value] : []))[0];
