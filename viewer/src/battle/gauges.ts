import type { Ship, v1 } from "@broadside/client";

import { button, el, fill, meter, setShare, setText } from "../page/dom.js";
import { percent, shellText, integerText } from "../page/format.js";
import type { Moment } from "../scene/moment.js";
import { velocityOf } from "../scene/vectors.js";
import { ConsumableButtons } from "./consumable_buttons.js";
import { leaveSeat } from "./seat.js";
import { turretStatus, type Aim } from "./turret_status.js";
import { hasSecondaries, type Weapon } from "./weapons.js";

const MPS_PER_KNOT = 1852 / 3600;

const KEYS = [
  ["W S", "throttle"],
  ["A D", "rudder"],
  ["Click", "fire"],
  ["Z", "zoom on target"],
  ["Q E", "look around"],
] as const;
const SECONDARY_KEY = ["X", "secondaries on target"] as const;

export interface HelmActions {
  choose(weapon: Weapon): void;
  repair(): void;
  useConsumable(index: number): void;
  toggleSecondaries(): void;
}

export const needsRepair = ({ burning, flooding, disabled }: v1.ShipState): boolean =>
  burning.length + flooding.length + disabled.length > 0;

/** The player's panel: speed, throttle, rudder, hit points, shells and turrets. */
export class Gauges {
  readonly element: HTMLElement;
  readonly #speed = el("b", "speed");
  readonly #helm = el("span", "dim helm");
  readonly #health = meter();
  readonly #state = el("span", "dim");
  readonly #turrets = el("span", "row turrets");
  readonly #repair: HTMLButtonElement;
  readonly #secondaries: HTMLButtonElement;
  readonly #consumables: ConsumableButtons;
  readonly #choices: Map<Weapon, HTMLButtonElement>;

  constructor(
    private readonly shipClass: v1.ShipClass,
    shellTypes: v1.ShellType[],
    weapons: Weapon[],
    actions: HelmActions,
  ) {
    this.#choices = new Map(
      weapons.map((weapon, i) => {
        const type = shellTypes.find(({ name }) => name === weapon.shellType);
        return [weapon, button(`${i + 1} · ${shellText(type)}`, () => actions.choose(weapon))];
      }),
    );
    this.#repair = button("", () => actions.repair());
    this.#consumables = new ConsumableButtons(shipClass.consumables, (i) =>
      actions.useConsumable(i),
    );
    this.#secondaries = button("P · Secondaries", () => actions.toggleSecondaries());
    this.#secondaries.hidden = !hasSecondaries(shipClass);
    const keys = (hasSecondaries(shipClass) ? [...KEYS, SECONDARY_KEY] : KEYS).map(([key, does]) =>
      el("span", {}, el("kbd", {}, key), ` ${does}`),
    );
    this.element = el(
      "div",
      "panel bar gauges",
      el("div", "row", this.#speed, this.#helm, el("span", "grow"), this.#turrets),
      this.#health,
      el(
        "div",
        "row",
        ...this.#choices.values(),
        this.#secondaries,
        el("span", "grow"),
        this.#state,
      ),
      el(
        "div",
        "row",
        this.#repair,
        ...this.#consumables.elements,
        el("span", "grow"),
        button("Leave", () => leaveSeat(), "small"),
      ),
      el("div", "row dim keys", ...keys),
    );
  }

  show(moment: Moment, ship: Ship, chosen: Weapon, aim: Aim | undefined): void {
    const { throttle, rudder, hitPoints, repairInS, burning, flooding, sunk } = ship.state;
    const drive =
      throttle === 0
        ? "Stop"
        : `${percent(Math.abs(throttle))} ${throttle > 0 ? "ahead" : "astern"}`;
    setText(this.#speed, `${(velocityOf(ship).length() / MPS_PER_KNOT).toFixed(1)} kn`);
    setText(
      this.#helm,
      sunk ? "Sunk" : drive + (rudder < 0 ? ", to port" : rudder > 0 ? ", to starboard" : ""),
    );
    setShare(this.#health, hitPoints / Math.max(this.shipClass.hitPoints, 1));
    const conditions = [
      burning.length > 0 && "On fire",
      flooding.length > 0 && "Flooding",
      ship.state.disabled.length > 0 && "Module out",
      ship.state.healable >= 1 && `${integerText(ship.state.healable)} healable`,
    ];
    setText(
      this.#state,
      [...conditions.filter(Boolean), `${integerText(hitPoints)} HP`].join(" · "),
    );
    setText(this.#repair, repairInS > 0 ? `R · Repair in ${Math.ceil(repairInS)} s` : "R · Repair");
    this.#repair.disabled = repairInS > 0 || !needsRepair(ship.state);
    this.#consumables.show(moment, ship.state);
    this.#secondaries.ariaPressed = String(!ship.state.secondariesHoldFire);
    for (const [weapon, choice] of this.#choices) choice.ariaPressed = String(weapon === chosen);

    const chips = this.shipClass.turrets.map((turret, i) => {
      const status = turretStatus(turret, i, ship, aim);
      return (
        turret.battery === chosen.battery &&
        el("span", status === "ready" ? "chip ready" : "chip", status)
      );
    });
    fill(this.#turrets, ...chips);
  }
}
