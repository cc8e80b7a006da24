// The join token lasts as long as the browser's tab. It is removed from the address, which may be
// shared.
import { addressOf, currentRoute, rewriteAddress } from "./address.js";
import { load, store } from "./storage.js";

/** The server's limit. A much longer token would not even fit in the hello. */
export const TOKEN_BYTES_MAX = 3072;

export const token = (): string => load("token");

export function keepToken(text: string): void {
  // The remembered seat belongs to the previous token's player.
  if (text.trim() !== token()) store("seat", "");
  store("token", text.trim());
}

export function takeTokenFromAddress(): void {
  const { path, params } = currentRoute();
  const given = params.get("token");
  if (given === null) return;
  keepToken(given);
  params.delete("token");
  rewriteAddress(addressOf(path, params));
}
