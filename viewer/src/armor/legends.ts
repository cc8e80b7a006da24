import { el, swatch } from "../page/dom.js";
import { OUTCOMES, THICKNESS_STOPS, thicknessColor, UNPAINTED } from "../page/palette.js";
import { percent } from "../page/format.js";
import type { Painting } from "./painting.js";

export function thicknessLegend(): HTMLElement {
  const bar = el("div", "scale");
  const colors = THICKNESS_STOPS.map(({ mm }) => thicknessColor(mm));
  bar.style.background = `linear-gradient(to right, ${colors.join()})`;
  const ticks = el("div", "ticks", ...THICKNESS_STOPS.map(({ mm }) => el("span", {}, String(mm))));
  return el("div", "thicknesses", el("h2", {}, "Thickness, mm"), bar, ticks);
}

/** Lists each outcome with its share of the shots that hit the ship. */
export function outcomeLegend({ counts, painted, cells }: Painting, angleDeg: number): HTMLElement {
  const hits = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const entries = [...OUTCOMES].map(([outcome, { name, color }]) => {
    const share = (counts.get(outcome) ?? 0) / Math.max(hits, 1);
    return el("li", "row", swatch(color), el("span", "grow", name), el("b", {}, percent(share)));
  });
  entries.push(el("li", "row", swatch(UNPAINTED.color), el("span", "grow", UNPAINTED.name)));
  const heading =
    painted < cells
      ? `Painting… ${percent(painted / cells)}`
      : `Of the shells that hit, from ${angleDeg}°`;
  return el("div", "outcomes", el("h2", {}, heading), el("ul", {}, ...entries));
}
