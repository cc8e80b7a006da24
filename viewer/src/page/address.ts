// The URL's fragment selects the screen and its parameters, as in "#/armor?ship=iowa".
import type { Scope } from "./scope.js";

interface Route {
  path: string;
  params: URLSearchParams;
}

export function currentRoute(): Route {
  const [, path = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { path: path.toLowerCase().replace(/\/$/, ""), params: new URLSearchParams(query) };
}

export function addressOf(path: string, params: URLSearchParams | Record<string, string>): string {
  const query = new URLSearchParams(params).toString().replaceAll("%2C", ",");
  return query ? `#/${path}?${query}` : `#/${path}`;
}

/** Opens a screen, or reopens it if it is the current one. */
export function go(address: string): void {
  if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** Changes the address without reopening the screen or adding a history entry. */
export function rewriteAddress(address: string): void {
  if (address !== location.hash) history.replaceState(null, "", address);
}

/**
 * Adds a history entry, so that the browser's Back closes the scope and stays on the screen.
 * Returns a function that closes the scope and removes the entry.
 */
export function closeOnBack(scope: Scope): () => void {
  history.pushState(null, "");
  addEventListener("popstate", () => scope.close(), scope);
  return () => {
    if (!scope.isClosed) history.back();
    scope.close();
  };
}

/** The one of `names` that matches in any case. If none does, `name` is returned unchanged. */
export const matchingName = (name: string, names: readonly string[]): string =>
  names.find((one) => one.toLowerCase() === name.toLowerCase()) ?? name;

/** Parses a finite number, or returns undefined. */
export function numberIn(text: string | null | undefined): number | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** Returns the address's match id, or 0 if it has no valid one. */
export function matchIdIn(params: URLSearchParams): number {
  const id = numberIn(params.get("match")) ?? 0;
  return id === id >>> 0 ? id : 0;
}
