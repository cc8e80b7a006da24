// Describes a shell's events in words. Every verdict comes from the server.
import { v1 } from "@broadside/client";

import { el, swatch, type Child } from "../page/dom.js";
import { OUTCOMES, type Outcome } from "../page/palette.js";
import {
  capitalize,
  percent,
  plateName,
  tenthsText,
  integerText,
  humanize,
} from "../page/format.js";
import { armorKindText, remarksOn, remarksText, sinkingVerb } from "./remarks.js";
import { damagesOf, plateHitsOf, torpedoEndOf, type Step, type Trace } from "./trace.js";

const BY_DAMAGE = new Map([
  [v1.DamageClass.CITADEL, v1.ShotOutcome.CITADEL],
  [v1.DamageClass.PENETRATION, v1.ShotOutcome.PENETRATION],
  [v1.DamageClass.OVERPENETRATION, v1.ShotOutcome.OVERPENETRATION],
]);

const BY_PLATE = new Map([
  [v1.PlateOutcome.RICOCHET, v1.ShotOutcome.RICOCHET],
  [v1.PlateOutcome.STOPPED, v1.ShotOutcome.STOPPED],
]);

const REASONS = new Map([
  [v1.PlateReason.OVERMATCHED, "The shell overmatches the plate."],
  [v1.PlateReason.TOO_THICK, "The plate is too thick for it."],
  [v1.PlateReason.TOO_OBLIQUE, "It hit at too shallow an angle."],
  [v1.PlateReason.NO_ROOM_TO_TURN, "It had no room to ricochet."],
  [v1.PlateReason.TOO_MANY_RICOCHETS, "It had reached the limit of ricochets."],
]);

const MISS: Outcome = { name: "Miss", color: "transparent" };
const TORPEDO_HIT: Outcome = { name: "Torpedo hit", color: "#3fd0b0" };
const TORPEDO_DUD: Outcome = { name: "Torpedo not armed", color: "#7d7a74" };

export function outcomeOf(events: v1.Event[]): Outcome {
  const torpedo = torpedoEndOf(events);
  if (torpedo) return torpedo.reason === v1.EndReason.DUD ? TORPEDO_DUD : TORPEDO_HIT;
  const hits = plateHitsOf(events);
  const lastNotPenetrated = hits.filter((hit) => hit.outcome !== v1.PlateOutcome.PENETRATED).at(-1);
  const outcome =
    BY_DAMAGE.get(damagesOf(events)[0]?.damageClass ?? v1.DamageClass.UNSPECIFIED) ??
    BY_PLATE.get(lastNotPenetrated?.outcome ?? v1.PlateOutcome.UNSPECIFIED) ??
    (hits.length > 0 ? v1.ShotOutcome.PASSED : v1.ShotOutcome.MISS);
  return OUTCOMES.get(outcome) ?? MISS;
}

/** Shows the outcome and the total damage. */
export function verdict(events: v1.Event[]): HTMLElement {
  const { name, color } = outcomeOf(events);
  const amount = damagesOf(events).reduce((sum, damage) => sum + damage.amount, 0);
  const isHarmless =
    damagesOf(events).length === 0 && name !== OUTCOMES.get(v1.ShotOutcome.PASSED)?.name;
  const damage = isHarmless
    ? el("span", "dim", "no damage")
    : amount > 0 && el("b", "damage", integerText(amount));
  return el("span", "verdict row", swatch(color), el("b", "grow", name), damage);
}

export const plateOutcomeText = ({ outcome }: { outcome: v1.PlateOutcome }): string =>
  outcome === v1.PlateOutcome.PENETRATED ? "through" : humanize(v1.PlateOutcome[outcome]);

/** Returns a hit in brief, as in "belt 307 mm, through". */
export const plateHitText = (hit: v1.PlateHit): string =>
  `${plateName(hit)} ${tenthsText(hit.thicknessMm)} mm, ${plateOutcomeText(hit)}`;

export function figures(...pairs: (false | [name: string, value: string])[]): HTMLElement {
  const cells = pairs.map(
    (pair) => pair && el("div", {}, el("dt", {}, pair[0]), el("dd", {}, pair[1])),
  );
  return el("dl", "figures", ...cells);
}

function plateParts(hit: v1.PlateHit, { event, why }: Step): Child[] {
  // Some rulesets give the penetration at this angle, which is compared with the nominal thickness.
  const isAtAngle =
    hit.outcome === v1.PlateOutcome.PENETRATED && hit.penetrationMm < hit.effectiveMm;
  const reason =
    why ||
    (isAtAngle
      ? "The penetration is for this angle, and beats the nominal thickness."
      : REASONS.get(hit.reason));
  const remarks = remarksText(remarksOn(event));
  return [
    el("b", {}, `${capitalize(plateName(hit))}: ${plateOutcomeText(hit)}`),
    el("span", "dim armor-kind", ` (${armorKindText(hit.armor)})`),
    figures(
      ["Nominal", `${tenthsText(hit.thicknessMm)} mm`],
      ["Angle", `${tenthsText(hit.obliquityDeg)}°`],
      ["Effective", `${tenthsText(hit.effectiveMm)} mm`],
      ["Penetration", `${tenthsText(hit.penetrationMm)} mm`],
      ["Speed in", `${tenthsText(hit.speedInMps)} m/s`],
      ["Speed out", `${tenthsText(hit.speedOutMps)} m/s`],
      hit.limitSpeedMps > 0 && ["Speed needed", `${tenthsText(hit.limitSpeedMps)} m/s`],
      hit.ricochetChance > 0 && ["Ricochet chance", percent(hit.ricochetChance)],
    ),
    remarks !== "" && el("p", "remarks", remarks),
    reason !== undefined && el("p", "dim", reason),
  ];
}

function torpedoParts(hit: v1.TorpedoHit, why: string): Child[] {
  const plates = hit.plates.map(
    ({ plate, thicknessMm, depthM }) =>
      `${plate} ${tenthsText(thicknessMm)} mm at ${tenthsText(depthM)} m`,
  );
  const hasVitals = hit.vitals !== "";
  const reason =
    why || (hasVitals && `On the way to ${humanize(hit.vitals)}: ${plates.join(", ")}.`);
  return [
    el("b", {}, `${capitalize(hit.plate)}: ${hit.damageShare > 0 ? "burst" : "not yet armed"}`),
    figures(
      hasVitals && ["To the vitals", `${tenthsText(hit.depthM)} m`],
      hasVitals && ["Past the gap", percent(hit.depthShare)],
      hasVitals && ["Past plates", percent(hit.platesShare)],
      ["Damage share", percent(hit.damageShare)],
    ),
    reason && el("p", "dim", reason),
  ];
}

function endText({ reason, isBroken, hasFaultyFuze }: v1.ShellEnded): string {
  const text =
    reason === v1.EndReason.DUD ? "Did not burst" : capitalize(humanize(v1.EndReason[reason]));
  if (isBroken) return `${text}: it had broken up`;
  return hasFaultyFuze ? `${text}: it was a dud` : text;
}

function damageText({ cause, amount, compartment }: v1.DamageDealt): string {
  return cause === v1.DamageCause.DETONATION
    ? `A magazine blows up, for ${integerText(amount)} more`
    : `${integerText(amount)} damage${compartment && ` in ${humanize(compartment)}`}`;
}

function headline({ event, fragmentEndsM: { length } }: Step): string | undefined {
  const { kind } = event;
  switch (kind.case) {
    case "waterEntered":
      return capitalize(remarksOn(event)[0] ?? "into the sea");
    case "shellEnded":
      return endText(kind.value) + (length ? `, ${length} fragments` : "");
    case "damageDealt":
      return damageText(kind.value);
    case "compartmentChanged": {
      const { compartment, change } = kind.value;
      return `${capitalize(humanize(compartment))}: ${humanize(v1.CompartmentChange[change])}`;
    }
    case "shipSunk":
      return `The ship ${sinkingVerb(kind.value) ?? "sinks"}`;
    default:
      return undefined;
  }
}

/** Lists a shell's steps. Plates have the same numbers as their labels in the 3D view. */
export function shotReport({ steps }: Trace): HTMLElement {
  const items = steps.map((step) => {
    const { kind } = step.event;
    if (kind.case === "plateHit") return el("li", "plate", ...plateParts(kind.value, step));
    if (kind.case === "torpedoEnded" && kind.value.hit) {
      return el("li", {}, ...torpedoParts(kind.value.hit, step.why));
    }
    const text = headline(step);
    return text && el("li", {}, el("b", {}, text), step.why !== "" && el("p", "dim", step.why));
  });
  return el("div", "shot-report", verdict(steps.map(({ event }) => event)), el("ol", {}, ...items));
}
