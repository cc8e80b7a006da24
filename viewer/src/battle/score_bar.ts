import { v1 } from "@broadside/client";

import { el, fill, meter, setShare, setText } from "../page/dom.js";
import { clockText, integerText } from "../page/format.js";
import type { Moment } from "../scene/moment.js";
import { inTeamColor, teamMark } from "./labels.js";
import type { ShipStatus } from "./roster.js";
import { zoneBadge } from "./zone_badges.js";

/** Returns the time since the battle started, or 0 before that. */
function battleTimeS({ timeline, timeS, game, settings }: Moment): number {
  const nowS = Math.min(timeS, timeline.endS);
  const battle = game.phase === v1.Phase.ENDING ? timeline.gameAt(game.sinceS - 1e-6) : game;
  if (battle.phase !== v1.Phase.BATTLE) return 0;
  return nowS - (battle.untilS > 0 ? battle.untilS - (settings?.durationS ?? 0) : battle.sinceS);
}

/**
 * Shows the clock, the zones, and for each team its ships afloat and either its points or its share
 * of hit points.
 */
export class ScoreBar {
  readonly #clock = el("b", { className: "clock", role: "timer" });
  readonly #limit = el("span", "dim limit");
  readonly #zones = el("span", "row zones");
  readonly #sides = [1, 2].map((team) => ({
    team,
    afloat: el("b"),
    bar: meter(),
    points: el("b", "points"),
  }));
  readonly element = el("div", "panel score row");

  constructor() {
    const [left, right] = this.#sides.map(({ team, afloat, bar, points }) =>
      inTeamColor(el("span", "row side", bar, points, teamMark(team), afloat), team),
    );
    const middle = el("span", "middle", el("span", {}, this.#clock, this.#limit), this.#zones);
    if (left && right) this.element.append(left, middle, right);
  }

  show(statuses: ShipStatus[], moment: Moment): void {
    const { game, settings } = moment;
    const limitS = settings?.durationS ?? 0;
    setText(this.#clock, clockText(battleTimeS(moment)));
    setText(this.#limit, limitS > 0 ? ` / ${clockText(limitS)}` : "");
    fill(this.#zones, ...game.zones.map(zoneBadge));
    for (const { team, afloat, bar, points } of this.#sides) {
      const own = statuses.filter(({ joined }) => joined.team === team);
      const sum = (key: "hitPoints" | "hitPointsMax"): number =>
        own.reduce((all, one) => all + one[key], 0);
      setText(afloat, String(own.filter(({ isSunk }) => !isSunk).length));
      const scored = game.points.get(team);
      points.hidden = scored === undefined;
      setText(points, integerText(scored ?? 0));
      const [part, whole] =
        scored === undefined
          ? [sum("hitPoints"), sum("hitPointsMax")]
          : [scored, settings?.pointsToWin ?? 0];
      setShare(bar, part / Math.max(whole, 1));
    }
  }
}
