import type * as v1 from "./generated/broadside_pb.js";
import { mixPoints, type Point } from "./ships.js";

const ORIGIN: Point = { x: 0, y: 0, z: 0 };

/**
 * Returns a shell's position `afterS` after its `shell_fired`, to within 1 m, if it has hit
 * nothing.
 */
export function arcPositionM(
  { fromM = ORIGIN as v1.Vec3, knots }: v1.ShellFired,
  afterS: number,
): Point {
  const next = knots.findIndex((knot) => knot.afterS > afterS);
  const b = knots.at(next);
  const a = next > 0 ? knots[next - 1] : b;
  if (!a || !b) return fromM;
  const h = b.afterS - a.afterS;
  const u = h > 0 ? (afterS - a.afterS) / h : 0;
  const cubic = (p: number, q: number, v: number, w: number): number =>
    p + (q - p) * u * u * (3 - 2 * u) + h * u * (1 - u) * (v * (1 - u) - w * u);
  return {
    x: fromM.x + cubic(a.xM, b.xM, a.vxMps, b.vxMps),
    y: fromM.y + cubic(a.yM, b.yM, a.vyMps, b.vyMps),
    z: fromM.z + cubic(a.zM, b.zM, a.vzMps, b.vzMps),
  };
}

/**
 * Estimates a shell's position `afterS` after it skipped off the sea. The time scale, the drag and
 * gravity are read from its knots.
 */
export function skipPositionM(
  { knots, velocityMps = ORIGIN as v1.Vec3 }: v1.ShellFired,
  { pointM = ORIGIN as v1.Vec3, skipVelocityMps: skipMps }: v1.WaterEntered,
  afterS: number,
): Point {
  const [first, a, b] = [knots[0], knots.at(-2), knots.at(-1)];
  if (!first || !a || !b || !skipMps) return pointM;
  const levelMps = (knot: v1.Knot): number => Math.hypot(knot.vxMps, knot.vzMps);
  const [aMps, bMps, spanS] = [levelMps(a), levelMps(b), b.afterS - a.afterS];
  if (aMps * bMps * spanS <= 0) return pointM;
  const timeScale = levelMps(first) / Math.hypot(velocityMps.x, velocityMps.z);
  const dragPerM = (1 / bMps - 1 / aMps) / spanS;
  const gravityMps2 = ((a.vyMps / aMps - b.vyMps / bMps) * (aMps + bMps)) / (2 * spanS);
  const undraggedM = Math.hypot(skipMps.x, skipMps.z) * timeScale * afterS;
  const travelS = afterS / (1 + (dragPerM * undraggedM) / 2);
  return {
    x: pointM.x + skipMps.x * timeScale * travelS,
    y: Math.max((skipMps.y * timeScale - (gravityMps2 * afterS) / 2) * travelS, 0),
    z: pointM.z + skipMps.z * timeScale * travelS,
  };
}

/** One shell's arc and events. */
export class Flight {
  /** The shell's events after `shell_fired`: plate hits, water entries, its end and its damage. */
  readonly events: v1.Event[] = [];
  /** When it ended, or Infinity while that is not known. */
  endS = Infinity;

  constructor(
    readonly fired: v1.ShellFired,
    readonly firedS: number,
  ) {}

  /**
   * Follows the arc until the first impact, and then straight lines between the events' points,
   * except for a new arc after each skip off the sea.
   */
  positionAtM(timeS: number): Point {
    let last: { timeS: number; point: Point; skip?: v1.WaterEntered } | undefined;
    for (const { kind, timeS: eventS } of this.events) {
      const point = kind.value && "pointM" in kind.value ? kind.value.pointM : undefined;
      if (!point) continue;
      if (eventS > timeS) {
        if (!last || last.skip) break;
        return mixPoints(last.point, point, (timeS - last.timeS) / (eventS - last.timeS));
      }
      const skips = kind.case === "waterEntered" && kind.value.skipVelocityMps;
      last = { timeS: eventS, point, skip: skips ? kind.value : undefined };
    }
    if (last?.skip) return skipPositionM(this.fired, last.skip, timeS - last.timeS);
    return last?.point ?? arcPositionM(this.fired, timeS - this.firedS);
  }
}
