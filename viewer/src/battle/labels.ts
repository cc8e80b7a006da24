import type { v1 } from "@broadside/client";

import { el } from "../page/dom.js";
import { teamOf } from "../page/palette.js";
import { title } from "../page/format.js";

export function inTeamColor<E extends HTMLElement>(element: E, team: number | undefined): E {
  element.style.setProperty("--team", teamOf(team).color);
  return element;
}

/** Each team has a shape as well as a color. */
export function teamMark(team: number | undefined): HTMLElement {
  const { name, shape } = teamOf(team);
  return inTeamColor(
    el("i", { className: `team-mark ${shape}`, role: "img", ariaLabel: name }),
    team,
  );
}

/** `bdi` stops a name in right-to-left script from reordering the text around it. */
export function shipName(joined: v1.ShipJoined | undefined): HTMLElement {
  const name = joined
    ? joined.playerName || `${title(joined.shipClass)} ${joined.shipId}`
    : "Unknown";
  return el("bdi", "clip", name);
}
