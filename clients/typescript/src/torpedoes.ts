import type * as v1 from "./generated/broadside_pb.js";
import type { Point } from "./ships.js";

/** One torpedo's straight run, from where the client first learned of it. */
export class Torpedo {
  ended?: v1.TorpedoEnded;
  /** When it ended, or Infinity while that is not known. */
  endS = Infinity;

  constructor(
    readonly seen: v1.TorpedoSeen,
    readonly seenS: number,
  ) {}

  /** After its end, it stays there. */
  positionAtM(timeS: number): Point {
    const { x = 0, y = 0, z = 0 } = this.seen.fromM ?? {};
    const { x: vxMps = 0, z: vzMps = 0 } = this.seen.velocityMps ?? {};
    const afterS = Math.min(timeS, this.endS) - this.seenS;
    return { x: x + vxMps * afterS, y, z: z + vzMps * afterS };
  }
}

/**
 * Returns where a torpedo first meets a target that holds its course, or undefined if it never can.
 */
export function interceptPointM(
  fromM: Point,
  speedMps: number,
  targetM: Point,
  targetMps: Point,
): Point | undefined {
  const [xM, zM] = [targetM.x - fromM.x, targetM.z - fromM.z];
  const rangeM2 = xM ** 2 + zM ** 2;
  const opening = xM * targetMps.x + zM * targetMps.z;
  const discriminant =
    opening ** 2 + rangeM2 * (speedMps ** 2 - targetMps.x ** 2 - targetMps.z ** 2);
  if (discriminant < 0 || Math.sqrt(discriminant) <= opening) return undefined;
  const runS = rangeM2 / (Math.sqrt(discriminant) - opening);
  return { x: targetM.x + targetMps.x * runS, y: 0, z: targetM.z + targetMps.z * runS };
}
