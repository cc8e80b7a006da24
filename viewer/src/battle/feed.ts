import type { Timeline, v1 } from "@broadside/client";

import { remarksOn, remarksText, sinkingVerb } from "../armor/remarks.js";
import { plateHitText, verdict } from "../armor/shot_report.js";
import { plateHitsOf } from "../armor/trace.js";
import { setChildren, button, el } from "../page/dom.js";
import { kilometers, shellText } from "../page/format.js";
import type { ShipAssetCache } from "../scene/ship_asset_cache.js";
import { HitLog, type LogEntry } from "./hit_log.js";
import type { Hit } from "./hit.js";
import { shipName, teamMark } from "./labels.js";

/** The limit on lines for all ships together. A single ship's hits are not limited. */
const LINES_MAX = 100;

export function attackerAndTarget(
  from: v1.ShipJoined | undefined,
  verb: string,
  to: v1.ShipJoined | undefined,
): HTMLElement {
  return el(
    "span",
    "row parties",
    teamMark(from?.team),
    shipName(from),
    el("span", "dim", verb),
    teamMark(to?.team),
    shipName(to),
  );
}

/**
 * Lists hits and sinkings, newest first. It pauses under the pointer, so that a line can be
 * clicked.
 */
export class Feed {
  readonly log: HitLog;
  // Unlike :hover, these events also end when a finger leaves a touch screen.
  #isPointedAt = false;
  readonly #list = el("ol", {
    onpointerenter: () => (this.#isPointedAt = true),
    onpointerleave: () => (this.#isPointedAt = false),
  });
  readonly #empty = el("p", "dim", "No hits yet.");
  readonly #onlyOwn = el("input", { type: "checkbox" });
  readonly #lines = new WeakMap<LogEntry, { element: HTMLElement; eventCount: number }>();
  readonly element = el(
    "aside",
    { className: "panel feed", ariaLabel: "Hits" },
    el(
      "div",
      "row",
      el("h2", "grow", "Click a hit to X-ray"),
      el("label", "row dim", this.#onlyOwn, "This ship"),
    ),
    this.#list,
    this.#empty,
  );

  constructor(
    private readonly timeline: Timeline,
    private readonly assets: ShipAssetCache,
    private readonly open: (hit: Hit) => void,
  ) {
    this.log = new HitLog(timeline);
  }

  keepToOneShip(): void {
    this.#onlyOwn.checked = true;
  }

  show(timeS: number, thisShipId: number): void {
    this.log.readUntil(timeS);
    if (this.#isPointedAt || this.#list.matches(":has(:focus-visible)")) return;
    const isOwnOnly = this.#onlyOwn.checked;
    const isShown = (entry: LogEntry): boolean =>
      entry.timeS <= timeS &&
      (!isOwnOnly ||
        "sinking" in entry ||
        [entry.hit.shooterId, entry.hit.targetId].includes(thisShipId));
    const entries = this.log.entries.filter(isShown).slice(isOwnOnly ? 0 : -LINES_MAX);
    setChildren(
      this.#list,
      entries.reverse().map((entry) => this.#lineOf(entry)),
    );
    this.#empty.hidden = entries.length > 0;
  }

  /** Returns an entry's line, which is rebuilt when its shell has new events. */
  #lineOf(entry: LogEntry): HTMLElement {
    const eventCount = "hit" in entry ? entry.hit.events.length : 0;
    const line = this.#lines.get(entry);
    if (line?.eventCount === eventCount) return line.element;
    const element = "hit" in entry ? this.#hitLine(entry.hit) : this.#sinkingLine(entry.sinking);
    this.#lines.set(entry, { element, eventCount });
    return element;
  }

  #sinkingLine(sinking: v1.ShipSunk): HTMLElement {
    const { roster } = this.timeline;
    const who = attackerAndTarget(
      roster.get(sinking.attackerId),
      "sank",
      roster.get(sinking.shipId),
    );
    const verb = sinkingVerb(sinking);
    return el("li", "sinking", who, verb && el("span", "dim", `It ${verb}.`));
  }

  #hitLine(hit: Hit): HTMLElement {
    const { roster } = this.timeline;
    const [shooter, target] = [roster.get(hit.shooterId), roster.get(hit.targetId)];
    const isAlly = !!shooter?.team && shooter.team === target?.team;
    const who = attackerAndTarget(shooter, isAlly ? "hit ally" : "hit", target);
    who.append(el("span", "dim shell", shellText(this.assets.shellNamed(hit.shellType))));
    const [plate] = plateHitsOf(hit.events).sort((a, b) => b.thicknessMm - a.thicknessMm);
    const details = [
      hit.rangeM !== undefined && kilometers(hit.rangeM),
      plate && plateHitText(plate),
    ];
    const entry = button(verdict(hit.events), () => this.open(hit), "plain");
    entry.append(who, el("span", "dim clip", details.filter(Boolean).join(": ")));
    const remarks = remarksText([...new Set([...hit.skips, ...hit.events].flatMap(remarksOn))]);
    if (remarks) entry.append(el("span", { className: "dim clip", title: remarks }, remarks));
    return el("li", {}, entry);
  }
}
