import type { Zone } from "@broadside/client";
import { Vector3, type PerspectiveCamera } from "three";

import { placeAt, screenPointOf } from "../page/screen_point.js";
import { el, fill } from "../page/dom.js";
import { percent } from "../page/format.js";
import { teamOf } from "../page/palette.js";
import { zonesOf, type Moment } from "../scene/moment.js";
import { inTeamColor, teamMark } from "./labels.js";

const TAG_HEIGHT_M = 220;

function zoneText({ state, progress }: Zone): string {
  const { name, owningTeam, takingTeam, isContested } = state;
  const parts = [
    owningTeam ? `held by ${teamOf(owningTeam).name}` : "neutral",
    takingTeam > 0 && `${percent(progress)} taken by ${teamOf(takingTeam).name}`,
    isContested && "contested",
  ];
  return `Zone ${name}: ${parts.filter(Boolean).join(", ")}`;
}

/** The zone's name in its owner's color, inside a ring that fills as it is taken. */
export function zoneBadge(zone: Zone): HTMLElement {
  const { name, owningTeam, takingTeam, isContested } = zone.state;
  const className = isContested ? "zone contested" : "zone";
  const badge = el(
    "span",
    { className, role: "img", ariaLabel: zoneText(zone) },
    el("b", "clip", name),
    owningTeam > 0 && teamMark(owningTeam),
  );
  badge.style.setProperty("--taker", teamOf(takingTeam).color);
  badge.style.setProperty("--share", `${takingTeam ? zone.progress : 0}`);
  return inTeamColor(badge, owningTeam);
}

/** Draws each zone's badge over its center. */
export class ZoneTags {
  readonly element = el("div", { className: "marks", ariaHidden: "true" });

  show(moment: Moment, camera: PerspectiveCamera): void {
    const tags = zonesOf(moment).map((zone) => {
      const tag = el("div", "zone-tag", zoneBadge(zone));
      const aboveM = new Vector3(zone.circle.xM, TAG_HEIGHT_M, zone.circle.zM);
      placeAt(tag, screenPointOf(aboveM, camera, this.element));
      return tag;
    });
    fill(this.element, ...tags);
  }
}
