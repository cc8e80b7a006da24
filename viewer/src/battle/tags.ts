import type { v1 } from "@broadside/client";
import type { PerspectiveCamera } from "three";

import { arrange, el, meter, setShare } from "../page/dom.js";
import { placeAt, spotOf, type Spot } from "../page/stage.js";
import type { Theater } from "../scene/theater.js";
import { inTeamColor, shipName, teamMark } from "./labels.js";
import { healthOf, type Standing } from "./roster.js";

const TAG_PX = { width: 64, height: 30 };

/** A label over each ship afloat. Where a nearer one is in the way, it is only its team's mark. */
export class Tags {
  readonly element = el("div", { className: "marks", ariaHidden: "true" });
  readonly #tags = new WeakMap<v1.ShipJoined, HTMLElement>();

  show(
    standings: Standing[],
    theater: Theater,
    camera: PerspectiveCamera,
    followedId: number,
  ): void {
    const seen = standings.flatMap((standing) => {
      const { shipId } = standing.joined;
      const top =
        standing.isSunk || shipId === followedId ? undefined : theater.modelOf(shipId)?.top;
      if (!top) return [];
      const tag = this.#tags.get(standing.joined) ?? this.#add(standing.joined);
      return [
        {
          standing,
          tag,
          spot: spotOf(top, camera, this.element),
          farM: top.distanceTo(camera.position),
        },
      ];
    });
    arrange(
      this.element,
      seen.map(({ tag }) => tag),
    );

    const taken: Spot[] = [];
    for (const { standing, tag, spot } of seen.sort((a, b) => a.farM - b.farM)) {
      placeAt(tag, spot);
      if (!spot) continue;
      const isCrowded = taken.some(
        ({ x, y }) => Math.abs(x - spot.x) < TAG_PX.width && Math.abs(y - spot.y) < TAG_PX.height,
      );
      if (!isCrowded) taken.push(spot);
      tag.classList.toggle("crowded", isCrowded);
      setShare(tag, healthOf(standing));
    }
  }

  #add(joined: v1.ShipJoined): HTMLElement {
    const tag = el("div", "tag", el("div", {}, shipName(joined), meter(), teamMark(joined.team)));
    this.#tags.set(joined, inTeamColor(tag, joined.team));
    return tag;
  }
}
