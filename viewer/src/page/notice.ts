import { el, mount, type Child } from "./dom.js";
import type { Scope } from "./scope.js";

/** Shows a full-screen message until the returned scope is closed. */
export function showNotice(parent: Scope, title: string, ...body: Child[]): Scope {
  const scope = parent.child();
  mount(
    el("section", { className: "notice", role: "status" }, el("h1", {}, title), ...body),
    scope,
  );
  return scope;
}

export async function whileLoading<T>(scope: Scope, title: string, work: Promise<T>): Promise<T> {
  const notice = showNotice(scope, title, el("progress"));
  try {
    const result = await work;
    scope.signal.throwIfAborted();
    return result;
  } finally {
    notice.close();
  }
}
