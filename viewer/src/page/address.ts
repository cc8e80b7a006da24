// What follows the # says which screen is shown, and how: "#/armor?ship=iowa".
import type { Scope } from "./scope.js";

export interface Route {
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

/** Opens a screen, afresh even if it is the one that is open. */
export function go(address: string): void {
  if (address === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}

/** The screen stays as it is, and the history gets no entry. */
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

/** Undefined unless the text is a finite number. */
export function numberIn(text: string | null | undefined): number | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A match's id, or 0 if the address has none that can be one. */
export function matchIdIn(params: URLSearchParams): number {
  const id = numberIn(params.get("match")) ?? 0;
  return id === id >>> 0 ? id : 0;
}
