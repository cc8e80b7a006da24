import { ArmorModel } from "../armor/armor_model.js";
import { DryDock } from "../armor/dry_dock.js";
import { thicknessLegend } from "../armor/legends.js";
import { story } from "../armor/story.js";
import { button, el } from "../page/dom.js";
import type { Page } from "../page/page.js";
import { kilometers, shellText, title } from "../page/wording.js";
import type { Shipyard } from "../scene/shipyard.js";
import { parties } from "./feed.js";
import type { Hit } from "./hit.js";

/** Shows a hit in X-ray, in place of the battle, until the page's scope closes. */
export async function showHit(page: Page, shipyard: Shipyard, hit: Hit): Promise<void> {
  const { scope } = page;
  const design = await shipyard.design(hit.target.shipClass);
  if (scope.isClosed) return;
  const model = new ArmorModel(design, hit.turretTurnDeg);
  model.setXray(true);
  const dock = new DryDock(scope);
  dock.setModel(model);
  dock.setTrace(hit.trace);

  const shell = shellText(shipyard.shellNamed(hit.flight.fired.shellType));
  const back = button("Back to the battle", () => scope.close(), "primary grow");
  const report = el(
    "aside",
    { className: "panel report", role: "dialog", ariaLabel: "Hit camera" },
    el(
      "div",
      "row",
      back,
      button("Again", () => dock.replay()),
    ),
    parties(hit.shooter, "hit", hit.target),
    el(
      "p",
      "dim",
      `${shell} from ${kilometers(hit.rangeM)}, against ${title(hit.target.shipClass)}`,
    ),
    story(hit.trace),
  );
  dock.element.append(report, el("div", "panel legend", thicknessLegend()));
  addEventListener("keydown", ({ key }) => key === "Escape" && scope.close(), scope);
  page.stage.show(dock, scope);
  back.focus();
  dock.lookAcross(hit.trace);
}
