// Predicts whether a turret can fire, for its gauge. The server decides each shot.
import { shipFromWorld, v1, type Ship } from "@broadside/client";
import { MathUtils, type Vector3 } from "three";

import { vector } from "../scene/vectors.js";

/** A turret as drawn lags the server's, so its bearing is compared with this tolerance. */
const BEARING_TOLERANCE_DEG = 4;

const REFUSAL_STATUSES = new Map([
  [v1.Refusal.BLIND_SECTOR, "blocked"],
  [v1.Refusal.ELEVATION_LIMIT, "at limit"],
  [v1.Refusal.TOO_CLOSE, "too close"],
  [v1.Refusal.OUT_OF_RANGE, "too far"],
  [v1.Refusal.OUT_OF_ACTION, "disabled"],
]);

export interface Aim {
  pointM: Vector3;
  /** The muzzle velocity that reaches the point, once the server has computed it. */
  velocityMps?: Vector3;
  /** The reason for which the last `fire` order was refused, if that was a moment ago. */
  refusal?: v1.Refusal;
}

const isWithin = (deg: number, fromDeg: number, toDeg: number): boolean =>
  MathUtils.euclideanModulo(deg - fromDeg, 360) <= toDeg - fromDeg;

/** Returns the elevation of a direction in the world, relative to the ship's own level. */
function elevationDegOf(direction: Vector3, ship: Ship): number {
  const { x, y, z } = shipFromWorld(ship, direction.clone().add(ship.positionM));
  return MathUtils.radToDeg(Math.atan2(y, Math.hypot(x, z)));
}

/** Returns "ready", or in a word or two why the turret at this index would hold its fire. */
export function turretStatus(turret: v1.Turret, index: number, ship: Ship, aim?: Aim): string {
  const reloadMs = ship.state.loadedInMs[index] ?? 0;
  if (reloadMs > 0) return `${Math.ceil(reloadMs / 1000)} s`;
  if (!aim) return "off aim";

  const { x, z } = vector(shipFromWorld(ship, aim.pointM)).sub(vector(turret.shipPivotM));
  const bearingDeg = MathUtils.radToDeg(Math.atan2(x, z));
  if (!isWithin(bearingDeg, turret.arcFromDeg, turret.arcToDeg)) return "off arc";
  if (aim.velocityMps) {
    const elevationDeg = elevationDegOf(aim.velocityMps, ship);
    if (elevationDeg < turret.elevationMinDeg) return "too low";
    if (elevationDeg > turret.elevationMaxDeg) return "too high";
    const blocks = ({ fromDeg, toDeg, clearElevationDeg }: v1.BlindSector): boolean =>
      isWithin(bearingDeg, fromDeg, toDeg) && elevationDeg < clearElevationDeg;
    if (turret.blindSectors.some(blocks)) return "blocked";
  }
  const trainedDeg = turret.restDeg + (ship.turretTurnDeg[index] ?? 0);
  if (!isWithin(bearingDeg - trainedDeg, -BEARING_TOLERANCE_DEG, BEARING_TOLERANCE_DEG)) {
    return "off aim";
  }
  return REFUSAL_STATUSES.get(aim.refusal ?? v1.Refusal.UNSPECIFIED) ?? "ready";
}
