import { v1, type GameState } from "@broadside/client";

import { el, fill, setText } from "../page/dom.js";
import { title } from "../page/format.js";
import type { Moment } from "../scene/moment.js";
import { shipName } from "./labels.js";

/** Returns the whole seconds that are left until a tick, or 0 if it has come. */
export const secondsUntil = (tick: number, { settings, timeS }: Moment): number =>
  Math.max(Math.ceil(tick / (settings?.tickHz ?? 1) - timeS), 0);

function phaseText({ phase, untilS }: GameState, timeS: number): string {
  const leftS = Math.max(Math.ceil(untilS - timeS), 0);
  switch (phase) {
    case v1.Phase.WAITING:
      return untilS > 0 ? `Waiting for players, at most ${leftS} s` : "Waiting for the start";
    case v1.Phase.COUNTDOWN:
      return `The battle starts in ${leftS}`;
    case v1.Phase.ENDING:
      return "Cease fire";
    default:
      return "";
  }
}

function shipSigns(moment: Moment, state: v1.ShipState): (HTMLElement | false)[] {
  const target = moment.timeline.roster.get(state.secondaryTargetId);
  const timed = state.effects.filter(({ endsTick }) => endsTick > 0);
  return [
    state.detected && el("li", "detected", "Detected"),
    ...timed.map(({ name, endsTick }) =>
      el("li", {}, el("bdi", {}, title(name)), ` ${secondsUntil(endsTick, moment)} s`),
    ),
    state.secondariesHoldFire
      ? el("li", {}, "Secondaries silent")
      : !!target && el("li", {}, "Secondaries on ", shipName(target)),
  ];
}

/** Shows the phase of the match, the condition of one ship, and a director's values. */
export class Signs {
  readonly #phase = el("p", { className: "panel phase", hidden: true });
  readonly #ship = el("ul", { className: "signs", ariaLabel: "Condition" });
  readonly #values = el("dl", { className: "panel values", ariaLabel: "Values", hidden: true });
  readonly elements = [this.#phase, this.#ship, this.#values];
  #shownValues = "";

  show(moment: Moment, shipId: number): void {
    const { game, timeline, timeS, ships } = moment;
    const isOver = !!timeline.ending && timeS >= timeline.endS;
    setText(this.#phase, isOver ? "" : phaseText(game, timeS));
    this.#phase.hidden = this.#phase.textContent === "";
    const state = ships.get(shipId)?.state;
    fill(this.#ship, ...(state && !state.sunk && !isOver ? shipSigns(moment, state) : []));
    this.#showValues([...game.values].sort(([a], [b]) => a.localeCompare(b)));
  }

  /** The list is rebuilt only when it changes, so that it can be scrolled and selected. */
  #showValues(values: [key: string, value: string][]): void {
    const text = JSON.stringify(values);
    if (text === this.#shownValues) return;
    this.#shownValues = text;
    const cells = values.flatMap(([key, value]) => [el("dt", "dim", key), el("dd", {}, value)]);
    fill(this.#values, ...cells);
    this.#values.hidden = values.length === 0;
  }
}
