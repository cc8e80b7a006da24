// The seat that this browser tab has in a match. It is remembered so that a reload, or a visit to
// another screen, returns to the same ship.
import { addressOf, go } from "../page/address.js";
import { load, store } from "../page/storage.js";

const NAME_BYTES_MAX = 64;

export interface Seat {
  matchId: number;
  ship: string;
  name: string;
  /** The mode of a new match. If it is empty, the server chooses. */
  mode?: string;
  /** As last ordered. A bot may change it while the player is away. */
  throttle?: number;
  isOver?: boolean;
}

export const heldSeat = (): Seat | undefined =>
  load("seat") ? (JSON.parse(load("seat")) as Seat) : undefined;

export const holdSeat = (seat: Seat | undefined): void =>
  store("seat", seat ? JSON.stringify(seat) : "");

/** Forgets the seat, and opens another screen. */
export function leaveSeat(address = addressOf("", {})): void {
  holdSeat(undefined);
  go(address);
}

export const resumeKey = (): Uint8Array =>
  Uint8Array.from(JSON.parse(`[${load("resume_key")}]`) as number[]);

export const keepResumeKey = (key: Uint8Array): void => store("resume_key", key.join());

/** Returns a seat's address, without the keys that are empty or 0. */
export function helmAddress({ ship, name, mode = "", matchId }: Seat): string {
  const params = Object.entries({ ship, name, mode, match: matchId ? `${matchId}` : "" });
  return addressOf("helm", new URLSearchParams(params.filter(([, value]) => value !== "")));
}

/** The text as a name that the server accepts: without control characters, and cut to its limit. */
export function validName(text: string): string {
  const bytes = new Uint8Array(NAME_BYTES_MAX);
  const { written } = new TextEncoder().encodeInto(text.replace(/\p{Cc}/gu, "").trim(), bytes);
  return new TextDecoder().decode(bytes.subarray(0, written));
}
