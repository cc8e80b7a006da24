import type * as v1 from "./generated/broadside_pb.js";

export interface Point {
  x: number;
  y: number;
  z: number;
}

/** A ship's position and orientation. Roll is applied first, then pitch, then yaw. */
export interface Pose {
  positionM: Point;
  yawDeg: number;
  pitchDeg: number;
  rollDeg: number;
}

/** A ship's state, interpolated to a given time. */
export interface Ship extends Pose {
  turretTurnDeg: number[];
  /** The state in the preceding snapshot, for the values that are not interpolated. */
  state: v1.ShipState;
}

export const mix = (a: number, b: number, share: number): number => a + (b - a) * share;

export const mixPoints = (a: Point, b: Point, share: number): Point => ({
  x: mix(a.x, b.x, share),
  y: mix(a.y, b.y, share),
  z: mix(a.z, b.z, share),
});

/** Interpolates between two angles along the shorter arc. */
const mixDeg = (a: number, b: number, share: number): number =>
  a + (b - a - 360 * Math.round((b - a) / 360)) * share;

const positionOf = (state: v1.ShipState): Point => ({ x: state.xM, y: state.yM, z: state.zM });

export function shipBetween(a: v1.ShipState, b: v1.ShipState, share: number): Ship {
  return {
    positionM: mixPoints(positionOf(a), positionOf(b), share),
    yawDeg: mixDeg(a.yawDeg, b.yawDeg, share),
    pitchDeg: mixDeg(a.pitchDeg, b.pitchDeg, share),
    rollDeg: mixDeg(a.rollDeg, b.rollDeg, share),
    turretTurnDeg: a.turretTurnDdeg.map((turn, i) =>
      mixDeg(turn / 10, (b.turretTurnDdeg[i] ?? turn) / 10, share),
    ),
    state: a,
  };
}

/** Extrapolates a ship forward or back in time, by dead reckoning. */
export function shipAfter(state: v1.ShipState, afterS: number): Ship {
  const ship = shipBetween(state, state, 0);
  ship.positionM.x += state.vxMps * afterS;
  ship.positionM.z += state.vzMps * afterS;
  ship.yawDeg += state.yawRateDps * afterS;
  return ship;
}

function turn(a: number, b: number, angleDeg: number): [number, number] {
  const angle = (angleDeg * Math.PI) / 180;
  return [a * Math.cos(angle) - b * Math.sin(angle), a * Math.sin(angle) + b * Math.cos(angle)];
}

export function worldFromShip(pose: Pose, { x, y, z }: Point): Point {
  [x, y] = turn(x, y, pose.rollDeg);
  [y, z] = turn(y, z, pose.pitchDeg);
  [z, x] = turn(z, x, pose.yawDeg);
  return { x: x + pose.positionM.x, y: y + pose.positionM.y, z: z + pose.positionM.z };
}

export function shipFromWorld(pose: Pose, point: Point): Point {
  const origin = pose.positionM;
  let [x, y, z] = [point.x - origin.x, point.y - origin.y, point.z - origin.z];
  [z, x] = turn(z, x, -pose.yawDeg);
  [y, z] = turn(y, z, -pose.pitchDeg);
  [x, y] = turn(x, y, -pose.rollDeg);
  return { x, y, z };
}
