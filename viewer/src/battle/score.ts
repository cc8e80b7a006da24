import { v1, type Timeline } from "@broadside/client";

import { el, fill, meter, setShare, setText } from "../page/dom.js";
import { teamOf } from "../page/palette.js";
import { clockText, title, integerText, percent, tenthsText } from "../page/format.js";
import type { Moment } from "../scene/battle_scene.js";
import { inTeamColor, shipName, teamMark } from "./labels.js";
import type { ShipStatus } from "./roster.js";
import { zoneBadge } from "./zone_badges.js";

const END_REASON_TEXTS = new Map([
  [v1.MatchEndReason.SUNK, "A team has no ship afloat."],
  [v1.MatchEndReason.ABANDONED, "All players left."],
  [v1.MatchEndReason.TIME, "Time ran out."],
  [v1.MatchEndReason.DIRECTOR, "The director ended the match."],
  [v1.MatchEndReason.POINTS, "It was decided on points."],
  [v1.MatchEndReason.FORFEIT, "A team left its ships."],
]);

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

export const winnerText = (team: number): string => (team ? `${teamOf(team).name} wins` : "A draw");

interface Column {
  heading: string;
  text: (score: v1.Score) => string;
  /** If given, the column is shown only if this is not 0 for some ship. */
  use?: (score: v1.Score) => number;
}

const COLUMNS: Column[] = [
  { heading: "Damage", text: (score) => integerText(score.damageDealt) },
  { heading: "Sank", text: (score) => String(score.shipsSunk) },
  { heading: "Damaging hits", text: (score) => `${score.shellsHit} of ${score.shellsFired}` },
  {
    heading: "Torpedoes",
    text: (score) => `${score.torpedoesHit} of ${score.torpedoesLaunched}`,
    use: (score) => score.torpedoesLaunched,
  },
  {
    heading: "Captured",
    text: (score) => tenthsText(score.zonesCaptured),
    use: (score) => score.zonesCaptured,
  },
  {
    heading: "Defended",
    text: (score) => percent(score.zonesDefended),
    use: (score) => score.zonesDefended,
  },
  {
    heading: "Spotting",
    text: (score) => integerText(score.spottingDamage),
    use: (score) => score.spottingDamage,
  },
];

export function scoreboard(
  { reason, winningTeam, scoreboard, points }: v1.MatchEnded,
  { roster }: Timeline,
): HTMLElement {
  const columns = COLUMNS.filter(({ use }) => !use || scoreboard.some(use));
  const headings = ["Captain", "Ship", ...columns.map(({ heading }) => heading)].map((text) =>
    el("th", {}, text),
  );
  const rows = scoreboard.map((score) => {
    const joined = roster.get(score.shipId);
    const cells = [
      el("span", "row", teamMark(joined?.team), shipName(joined)),
      title(joined?.shipClass ?? ""),
      ...columns.map(({ text }) => text(score)),
    ];
    return el("tr", score.sunk ? "dim" : "", ...cells.map((cell) => el("td", {}, cell)));
  });
  const totals = points.map((total, i) => `${teamOf(i + 1).name} ${integerText(total)}`);
  return el(
    "section",
    "panel ending",
    el("h1", {}, winnerText(winningTeam)),
    totals.length > 0 && el("b", {}, totals.join(", ")),
    el("p", "dim", END_REASON_TEXTS.get(reason)),
    el(
      "div",
      {},
      el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows)),
    ),
  );
}
