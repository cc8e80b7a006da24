import type { Timeline } from "@broadside/client";

import { ArmorModel } from "../armor/armor_model.js";
import { DryDock } from "../armor/dry_dock.js";
import { thicknessLegend } from "../armor/legends.js";
import { story } from "../armor/story.js";
import { closeOnBack } from "../page/address.js";
import { button, el } from "../page/dom.js";
import type { Page } from "../page/page.js";
import { kilometers, shellText, title } from "../page/wording.js";
import type { Shipyard } from "../scene/shipyard.js";
import { parties } from "./feed.js";
import type { Hit } from "./hit_log.js";

/** Shows a hit in X-ray, in place of the battle, until the page's scope closes. */
export async function showHit(
  page: Page,
  shipyard: Shipyard,
  { roster }: Timeline,
  hit: Hit,
): Promise<void> {
  const { scope } = page;
  const target = roster.get(hit.targetId);
  if (!target) return;
  const design = await shipyard.design(target.shipClass);
  if (scope.isClosed) return;
  const model = new ArmorModel(design, hit.pose?.turretTurnDeg);
  model.setXray(true);
  const dock = new DryDock(scope);
  dock.setModel(model);
  const trace = hit.trace();
  dock.setTrace(trace);

  const shell = shellText(shipyard.shellNamed(hit.flight?.fired.shellType));
  const range = hit.rangeM === undefined ? "" : ` from ${kilometers(hit.rangeM)},`;
  const close = closeOnBack(scope);
  const back = button("Back to the battle", close, "primary grow");
  const report = el(
    "aside",
    { className: "panel report", role: "dialog", ariaLabel: "Hit camera" },
    el(
      "div",
      "row",
      back,
      button("Again", () => dock.replay()),
    ),
    parties(roster.get(hit.shooterId), "hit", target),
    el("p", "dim", `${shell}${range} against ${title(target.shipClass)}`),
    story(trace),
  );
  dock.element.append(report, el("div", "panel legend", thicknessLegend()));
  addEventListener("keydown", ({ key }) => key === "Escape" && close(), scope);
  page.stage.show(dock, scope);
  back.focus();
  dock.lookAcross(trace);
}
