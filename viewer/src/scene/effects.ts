// Each effect depends only on its age, so a recording can be paused, sped up or scrubbed.
import { v1, type Flight, type Point } from "@broadside/client";
import { Vector3 } from "three";

import { vector } from "./vectors.js";
import type { SpriteStyle, Sprites } from "./sprites.js";
import { BREEZE_MPS } from "./weather.js";

/** No event shows for longer than this. */
export const EFFECT_S_MAX = 6;

const FLASH: SpriteStyle = { rgb: [1, 0.86, 0.5], glow: 0.6, ragged: 0.3, shareMin: 0.003 };
const FLAME: SpriteStyle = { rgb: [1, 0.48, 0.1], glow: 0.45, ragged: 1, shareMin: 0.002 };
const SOOT: SpriteStyle = { rgb: [0.13, 0.125, 0.125], glow: 0, ragged: 1, shareMin: 0 };
const GUN_SMOKE: SpriteStyle = { rgb: [0.66, 0.62, 0.56], glow: 0, ragged: 1, shareMin: 0 };
const SPRAY: SpriteStyle = { rgb: [0.94, 0.97, 1], glow: 0, ragged: 0.9, shareMin: 0.001 };
const AP_TRACER: SpriteStyle = { rgb: [1, 0.96, 0.84], glow: 0.25, ragged: 0, shareMin: 0.0017 };
const HE_TRACER: SpriteStyle = { ...AP_TRACER, rgb: [1, 0.66, 0.2] };

/** Returns a repeatable pseudorandom number from -1 to 1. */
const scatter = (seed: number): number => (Math.sin(seed * 12.9898) * 43758.5453) % 1;

const jitter = (seed: number): Vector3 =>
  new Vector3(scatter(seed), scatter(seed + 0.31), scatter(seed + 0.67));

const raised = ({ x, y, z }: Point, heightM: number): Point => ({ x, y: y + heightM, z });

/** Returns the scale of a shell's effects, which is 1 for a 406 mm shell. */
export const sizeOf = (type: v1.ShellType | undefined): number =>
  ((type?.caliberMm ?? 200) / 406) ** 0.85;

export class Effects {
  constructor(private readonly sprites: Sprites) {}

  tracer(flight: Flight, type: v1.ShellType | undefined, timeS: number): void {
    const head = flight.positionAtM(timeS);
    const behind = (ageS: number): Point =>
      flight.positionAtM(Math.max(timeS - ageS, flight.firedS));
    const style = type?.kind === v1.ShellKind.AP ? AP_TRACER : HE_TRACER;
    const size = sizeOf(type);
    this.sprites.streak(style, behind(0.22), head, 0.9 * size, 0.2 + 0.25 * size);
    this.sprites.streak(style, behind(0.04), head, 1.3 * size, 0.5 + 0.5 * size);
  }

  muzzle({ fromM, velocityMps, shellId }: v1.ShellFired, size: number, ageS: number): void {
    const along = (m: number): Vector3 =>
      vector(velocityMps)
        .setLength(m * size)
        .add(vector(fromM));
    const life = ageS / (1.5 + 2.5 * size);
    for (let i = 0; i < 3 && life < 1; ++i) {
      const at = along((10 + 13 * i) * (1.3 - Math.exp(-4 * ageS)))
        .addScaledVector(BREEZE_MPS, ageS)
        .addScaledVector(jitter(shellId + i), 4 * size);
      const radiusM = size * (5 + i + 11 * Math.sqrt(life));
      this.sprites.blob(
        GUN_SMOKE,
        raised(at, 2 * ageS),
        radiusM,
        0.42 * (1 - life) ** 2,
        shellId + i,
      );
    }
    const heat = 1 - ageS / 0.45;
    this.sprites.streak(FLAME, along(8), along(30), size * (11 - 4 * heat), 1.6 * heat, shellId);
    this.sprites.streak(FLASH, along(4), along(20), size * 4.5, 2 * heat - 0.5, shellId);
  }

  splash(at: Point, size: number, ageS: number, seed: number): void {
    const life = ageS / (2 + 3 * size);
    if (life >= 1) return;
    const heightM = 58 * size * Math.sin(Math.PI * life ** 0.55 * 0.85);
    const opacity = 1.3 * (1 - life ** 1.5);
    for (let i = 0; i < 3; ++i) {
      const top = jitter(seed + i).multiplyScalar(size * (2 + 7 * life));
      top.setY(heightM * (1 - 0.27 * i)).add(vector(at));
      this.sprites.streak(SPRAY, at, top, size * (3 + 1.5 * i + 5 * life), opacity, seed + i);
    }
    this.sprites.blob(SPRAY, at, size * (8 + 15 * life), 0.7 * opacity, seed);
  }

  sparks(at: Point, size: number, ageS: number): void {
    this.sprites.blob(FLASH, at, 4.5 * size, 1 - ageS / 0.3);
  }

  blast(at: Point, size: number, ageS: number, seed: number): void {
    const life = ageS / Math.min(2.5 + 2 * size, EFFECT_S_MAX);
    const heat = 1 - ageS / (0.5 + 0.3 * size);
    for (let i = 0; i < 4 && life < 1; ++i) {
      const puff = jitter(seed + i)
        .multiplyScalar(size * (3 + 7 * life))
        .addScaledVector(BREEZE_MPS, ageS)
        .add(raised(at, size * (4 + 20 * life ** 0.7)));
      this.sprites.blob(
        SOOT,
        puff,
        size * (6 + 13 * life ** 0.5),
        0.6 * (1 - life) ** 1.5,
        seed + i,
      );
      this.sprites.blob(FLAME, puff, size * (12 - 5 * heat), 1.4 * heat, seed + i);
    }
    this.sprites.blob(FLASH, raised(at, 3 * size), 8 * size, 2 * heat - 0.8);
  }

  /** A fire that moves with a ship, and leaves its smoke behind. */
  fire(at: Vector3, shipMps: Vector3, size: number, timeS: number, seed: number): void {
    const drift = BREEZE_MPS.clone().sub(shipMps);
    const cycle = (
      count: number,
      periodS: number,
      draw: (life: number, seed: number) => void,
    ): void => {
      for (let i = 0; i < count; ++i) {
        const turns = timeS / periodS + i / count + seed / 7;
        draw(turns % 1, seed + i + count * (Math.floor(turns) % 50));
      }
    };
    cycle(30, 9, (life, puff) => {
      const point = jitter(puff).multiplyScalar(size * (2 + 9 * life));
      point.addScaledVector(drift, 9 * life).add(raised(at, size * (5 + 70 * life ** 0.75)));
      const opacity = 0.55 * Math.min(14 * life, 1) * (1 - life) ** 1.3;
      this.sprites.blob(SOOT, point, size * (7 + 26 * life), opacity, puff);
    });
    cycle(7, 0.9, (life, flameSeed) => {
      const root = jitter(flameSeed)
        .multiplyScalar(4 * size)
        .setY(0)
        .add(at);
      const tip = raised(root.clone().addScaledVector(drift, 0.3 * life), size * (3 + 10 * life));
      this.sprites.streak(
        FLAME,
        root,
        tip,
        size * (4.5 - 2 * life),
        Math.sin(Math.PI * life),
        flameSeed,
      );
    });
    this.sprites.blob(FLASH, raised(at, 2 * size), 4 * size, 0.6);
  }
}
