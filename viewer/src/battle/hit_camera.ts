import type { Timeline } from "@broadside/client";

import { ArmorModel } from "../armor/armor_model.js";
import { ArmorView } from "../armor/armor_view.js";
import { thicknessLegend } from "../armor/legends.js";
import { shotReport } from "../armor/shot_report.js";
import { closeOnBack } from "../page/address.js";
import { button, el } from "../page/dom.js";
import type { Page } from "../page/page.js";
import { kilometers, shellText, title } from "../page/format.js";
import type { ShipAssetCache } from "../scene/ship_asset_cache.js";
import { attackerAndTarget } from "./feed.js";
import type { Hit } from "./hit.js";

/** Shows a hit in X-ray, in place of the battle, until the page's scope closes. */
export async function showHit(
  page: Page,
  assets: ShipAssetCache,
  { roster }: Timeline,
  hit: Hit,
): Promise<void> {
  const { scope } = page;
  const target = roster.get(hit.targetId);
  if (!target) return;
  const asset = await assets.asset(target.shipClass);
  if (scope.isClosed) return;
  const model = new ArmorModel(asset, hit.pose?.turretTurnDeg);
  model.setXray(true);
  const armorView = new ArmorView(scope);
  armorView.setModel(model);
  const trace = hit.trace();
  armorView.setTrace(trace);

  const shell = shellText(assets.shellNamed(hit.shellType));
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
      button("Again", () => armorView.replay()),
    ),
    attackerAndTarget(roster.get(hit.shooterId), "hit", target),
    el("p", "dim", `${shell}${range} against ${title(target.shipClass)}`),
    shotReport(trace),
  );
  armorView.element.append(report, el("div", "panel legend", thicknessLegend()));
  addEventListener("keydown", ({ key }) => key === "Escape" && close(), scope);
  page.canvasHost.show(armorView, scope);
  back.focus();
  armorView.lookAcross(trace);
}
