// The join token lasts as long as the browser's tab. It never stays in the address, which is shared.
import { addressOf, currentRoute, rewriteAddress } from "./address.js";

const KEY = "broadside.token";

let inMemory = "";

export function token(): string {
  try {
    return sessionStorage.getItem(KEY) ?? inMemory;
  } catch {
    return inMemory;
  }
}

export function keepToken(text: string): void {
  inMemory = text.trim();
  try {
    sessionStorage.setItem(KEY, inMemory);
  } catch {
    // A browser that forbids storage has to be given it again after a reload.
  }
}

export function takeTokenFromAddress(): void {
  const { path, params } = currentRoute();
  const given = params.get("token");
  if (given === null) return;
  keepToken(given);
  params.delete("token");
  rewriteAddress(addressOf(path, params));
}
