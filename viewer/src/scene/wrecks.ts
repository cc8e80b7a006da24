import type { Ship } from "@broadside/client";

import type { Moment } from "./moment.js";

/** How long a wreck is shown if the match's `sinking_s` is 0, as in a recording of release 1.0. */
const DEFAULT_SINKING_S = 20;

export const sinkingSOf = (settings: Moment["settings"]): number =>
  settings?.sinkingS || DEFAULT_SINKING_S;

/**
 * Returns the time since a ship sank: 0 if it is afloat, and Infinity if it sank before the viewer
 * joined.
 */
export function sunkForS({ timeline, timeS }: Moment, { state }: Ship): number {
  const sunkAtS = timeline.sunkAtS.get(state.shipId);
  if (sunkAtS === undefined) return state.sunk ? Infinity : 0;
  return Math.max(timeS - sunkAtS, 0);
}

/** Returns how far through its sinking a ship is, from 0 while it floats to 1. */
export const sunkShareOf = (moment: Moment, ship: Ship): number =>
  Math.min(sunkForS(moment, ship) / sinkingSOf(moment.settings), 1);

/**
 * Returns the share of a wreck's descent that the server's poses lack. They stop when the match
 * ends, and they leave the wreck where it was if `sinking_s` is 0.
 */
export function missingDescentShare(moment: Moment, ship: Ship): number {
  const { timeline, timeS, settings } = moment;
  const posedUntilS = Math.min(timeS, timeline.endS);
  const posedShare = settings?.sinkingS ? sunkShareOf({ ...moment, timeS: posedUntilS }, ship) : 0;
  return sunkShareOf(moment, ship) ** 2 - posedShare ** 2;
}
