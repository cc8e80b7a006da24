// The colors that carry meaning. Those of one table are distinct under every kind of color
// blindness, and each also has a shape or a name.
import { v1 } from "@broadside/client";

interface Team {
  name: string;
  color: string;
  shape: "circle" | "diamond" | "square";
}

export const TEAMS: readonly [Team, Team, Team] = [
  { name: "Neutral", color: "#f2f0e6", shape: "square" },
  { name: "Blue", color: "#4aa8f0", shape: "circle" },
  { name: "Red", color: "#f0682a", shape: "diamond" },
];

export const teamOf = (number: number | undefined): Team => TEAMS[number ?? 0] ?? TEAMS[0];

export interface Outcome {
  name: string;
  color: string;
}

export const OUTCOMES = new Map<v1.ShotOutcome, Outcome>([
  [v1.ShotOutcome.CITADEL, { name: "Citadel", color: "#e04a10" }],
  [v1.ShotOutcome.PENETRATION, { name: "Penetration", color: "#f5cf28" }],
  [v1.ShotOutcome.OVERPENETRATION, { name: "Overpenetration", color: "#f7f5f0" }],
  [v1.ShotOutcome.RICOCHET, { name: "Ricochet", color: "#4fb0f5" }],
  [v1.ShotOutcome.STOPPED, { name: "Stopped", color: "#3048c0" }],
  [v1.ShotOutcome.PASSED, { name: "Through, no damage", color: "#7d7a74" }],
]);

/** The color of faces that no shot of a painting reaches first. */
export const UNPAINTED: Outcome = { name: "Not facing the gun", color: "#2b333d" };

type Rgb = readonly [number, number, number];

/** Viridis, at the same thicknesses as in the files of `broadside export`. */
export const THICKNESS_STOPS: readonly { mm: number; rgb: Rgb }[] = [
  { mm: 10, rgb: [68, 1, 84] },
  { mm: 25, rgb: [59, 82, 139] },
  { mm: 75, rgb: [33, 145, 140] },
  { mm: 200, rgb: [94, 201, 98] },
  { mm: 500, rgb: [253, 231, 37] },
];

/** Returns sRGB from 0 to 255, interpolated between stops by the logarithm of the thickness. */
export function thicknessRgb(mm: number): Rgb {
  const next = THICKNESS_STOPS.findIndex((stop) => stop.mm > mm);
  const high = THICKNESS_STOPS.at(next);
  const low = next > 0 ? THICKNESS_STOPS[next - 1] : high;
  if (!low || !high || low === high) return high?.rgb ?? [0, 0, 0];
  const share = Math.log(mm / low.mm) / Math.log(high.mm / low.mm);
  const mix = (i: 0 | 1 | 2): number => Math.round(low.rgb[i] + (high.rgb[i] - low.rgb[i]) * share);
  return [mix(0), mix(1), mix(2)];
}

export const thicknessColor = (mm: number): string => `rgb(${thicknessRgb(mm).join(" ")})`;
