import type { Timeline, v1 } from "@broadside/client";

import { plateOutcomeText, verdict } from "../armor/story.js";
import { plateHitsOf } from "../armor/trace.js";
import { arrange, button, el } from "../page/dom.js";
import { kilometers, shellText, tenths } from "../page/wording.js";
import type { Shipyard } from "../scene/shipyard.js";
import type { Moment } from "../scene/theater.js";
import { hitOf, type Hit } from "./hit.js";
import { shipName, teamMark } from "./labels.js";

const LINES_MAX = 5;
const LOOK_BACK_S = 45;

export function parties(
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

/** The latest hits and sinkings. It stands still under the pointer, so that one can be clicked. */
export class Feed {
  readonly #list = el("ol");
  readonly #empty = el("p", "dim", `None in the last ${LOOK_BACK_S} s.`);
  readonly #onlyOwn = el("input", { type: "checkbox" });
  readonly #lines = new WeakMap<v1.Event, HTMLElement>();
  readonly element = el(
    "aside",
    { className: "panel feed", ariaLabel: "Hits" },
    el(
      "div",
      "row",
      el("h2", "grow", "Click a hit to X-ray it"),
      el("label", "row dim", this.#onlyOwn, "This ship"),
    ),
    this.#list,
    this.#empty,
  );

  constructor(
    private readonly shipyard: Shipyard,
    private readonly open: (hit: Hit) => void,
  ) {}

  keepToOneShip(): void {
    this.#onlyOwn.checked = true;
  }

  show({ timeline, timeS }: Moment, thisShipId: number): void {
    if (this.#list.matches(":hover, :has(:focus-visible)")) return;
    const matters = (...ids: (number | undefined)[]): boolean =>
      !this.#onlyOwn.checked || ids.includes(thisShipId);
    const lines: HTMLElement[] = [];
    for (const event of timeline.eventsBetween(timeS - LOOK_BACK_S, timeS).reverse()) {
      if (lines.length === LINES_MAX) break;
      const { kind } = event;
      const flight = kind.case === "shellEnded" ? timeline.flight(kind.value.shellId) : undefined;
      const targets = plateHitsOf(flight?.events ?? []).map(({ shipId }) => shipId);
      const isHit = targets.length > 0 && matters(flight?.fired.shipId, ...targets);
      const line =
        (isHit || kind.case === "shipSunk") &&
        (this.#lines.get(event) ?? this.#write(event, timeline));
      if (!line) continue;
      this.#lines.set(event, line);
      lines.push(line);
    }
    arrange(this.#list, lines);
    this.#empty.hidden = lines.length > 0;
  }

  #write({ kind }: v1.Event, timeline: Timeline): HTMLElement | undefined {
    const { roster } = timeline;
    if (kind.case === "shipSunk") {
      return el(
        "li",
        "sinking",
        parties(roster.get(kind.value.attackerId), "sank", roster.get(kind.value.shipId)),
      );
    }
    const flight = kind.case === "shellEnded" ? timeline.flight(kind.value.shellId) : undefined;
    const hit = flight && hitOf(flight, timeline);
    if (!hit) return undefined;
    const shell = shellText(this.shipyard.shellNamed(flight.fired.shellType));
    const [plate] = plateHitsOf(flight.events).sort((a, b) => b.thicknessMm - a.thicknessMm);
    const armor = plate
      ? `${plate.plate} ${tenths(plate.thicknessMm)} mm, ${plateOutcomeText(plate)}`
      : "";
    const entry = button(verdict(flight.events), () => this.open(hit), "plain");
    const who = parties(hit.shooter, "hit", hit.target);
    who.append(el("span", "dim shell", shell));
    entry.append(who, el("span", "dim clip", `${kilometers(hit.rangeM)}: ${armor}`));
    return el("li", {}, entry);
  }
}
