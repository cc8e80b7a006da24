import { v1, worldFromShip, type Ship } from "@broadside/client";
import { MathUtils, type Vector3 } from "three";

import type { AimingLine } from "../scene/sea_marks.js";
import { UP, vector } from "../scene/vectors.js";
import { turretStatus } from "./turret_status.js";

/** A battery that the player fires, with one of its shell types. */
export interface Weapon {
  battery: number;
  shellType: string;
  rangeMaxM: number;
  /** Only for tubes. */
  torpedo?: v1.TorpedoType;
}

export function weaponsOf({ batteries }: v1.ShipClass, types: v1.ShellType[]): Weapon[] {
  return batteries.flatMap(({ kind, shellTypes, rangeMaxM }, battery) =>
    (kind === v1.BatteryKind.SECONDARY ? [] : shellTypes).map((shellType) => {
      const torpedo = types.find(({ name }) => name === shellType)?.torpedo;
      return { battery, shellType, rangeMaxM, torpedo };
    }),
  );
}

export const hasSecondaries = ({ batteries }: v1.ShipClass): boolean =>
  batteries.some(({ kind }) => kind === v1.BatteryKind.SECONDARY);

/** Returns how far a weapon reaches, with the ship's present modifiers. */
export const reachM = ({ rangeMaxM, torpedo }: Weapon, { state }: Ship): number =>
  torpedo?.rangeM ?? rangeMaxM * (state.modifiers?.gunRange.value ?? 1);

/** Returns the courses of the torpedoes that the next launch would send, or none for guns. */
export function aimingLines(
  { turrets, batteries }: v1.ShipClass,
  { battery, torpedo }: Weapon,
  ship: Ship,
  pointM: Vector3,
): AimingLine[] {
  const ready = turrets.find(
    (turret, i) =>
      turret.battery === battery && turretStatus(turret, i, ship, { pointM }) === "ready",
  );
  const mount = ready ?? turrets.find((turret) => turret.battery === battery);
  if (!torpedo || !mount) return [];
  const fromM = vector(worldFromShip(ship, vector(mount.shipPivotM))).setY(0);
  const runM = pointM.clone().sub(fromM).setY(0).setLength(torpedo.rangeM);
  const spread = MathUtils.degToRad(batteries[battery]?.spreadDeg ?? 0);
  return mount.shipMuzzlesM.map((_, i, { length }) => ({
    fromM,
    toM: runM
      .clone()
      .applyAxisAngle(UP, spread * (i - (length - 1) / 2))
      .add(fromM),
    isReady: ready !== undefined,
  }));
}
