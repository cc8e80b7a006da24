// An Inspection is the inspector's whole state, and is stored in the address.
import type { v1 } from "@broadside/client";
import { MathUtils, Vector3 } from "three";

import { addressOf, matchingName, numberIn } from "../page/address.js";
import { CUT_AXES, type CameraPose, type Cut } from "./armor_view.js";

export interface Inspection {
  ship: string;
  shell: string;
  rules: string;
  rangeM: number;
  /** The gun's bearing, for the shot, the painting and the pointer's card alike. */
  angleDeg: number;
  /** If absent, the camera shows the whole ship from the gun's side. */
  camera?: CameraPose;
  /** The aim point in the ship's frame. No shot is shown without it. */
  aimM?: Vector3;
  isPainted: boolean;
  isXray: boolean;
  /** The names of the hidden plates. */
  hidden: string[];
  cut?: Cut;
}

export const RANGE_M = { min: 100, max: 45_000, usual: 15_000 } as const;

/** The queries about armor take no torpedoes. */
export const shellsOf = ({ shellTypes }: v1.Content): v1.ShellType[] =>
  shellTypes.filter(({ torpedo }) => !torpedo);

/** Wraps an angle into the range from -180 to 180. */
export const wrapDeg = (deg: number): number =>
  Math.abs(deg) <= 180 ? deg : MathUtils.euclideanModulo(deg + 180, 360) - 180;

function readCamera(text: string | null): CameraPose | undefined {
  const numbers = text?.split(",").map(numberIn) ?? [];
  if (numbers.length !== 6 || !numbers.every((one) => Math.abs(one ?? NaN) < 1e5)) return undefined;
  const [bearingDeg = 0, downDeg = 0, distanceM = 0, x, y, z] = numbers;
  return { bearingDeg, downDeg, distanceM, atM: new Vector3(x, y, z) };
}

const cameraText = ({ bearingDeg, downDeg, distanceM, atM }: CameraPose): string =>
  [bearingDeg, downDeg, distanceM, ...atM].map((number) => Number(number.toFixed(2))).join();

/**
 * Unknown names are kept, so that the user sees a refusal and not a shot that differs from the
 * shared one.
 */
export function readInspection(params: URLSearchParams, content: v1.Content): Inspection {
  const armed = content.shipClasses.filter(({ batteries }) => batteries.length > 0);
  const longest = [...armed].sort((a, b) => (b.shipMaxM?.z ?? 0) - (a.shipMaxM?.z ?? 0))[0];
  const named = (key: string, names: string[]): string | undefined =>
    params.has(key) ? matchingName(params.get(key) ?? "", names) : undefined;
  const [ships, shells] = [
    content.shipClasses.map(({ name }) => name),
    shellsOf(content).map(({ name }) => name),
  ];
  const ship = named("ship", ships) ?? (longest ?? content.shipClasses[0])?.name ?? "";
  const own = content.shipClasses.find(({ name }) => name === ship)?.batteries[0]?.shellTypes[0];
  const [x, y, z] = params.get("aim_m")?.split(",").map(numberIn) ?? [];
  const [axisText, shareText] = params.get("cut")?.toLowerCase().split(",") ?? [];
  const axis = CUT_AXES.find((one) => one === axisText);
  return {
    ship,
    shell: named("shell", shells) ?? own ?? shells[0] ?? "",
    rules: named("rules", content.rulesets) ?? content.rulesets[0] ?? "",
    rangeM: numberIn(params.get("range_m")) ?? RANGE_M.usual,
    angleDeg: wrapDeg(numberIn(params.get("angle_deg")) ?? (params.has("aim_m") ? 0 : 25)),
    camera: readCamera(params.get("camera")),
    aimM: x === undefined || y === undefined || z === undefined ? undefined : new Vector3(x, y, z),
    isPainted: params.get("paint") === "1",
    isXray: params.get("xray") === "1",
    hidden: params.getAll("hide"),
    cut: axis && { axis, share: MathUtils.clamp(numberIn(shareText) ?? 0.5, 0, 1) },
  };
}

export function addressOfInspection(inspection: Inspection): string {
  const { ship, shell, rules, rangeM, angleDeg, aimM, cut } = inspection;
  const params = new URLSearchParams({
    ship,
    shell,
    rules,
    range_m: `${rangeM}`,
    angle_deg: `${angleDeg}`,
  });
  if (aimM) params.set("aim_m", aimM.toArray().join());
  if (inspection.isPainted) params.set("paint", "1");
  if (inspection.isXray) params.set("xray", "1");
  if (cut) params.set("cut", `${cut.axis},${cut.share}`);
  if (inspection.camera) params.set("camera", cameraText(inspection.camera));
  for (const name of inspection.hidden) params.append("hide", name);
  return addressOf("armor", params);
}

export function engagementOf(inspection: Inspection): Omit<v1.Engagement, "$typeName"> {
  const { ship, shell, rules, rangeM, angleDeg } = inspection;
  return { shipClass: ship, shellType: shell, rules, rangeM, angleDeg };
}

const quoteForShell = (word: string): string =>
  /^[\w.,-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;

/** Returns the `broadside shot` command that gives the same figures. */
export function commandOf(
  { ship, shell, rules, rangeM, angleDeg }: Inspection,
  aimM: Vector3,
): string {
  const options = `--range-m ${rangeM} --angle-deg=${angleDeg} --aim-m=${aimM.toArray().join()}`;
  const names = [shell, ship, "--rules", rules].map(quoteForShell).join(" ");
  return `broadside shot ${names} ${options}`;
}
