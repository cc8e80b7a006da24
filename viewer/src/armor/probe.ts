import { Refused, type Client, type v1 } from "@broadside/client";

import { el, fill } from "../page/dom.js";
import { Latest } from "../page/latest.js";
import type { Page } from "../page/page.js";
import { spotOfEvent } from "../page/pointer.js";
import { placeAt, type Spot } from "../page/stage.js";
import { capital, percent, refusalText, tenths } from "../page/wording.js";
import type { Pick } from "./armor_model.js";
import type { DryDock } from "./dry_dock.js";
import { engagementOf, type Inspection } from "./inspection.js";
import { figures } from "./story.js";

function describe({ plate }: Pick, answer: v1.PlateAnswer | Refused): HTMLElement[] {
  const nominal: [string, string] = ["Nominal", `${tenths(plate.thicknessMm)} mm`];
  const name = el("b", {}, capital(plate.name));
  if (answer instanceof Refused)
    return [name, figures(nominal), el("p", "dim", refusalText(answer.refusal))];
  return [
    name,
    figures(
      nominal,
      ["Angle", `${tenths(answer.obliquityDeg)}°`],
      ["Effective", `${tenths(answer.effectiveMm)} mm`],
      ["Penetration", `${tenths(answer.penetrationMm)} mm`],
      answer.ricochetChance > 0 && ["Ricochet chance", percent(answer.ricochetChance)],
    ),
  ];
}

/** Shows, beside the pointer, how the plate under it would meet the shell from the camera's side. */
export function attachProbe(
  page: Page,
  client: Client,
  dock: DryDock,
  inspection: () => Inspection,
): void {
  const card = el("div", { className: "panel probe", role: "tooltip", hidden: true });
  const anchor = el("div", {}, card);
  dock.element.append(el("div", "marks", anchor));
  const latest = new Latest(page);

  const probe = (spot: Spot | undefined): void => {
    if (spot) placeAt(anchor, spot);
    else card.hidden = true;
    latest.run(async () => {
      const pick = spot && dock.pick(spot);
      if (pick) {
        const engagement = { ...engagementOf(inspection()), angleDeg: dock.angleDeg };
        const {
          triangle,
          pointM: { x, y, z },
        } = pick;
        const answer = await client
          .ask("plate", { engagement, triangle, shipAimM: { x, y, z } })
          .catch((error: unknown) => {
            if (error instanceof Refused) return error;
            throw error;
          });
        fill(card, ...describe(pick, answer));
      }
      card.hidden = !pick;
      dock.surface.style.cursor = pick ? "crosshair" : "";
    });
  };
  dock.surface.addEventListener("pointermove", (event) =>
    probe(event.buttons ? undefined : spotOfEvent(event)),
  );
  dock.surface.addEventListener("pointerleave", () => probe(undefined));
}
