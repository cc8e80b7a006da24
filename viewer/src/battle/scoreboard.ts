import { v1, type Timeline } from "@broadside/client";

import { el } from "../page/dom.js";
import { integerText, percent, tenthsText, title } from "../page/format.js";
import { teamOf } from "../page/palette.js";
import { shipName, teamMark } from "./labels.js";

const END_REASON_TEXTS = new Map([
  [v1.MatchEndReason.SUNK, "A team has no ship afloat."],
  [v1.MatchEndReason.ABANDONED, "All players left."],
  [v1.MatchEndReason.TIME, "Time ran out."],
  [v1.MatchEndReason.DIRECTOR, "The director ended the match."],
  [v1.MatchEndReason.POINTS, "It was decided on points."],
  [v1.MatchEndReason.FORFEIT, "A team left its ships."],
]);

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
