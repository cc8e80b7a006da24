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

  /** Follows the arc until the first impact, and then straight lines between the events' points. */
  positionAtM(timeS: number): Point {
    let last: { timeS: number; point: Point } | undefined;
    for (const { kind, timeS: eventS } of this.events) {
      const point = kind.value && "pointM" in kind.value ? kind.value.pointM : undefined;
      if (!point) continue;
      if (eventS > timeS) {
        if (!last) break;
        return mixPoints(last.point, point, (timeS - last.timeS) / (eventS - last.timeS));
      }
      last = { timeS: eventS, point };
    }
    return last?.point ?? arcPositionM(this.fired, timeS - this.firedS);
  }
}
