import { v1 } from "@broadside/client";

import { outcomeOf } from "../armor/shot_report.js";
import { el, fill, swatch } from "../page/dom.js";
import type { Outcome } from "../page/palette.js";
import type { LogEntry } from "./hit_log.js";

/** Ribbons add up until their ship has scored nothing for this long. */
const PAUSE_S = 6;

const SINKING: Outcome = { name: "Sank", color: "#f2f0e6" };
const BY_CHANGE = new Map<v1.CompartmentChange, Outcome>([
  [v1.CompartmentChange.FIRE_STARTED, { name: "Fire", color: "#ff9a3c" }],
  [v1.CompartmentChange.FLOODING_STARTED, { name: "Flooding", color: "#2f8fd0" }],
  [v1.CompartmentChange.MODULE_DISABLED, { name: "Module disabled", color: "#b9a0e0" }],
  [v1.CompartmentChange.MODULE_DESTROYED, { name: "Module destroyed", color: "#8a5fd0" }],
]);

function ribbonsOf(entry: LogEntry, shipId: number): Outcome[] {
  if ("sinking" in entry) return entry.sinking.attackerId === shipId ? [SINKING] : [];
  const { shooterId, events } = entry.hit;
  if (shooterId !== shipId) return [];
  const changes = events.flatMap(({ kind }) =>
    kind.case === "compartmentChanged" ? (BY_CHANGE.get(kind.value.change) ?? []) : [],
  );
  return [outcomeOf(events), ...new Set(changes)];
}

/** Counts the ribbons of a ship's latest run of hits, in the order in which each kind came. */
export function ribbonsAt(
  entries: LogEntry[],
  shipId: number,
  timeS: number,
): Map<Outcome, number> {
  const ribbons: Outcome[] = [];
  for (let i = entries.length - 1, nextS = timeS; shipId !== 0; --i) {
    const entry = entries[i];
    if (!entry || entry.timeS < nextS - PAUSE_S) break;
    const earned = entry.timeS <= timeS ? ribbonsOf(entry, shipId) : [];
    if (earned.length > 0) nextS = entry.timeS;
    ribbons.push(...earned.reverse());
  }
  const counts = new Map<Outcome, number>();
  for (const ribbon of ribbons.reverse()) counts.set(ribbon, (counts.get(ribbon) ?? 0) + 1);
  return counts;
}

/** Shows what one ship's shells and torpedoes have just done. */
export class Ribbons {
  readonly element = el("ul", { className: "ribbons", ariaLabel: "Ribbons" });

  show(entries: LogEntry[], shipId: number, timeS: number): void {
    const items = [...ribbonsAt(entries, shipId, timeS)].map(([{ name, color }, count]) =>
      el("li", "row", swatch(color), name, count > 1 && el("b", {}, `×${count}`)),
    );
    fill(this.element, ...items);
  }
}
