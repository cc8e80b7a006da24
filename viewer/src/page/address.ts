// What follows the # says which screen is shown, and how: "#/armor?ship=iowa".

export interface Route {
  path: string;
  params: URLSearchParams;
}

export function currentRoute(): Route {
  const [, path = "", query = ""] = /^#?\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  return { path, params: new URLSearchParams(query) };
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

/** Undefined unless the text is a finite number. */
export function numberIn(text: string | null | undefined): number | undefined {
  return text?.trim() && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A match's id, or 0 if the address has none that can be one. */
export function matchIdIn(params: URLSearchParams): number {
  const id = numberIn(params.get("match")) ?? 0;
  return id === id >>> 0 ? id : 0;
}
