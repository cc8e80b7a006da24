import type { v1 } from "@broadside/client";
import type { PerspectiveCamera } from "three";

import { setChildren, el, meter, setShare } from "../page/dom.js";
import { placeAt, screenPointOf, type ScreenPoint } from "../page/screen_point.js";
import type { BattleScene } from "../scene/battle_scene.js";
import { inTeamColor, shipName, teamMark } from "./labels.js";
import { healthOf, type ShipStatus } from "./roster.js";

const TAG_PX = { width: 64, height: 30 };

/**
 * Draws a name over each ship afloat. A tag that would overlap a nearer one shows only its team's
 * mark.
 */
export class NameTags {
  readonly element = el("div", { className: "marks", ariaHidden: "true" });
  readonly #tags = new WeakMap<v1.ShipJoined, HTMLElement>();

  show(
    statuses: ShipStatus[],
    battleScene: BattleScene,
    camera: PerspectiveCamera,
    followedId: number,
  ): void {
    const seen = statuses.flatMap((status) => {
      const { shipId } = status.joined;
      const top =
        status.isSunk || shipId === followedId ? undefined : battleScene.modelOf(shipId)?.top;
      if (!top) return [];
      const tag = this.#tags.get(status.joined) ?? this.#add(status.joined);
      return [
        {
          status,
          tag,
          screenPoint: screenPointOf(top, camera, this.element),
          farM: top.distanceTo(camera.position),
        },
      ];
    });
    setChildren(
      this.element,
      seen.map(({ tag }) => tag),
    );

    const taken: ScreenPoint[] = [];
    for (const { status, tag, screenPoint } of seen.sort((a, b) => a.farM - b.farM)) {
      placeAt(tag, screenPoint);
      if (!screenPoint) continue;
      const isCrowded = taken.some(
        ({ x, y }) =>
          Math.abs(x - screenPoint.x) < TAG_PX.width && Math.abs(y - screenPoint.y) < TAG_PX.height,
      );
      if (!isCrowded) taken.push(screenPoint);
      tag.classList.toggle("crowded", isCrowded);
      setShare(tag, healthOf(status));
    }
  }

  #add(joined: v1.ShipJoined): HTMLElement {
    const tag = el("div", "tag", el("div", {}, shipName(joined), meter(), teamMark(joined.team)));
    this.#tags.set(joined, inTeamColor(tag, joined.team));
    return tag;
  }
}
