// The things of a match that lie on the sea: torpedo wakes, smoke screens, zones and aiming lines.
import type { Point, Puff, Torpedo, v1 } from "@broadside/client";
import { Color, MathUtils, Vector3 } from "three";

import { teamOf } from "../page/palette.js";
import type { Rgb, SpriteStyle, Sprites } from "./sprites.js";

const { smoothstep } = MathUtils;

const FOAM: SpriteStyle = { rgb: [0.9, 0.98, 1], glow: 0, ragged: 0, shareMin: 0.0012 };
const SMOKE: SpriteStyle = { rgb: [0.87, 0.88, 0.88], glow: 0, ragged: 0.8, shareMin: 0 };
const READY_LINE: SpriteStyle = { rgb: [0.96, 0.73, 0.26], glow: 0, ragged: 0, shareMin: 0.0024 };
const UNREADY_LINE: SpriteStyle = { ...READY_LINE, rgb: [0.75, 0.8, 0.85] };

const WAKE_S = 14;
const WAKE_PARTS = 10;
const CLOUDS_PER_PUFF = 22;
const GOLDEN_ANGLE = 2.39996;
const ZONE_DASHES = 120;
const LINE_DASHES = 24;

/** The course that one torpedo would take if it were launched now. */
export interface AimingLine {
  fromM: Vector3;
  toM: Vector3;
  isReady: boolean;
}

/** Sprites are cut off at sea level, so a mark lies just above it. */
const onSea = ({ x, z }: { x: number; z: number }, y = 0.8): Point => ({ x, y, z });

function teamStyle(team: number, shareMin: number): SpriteStyle {
  const { r, g, b } = new Color(teamOf(team).color).convertLinearToSRGB();
  return { rgb: [r, g, b] satisfies Rgb, glow: 0, ragged: 0, shareMin };
}

export class SeaMarks {
  constructor(private readonly sprites: Sprites) {}

  /** Draws a wake, and a dot in the team's color that shows from any distance. */
  torpedo(torpedo: Torpedo, timeS: number): void {
    const agoM = (ageS: number): Point =>
      onSea(torpedo.positionAtM(Math.max(timeS - ageS, torpedo.seenS)));
    const partS = WAKE_S / WAKE_PARTS;
    for (let i = 0; i < WAKE_PARTS && timeS - i * partS > torpedo.seenS; ++i) {
      const opacity = 0.8 * (1 - i / WAKE_PARTS);
      this.sprites.streak(FOAM, agoM((i + 2) * partS), agoM(i * partS), 1 + 0.15 * i, opacity);
    }
    this.sprites.blob(teamStyle(torpedo.seen.team, 0.005), onSea(agoM(0), 6), 1, 1);
  }

  /** Clouds near the camera are thin, so that a player inside can still see the ship and aim. */
  smoke({ smoke, seenS }: Puff, timeS: number, cameraM: Vector3): void {
    const { xM, zM, radiusM, endsS } = smoke;
    const density = smoothstep(timeS - seenS, 0, 2) * smoothstep(endsS - timeS, 0, 4);
    const seed = Math.abs(Math.round(xM + 3 * zM));
    for (let i = 0; i < CLOUDS_PER_PUFF; ++i) {
      const angle = seed + GOLDEN_ANGLE * i + 0.004 * timeS;
      const outM = 0.85 * radiusM * Math.sqrt((i + 0.5) / CLOUDS_PER_PUFF);
      const cloudM = radiusM * (0.2 + 0.03 * (i % 4));
      const atM = new Vector3(
        xM + outM * Math.cos(angle),
        0.1 * cloudM,
        zM + outM * Math.sin(angle),
      );
      const farness = smoothstep(atM.distanceTo(cameraM), cloudM, 2.5 * radiusM);
      this.sprites.blob(SMOKE, atM, cloudM, density * (0.14 + 0.76 * farness), seed + i);
    }
  }

  zone({ xM, zM, radiusM }: v1.Zone, owningTeam: number): void {
    const style = teamStyle(owningTeam, 0.0016);
    const edgeM = (dash: number): Point => {
      const angle = (2 * Math.PI * dash) / ZONE_DASHES;
      return onSea({ x: xM + radiusM * Math.cos(angle), z: zM + radiusM * Math.sin(angle) });
    };
    for (let i = 0; i < ZONE_DASHES; ++i)
      this.sprites.streak(style, edgeM(i), edgeM(i + 1), 1.5, 1);
  }

  /** The dashes lengthen with distance, so that they look alike in perspective. */
  aimingLine({ fromM, toM, isReady }: AimingLine): void {
    const alongM = (dash: number): Point =>
      onSea(fromM.clone().lerp(toM, (dash / LINE_DASHES) ** 3));
    const style = isReady ? READY_LINE : UNREADY_LINE;
    for (let i = 0; i < LINE_DASHES; ++i)
      this.sprites.streak(style, alongM(i), alongM(i + 1), 0.2, 0.8);
  }
}
