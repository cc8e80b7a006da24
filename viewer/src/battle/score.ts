import { v1, type Timeline } from "@broadside/client";

import { el, meter, setShare, setText } from "../page/dom.js";
import { teamOf } from "../page/palette.js";
import { clockText, title, integerText } from "../page/format.js";
import { inTeamColor, shipName, teamMark } from "./labels.js";
import type { ShipStatus } from "./roster.js";

const END_REASON_TEXTS = new Map([
  [v1.MatchEndReason.SUNK, "A team has no ship afloat."],
  [v1.MatchEndReason.ABANDONED, "All players left."],
  [v1.MatchEndReason.TIME, "Time ran out."],
  [v1.MatchEndReason.DIRECTOR, "The director ended the match."],
]);

/** Shows the clock, and each team's number of ships afloat and share of hit points. */
export class ScoreBar {
  readonly #clock = el("b", { className: "clock", role: "timer" });
  readonly #limit = el("span", "dim limit");
  readonly #sides = [1, 2].map((team) => ({ team, afloat: el("b"), bar: meter() }));
  readonly element = el("div", "panel score row");

  constructor() {
    const [left, right] = this.#sides.map(({ team, afloat, bar }) =>
      inTeamColor(el("span", "row side", bar, teamMark(team), afloat), team),
    );
    if (left && right) this.element.append(left, el("span", {}, this.#clock, this.#limit), right);
  }

  show(statuses: ShipStatus[], timeS: number, limitS: number): void {
    setText(this.#clock, clockText(timeS));
    setText(this.#limit, limitS > 0 ? ` / ${clockText(limitS)}` : "");
    for (const { team, afloat, bar } of this.#sides) {
      const own = statuses.filter(({ joined }) => joined.team === team);
      const sum = (key: "hitPoints" | "hitPointsMax"): number =>
        own.reduce((all, one) => all + one[key], 0);
      setText(afloat, String(own.filter(({ isSunk }) => !isSunk).length));
      setShare(bar, sum("hitPoints") / Math.max(sum("hitPointsMax"), 1));
    }
  }
}

export const winnerText = (team: number): string => (team ? `${teamOf(team).name} wins` : "A draw");

export function scoreboard(
  { reason, winningTeam, scoreboard }: v1.MatchEnded,
  { roster }: Timeline,
): HTMLElement {
  const headings = ["Captain", "Ship", "Damage", "Sank", "Damaging hits"].map((text) =>
    el("th", {}, text),
  );
  const rows = scoreboard.map(
    ({ shipId, damageDealt, shipsSunk, shellsHit, shellsFired, sunk }) => {
      const joined = roster.get(shipId);
      const cells = [
        el("span", "row", teamMark(joined?.team), shipName(joined)),
        title(joined?.shipClass ?? ""),
        integerText(damageDealt),
        String(shipsSunk),
        `${shellsHit} of ${shellsFired}`,
      ];
      return el("tr", sunk ? "dim" : "", ...cells.map((cell) => el("td", {}, cell)));
    },
  );
  return el(
    "section",
    "panel ending",
    el("h1", {}, winnerText(winningTeam)),
    el("p", "dim", END_REASON_TEXTS.get(reason)),
    el(
      "div",
      {},
      el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows)),
    ),
  );
}
