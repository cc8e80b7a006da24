import type { Client, Match, Ship, v1 } from "@broadside/client";

import { isTyping } from "../page/dom.js";
import type { Page } from "../page/page.js";
import { screenPointOfEvent } from "../page/pointer.js";
import type { BattleView } from "./battle_view.js";
import { CONSUMABLE_KEYS } from "./consumable_buttons.js";
import { Gauges, needsRepair, type HelmActions } from "./gauges.js";
import { FireControl } from "./fire_control.js";
import { heldSeat, holdSeat } from "./seat.js";
import { aimingLines, hasSecondaries, weaponsOf, type Weapon } from "./weapons.js";

const ORDER_PERIOD_S = 0.125;
const ORBIT_DPS = 70;
const THROTTLE_STEPS = [-1, 0, 0.25, 0.5, 0.75, 1];
const TRIGGERS = ["Space", "Mouse"];
const ALIASES = new Map([
  ["ArrowUp", "KeyW"],
  ["ArrowDown", "KeyS"],
  ["ArrowLeft", "KeyA"],
  ["ArrowRight", "KeyD"],
]);

/** Turns keyboard and mouse input into orders. Keys are matched by position, in any layout. */
export class HelmInput implements HelmActions {
  readonly #fireControl: FireControl;
  readonly #gauges: Gauges;
  readonly #weapons: Weapon[];
  readonly #held = new Set<string>();
  #weapon?: Weapon;
  #throttleStep: number;
  #aimedAtS = -1;
  #isLaunching = false;
  #joined: v1.Joined;

  constructor(
    private readonly page: Page,
    client: Client,
    private readonly match: Match,
    private readonly view: BattleView,
    private readonly shipClass: v1.ShipClass,
  ) {
    const { shellTypes } = match.content;
    this.#weapons = weaponsOf(shipClass, shellTypes);
    this.#weapon = this.#weapons[0];
    this.#joined = match.joined;
    this.#fireControl = new FireControl(page, client, match, view);
    this.#gauges = new Gauges(shipClass, shellTypes, this.#weapons, this);

    view.viewport.append(this.#fireControl.element);
    view.element.append(this.#gauges.element);
    view.surface.classList.add("aiming");
    view.onFrame = (elapsedS) => this.#frame(elapsedS);
    page.scope.defer(() => {
      this.#fireControl.element.remove();
      this.#gauges.element.remove();
      view.surface.classList.remove("aiming");
      view.battleScene.aimingLines = [];
      view.onFrame = view.chase.zoomTargetM = undefined;
    });
    page.scope.every(ORDER_PERIOD_S, () => this.#update());
    this.#listen(page.scope.signal);
    const throttle =
      heldSeat()?.throttle ?? match.timeline.shipAt(match.shipId, Infinity)?.state.throttle ?? 1;
    this.#throttleStep = THROTTLE_STEPS.findIndex((throttleStep) => throttleStep >= throttle);
    this.#steer();
  }

  choose(weapon: Weapon): void {
    this.#weapon = weapon;
  }

  repair(): void {
    if (this.#own && needsRepair(this.#own.state))
      void this.match.order({ case: "repair", value: {} });
  }

  useConsumable(index: number): void {
    const name = this.shipClass.consumables[index]?.name;
    if (name) this.page.run(this.#fireControl.give({ case: "useConsumable", value: { name } }));
  }

  toggleSecondaries(): void {
    this.#setSecondaries({ holdFire: !this.#own?.state.secondariesHoldFire });
  }

  #setSecondaries({ targetId = this.#own?.state.secondaryTargetId, holdFire = false }): void {
    if (hasSecondaries(this.shipClass))
      void this.match.order({ case: "setSecondaries", value: { targetId, holdFire } });
  }

  get #own(): Ship | undefined {
    return this.view.moment.ships.get(this.match.shipId);
  }

  #listen(signal: AbortSignal): void {
    const { surface } = this.view;
    const codeOf = ({ code }: KeyboardEvent): string => ALIASES.get(code) ?? code;
    const onKey = (event: KeyboardEvent): void => {
      if (isTyping(event) || this.view.isCovered) return;
      if (event.code === "Space") event.preventDefault();
      if (!event.repeat) this.#press(codeOf(event));
    };
    const onPointer = (event: MouseEvent): void => {
      this.#fireControl.pointer = screenPointOfEvent(event);
      this.#frame(0);
    };
    addEventListener("keydown", onKey, { signal });
    addEventListener("keyup", (event) => this.#release(codeOf(event)), { signal });
    addEventListener("mouseup", ({ button }) => button === 0 && this.#release("Mouse"), { signal });
    addEventListener("blur", () => this.#held.forEach((code) => this.#release(code)), { signal });
    surface.addEventListener("pointermove", onPointer, { signal });
    surface.addEventListener("mousedown", ({ button }) => button === 0 && this.#press("Mouse"), {
      signal,
    });
  }

  #press(code: string): void {
    this.#held.add(code);
    if (code === "KeyW")
      this.#throttleStep = Math.min(this.#throttleStep + 1, THROTTLE_STEPS.length - 1);
    if (code === "KeyS") this.#throttleStep = Math.max(this.#throttleStep - 1, 0);
    if (/^Key[WASD]$/.test(code)) this.#steer();
    if (code === "KeyR") this.repair();
    if (code === "KeyP") this.toggleSecondaries();
    if (code === "KeyX") this.#setSecondaries({ targetId: this.#fireControl.targetId });
    this.useConsumable(CONSUMABLE_KEYS.findIndex((key) => code === `Key${key}`));
    if (TRIGGERS.includes(code)) this.#sendAim();
    this.#weapon = this.#weapons[Number(/^Digit(\d)$/.exec(code)?.[1]) - 1] ?? this.#weapon;
  }

  #release(code: string): void {
    if (this.#held.delete(code) && /^Key[AD]$/.test(code)) this.#steer();
  }

  /** Returns 1 if only the first key is held, -1 if only the second is, and otherwise 0. */
  #axis(plus: string, minus: string): number {
    return Number(this.#held.has(plus)) - Number(this.#held.has(minus));
  }

  #steer(): void {
    const value = {
      throttle: THROTTLE_STEPS[this.#throttleStep],
      rudder: this.#axis("KeyD", "KeyA"),
    };
    void this.match.order({ case: "steer", value });
    const seat = heldSeat();
    if (seat) holdSeat({ ...seat, throttle: value.throttle });
  }

  #frame(elapsedS: number): void {
    this.view.chase.orbit(ORBIT_DPS * elapsedS * this.#axis("KeyQ", "KeyE"));
    const [own, weapon] = [this.#own, this.#weapon];
    if (!own || !weapon) return;
    this.#fireControl.updateReticle(own, weapon, this.#held.has("KeyZ"));
    const aimM = this.#fireControl.aim?.pointM;
    this.view.battleScene.aimingLines = aimM ? aimingLines(this.shipClass, weapon, own, aimM) : [];
  }

  // It aims only after a new snapshot, so that stale orders do not queue up during a disconnection.
  #update(): void {
    // A bot may have steered the ship during a disconnection.
    if (this.#joined !== this.match.joined) this.#steer();
    this.#joined = this.match.joined;
    if (this.#own && this.#weapon)
      this.#gauges.show(this.view.moment, this.#own, this.#weapon, this.#fireControl.aim);
    if (this.#aimedAtS !== this.match.timeline.endS && !this.view.isCovered) this.#sendAim();
  }

  #sendAim(): void {
    const own = this.#own;
    if (!own || own.state.sunk || !this.#weapon) return;
    this.#aimedAtS = this.match.timeline.endS;
    const isFiring = TRIGGERS.some((code) => this.#held.has(code));
    if (!isFiring || !this.#weapon.torpedo) {
      this.page.run(this.#fireControl.sendAim(own, this.#weapon, isFiring));
    } else if (!this.#isLaunching) this.page.run(this.#launch(own, this.#weapon));
  }

  /** One press of the trigger launches from one mount, however long it is held. */
  async #launch(own: Ship, weapon: Weapon): Promise<void> {
    this.#isLaunching = true;
    const hasLaunched = await this.#fireControl.sendAim(own, weapon, true);
    if (hasLaunched) for (const code of TRIGGERS) this.#held.delete(code);
    this.#isLaunching = false;
  }
}
