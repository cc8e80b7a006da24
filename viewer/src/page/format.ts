import { v1 } from "@broadside/client";

/**
 * Turns "TOO_THICK" or "aft_engine_room" into words. An enum value newer than the viewer is
 * "unknown".
 */
export const humanize = (name: string | undefined): string =>
  (name ?? "unknown").replaceAll("_", " ").toLowerCase();

export const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const sentence = (text: string): string => capitalize(text).replace(/\.?$/, ".");

/** Formats the name of a ship class, a map or a ruleset. */
export const title = (name: string): string => capitalize(name.replaceAll("_", " "));

export const integerText = (value: number): string => Math.round(value).toLocaleString("en-US");

/** Formats a number with one decimal, which is left out if it is 0. */
export const tenthsText = (value: number): string => String(Number(value.toFixed(1)));

export const kilometers = (m: number): string => `${(m / 1000).toFixed(1)} km`;

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

export function clockText(timeS: number): string {
  const seconds = Math.floor(Math.max(timeS, 0));
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function shellText(type: v1.ShellType | undefined): string {
  if (type?.kind === v1.ShellKind.TORPEDO) return "Torpedo";
  return type ? `${Math.round(type.caliberMm)} mm ${v1.ShellKind[type.kind]}` : "Shell";
}

/** A plate's name, with the turret that carries it. `part` is a turret's name or "hull". */
export const plateName = ({ plate, part }: { plate: string; part: string }): string =>
  part === "hull" || part === "" ? plate : `${plate} of ${humanize(part)}`;

export const matchName = ({ name, matchId }: { name: string; matchId: number }): string =>
  name || `Match ${matchId}`;

const REFUSALS = new Map([
  [v1.Refusal.NO_SUCH_MATCH, "That match has ended."],
  [v1.Refusal.MATCH_FULL, "That match is full."],
  [v1.Refusal.SERVER_FULL, "The server has no room for another match."],
  [v1.Refusal.OUT_OF_RANGE, "Out of range."],
  [v1.Refusal.NOT_ON_TARGET, "No loaded turret is on target yet."],
  [v1.Refusal.ELEVATION_LIMIT, "The guns cannot be raised or lowered that far."],
  [v1.Refusal.BLIND_SECTOR, "Your own ship is in the line of fire."],
  [v1.Refusal.TOO_CLOSE, "That is too close for the guns."],
  [v1.Refusal.OUT_OF_ACTION, "The turrets are out of action."],
  [v1.Refusal.NOT_STARTED, "The battle has not started."],
  [v1.Refusal.MATCH_ENDING, "The battle is over."],
  [v1.Refusal.UNKNOWN_MODE, "There is no such mode, or the server's map has no zones for it."],
  [v1.Refusal.TOO_MANY_RESUMES, "You have rejoined too often. Try again in a minute."],
  [v1.Refusal.NOT_ALLOWED, "The token, or the server's config, does not allow this."],
  [v1.Refusal.DRAINING, "The server is about to stop."],
  [v1.Refusal.NO_SUCH_RECORDING, "There is no such recording of a finished match."],
]);

export const refusalText = (refusal: v1.Refusal): string =>
  REFUSALS.get(refusal) ?? sentence(humanize(v1.Refusal[refusal]));
