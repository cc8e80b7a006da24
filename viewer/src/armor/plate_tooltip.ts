import { Refused, v1, type Client } from "@broadside/client";
import { MathUtils } from "three";

import { el, fill, type Child } from "../page/dom.js";
import { LatestJobRunner } from "../page/latest_job_runner.js";
import type { Page } from "../page/page.js";
import { screenPointOfEvent } from "../page/pointer.js";
import { placeAt, type ScreenPoint } from "../page/screen_point.js";
import { capitalize, percent, plateName, refusalText, tenthsText } from "../page/format.js";
import type { Pick } from "./armor_model.js";
import type { ArmorView } from "./armor_view.js";
import { engagementOf, type Inspection } from "./inspection.js";
import { armorKindText } from "./remarks.js";
import { figures, plateOutcomeText } from "./shot_report.js";

const POINTER_GAP_PX = 16;

function verdictText(answer: v1.PlateAnswer): string {
  const { outcome, ricochetChance } = answer;
  const text = capitalize(plateOutcomeText(answer));
  const isUncertain = ricochetChance > 0 && outcome !== v1.PlateOutcome.RICOCHET;
  return isUncertain ? `${text}, unless it ricochets (${percent(ricochetChance)})` : text;
}

function describe(
  { plate, part }: Pick,
  answer: v1.PlateAnswer | Refused,
  angleDeg: number,
): Child[] {
  const nominal: [string, string] = ["Nominal", `${tenthsText(plate.thicknessMm)} mm`];
  const name = el("b", {}, capitalize(plateName({ plate: plate.name, part })));
  if (answer instanceof Refused)
    return [name, figures(nominal), el("p", "dim", refusalText(answer.refusal))];
  return [
    el("div", "row", name, el("span", "grow"), el("span", "dim bearing", `from ${angleDeg}°`)),
    el("p", "dim small", capitalize(armorKindText(plate.armor))),
    el("p", "outcome", verdictText(answer)),
    figures(
      nominal,
      ["Angle", `${tenthsText(answer.obliquityDeg)}°`],
      ["Effective", `${tenthsText(answer.effectiveMm)} mm`],
      ["Penetration", `${tenthsText(answer.penetrationMm)} mm`],
    ),
    el("p", "dim small", answer.why),
  ];
}

/** A card beside the pointer, which says what the shell would do to the plate under it. */
export class PlateTooltip {
  readonly #card = el("div", { className: "panel plate-tooltip", role: "tooltip", hidden: true });
  readonly #runner: LatestJobRunner;
  #pointer?: ScreenPoint;

  constructor(
    page: Page,
    private readonly client: Client,
    private readonly armorView: ArmorView,
    private readonly inspection: () => Inspection,
  ) {
    this.#runner = new LatestJobRunner(page);
    armorView.viewport.append(el("div", "marks", this.#card));
    const pointAt = (screenPoint: ScreenPoint | undefined): void => {
      this.#pointer = screenPoint;
      if (!screenPoint) this.#card.hidden = true;
      this.#place();
      this.#runner.run(() => this.#update());
    };
    armorView.surface.addEventListener("pointermove", (event) =>
      pointAt(event.buttons ? undefined : screenPointOfEvent(event)),
    );
    armorView.surface.addEventListener("pointerleave", () => pointAt(undefined));
  }

  /** Call when the inspection has changed. The card is hidden until it has the new figures. */
  refresh(): void {
    this.#card.hidden = true;
    this.#runner.run(() => this.#update());
  }

  async #update(): Promise<void> {
    const inspection = this.inspection();
    const pick = this.#pointer && this.armorView.pick(this.#pointer);
    if (pick) {
      const { x, y, z } = pick.pointM;
      const engagement = engagementOf(inspection);
      const answer = await this.client
        .ask("plate", { engagement, triangle: pick.triangle, shipAimM: { x, y, z } })
        .catch((error: unknown) => {
          if (error instanceof Refused) return error;
          throw error;
        });
      if (inspection !== this.inspection()) return;
      fill(this.#card, ...describe(pick, answer, inspection.angleDeg));
    }
    this.#card.hidden = !pick || !this.#pointer;
    this.armorView.surface.style.cursor = pick ? "crosshair" : "";
    this.#place();
  }

  /** Puts the card below the pointer, or above it if there is no room, and inside the viewport. */
  #place(): void {
    if (!this.#pointer) return;
    const { x, y } = this.#pointer;
    const { clientWidth, clientHeight } = this.armorView.viewport;
    const { offsetWidth, offsetHeight } = this.#card;
    const fitsBelow = y + POINTER_GAP_PX + offsetHeight <= clientHeight;
    placeAt(this.#card, {
      x: MathUtils.clamp(x + POINTER_GAP_PX, 0, clientWidth - offsetWidth),
      y: fitsBelow ? y + POINTER_GAP_PX : Math.max(y - POINTER_GAP_PX - offsetHeight, 0),
    });
  }
}
