import type { v1 } from "@broadside/client";

import { button, setText } from "../page/dom.js";
import { title } from "../page/format.js";
import type { Moment } from "../scene/moment.js";
import { secondsUntil } from "./signs.js";

/** The keys of a ship's consumables, in their order. Any further ones have only a button. */
export const CONSUMABLE_KEYS = ["T", "Y", "U", "I", "O"];

/** A button for each consumable, with its charges and the time until it is ready. */
export class ConsumableButtons {
  readonly elements: HTMLButtonElement[];

  constructor(
    private readonly consumables: v1.Consumable[],
    use: (index: number) => void,
  ) {
    this.elements = consumables.map((_, i) => button("", () => use(i)));
  }

  show(moment: Moment, { chargesLeft, readyAtTick, effects }: v1.ShipState): void {
    this.elements.forEach((element, i) => {
      const name = this.consumables[i]?.name ?? "";
      const [charges, waitS] = [chargesLeft[i] ?? 0, secondsUntil(readyAtTick[i] ?? 0, moment)];
      const isActive = effects.some((effect) => effect.name === name);
      const wait = waitS > 0 && charges > 0 && !isActive ? ` in ${waitS} s` : "";
      const label = [CONSUMABLE_KEYS[i], `${title(name)} ×${charges}${wait}`];
      setText(element, label.filter(Boolean).join(" · "));
      element.disabled = charges === 0 || waitS > 0;
      element.ariaPressed = String(isActive);
    });
  }
}
