import { ConnectionLost, Refused, v1 } from "@broadside/client";

import { button, el } from "./dom.js";
import { showNotice } from "./notice.js";
import type { Scope } from "./scope.js";
import { keepToken, token } from "./token.js";
import { refusalText, sentence } from "./format.js";

export function showNoWebGl(scope: Scope): void {
  showNotice(
    scope,
    "This browser has no WebGL 2",
    el("p", {}, "The viewer needs it. Turn on hardware acceleration, or try another browser."),
    el(
      "p",
      {},
      "The server is not affected, and ",
      el("code", {}, "broadside shot"),
      " works without it.",
    ),
  );
}

/** A box for a join token, with the command that makes one that every screen accepts. */
export function tokenForm(retry: () => void): HTMLElement {
  const input = el("input", {
    type: "password",
    ariaLabel: "Join token",
    placeholder: "Join token",
    autocomplete: "off",
    required: true,
  });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    keepToken(input.value);
    retry();
  };
  return el(
    "form",
    { className: "token", onsubmit },
    el("div", "row", input, el("button", "primary", "Connect")),
    el(
      "p",
      {},
      "Watching needs a token with the right to spectate, and the helm one with the right to " +
        "play. Get one from your backend, or run this with the server's secret file:",
    ),
    el(
      "code",
      "command",
      "broadside token --secret-file secret --player me --rights spectate,create_matches",
    ),
  );
}

/** Shows why a screen failed, with a retry button or a token form. */
export function showFailure(error: unknown, scope: Scope, retry: () => void): void {
  const again = button("Try again", retry, "primary");
  if (error instanceof ConnectionLost && error.reason === v1.CloseReason.BAD_TOKEN) {
    const title = token() ? "The server refused the token" : "This server needs a token";
    const why = token() !== "" && el("p", {}, sentence(error.message));
    showNotice(scope, title, why, tokenForm(retry));
  } else if (error instanceof ConnectionLost) {
    showNotice(scope, "No connection", el("p", {}, sentence(error.message)), again);
  } else if (error instanceof Refused) {
    const needsRight = error.refusal === v1.Refusal.NOT_ALLOWED && token() !== "";
    const why = el("p", {}, refusalText(error.refusal));
    showNotice(scope, "The server refused", why, needsRight ? tokenForm(retry) : again);
  } else {
    console.error(error);
    showNotice(scope, "The viewer failed", el("p", {}, String(error)), again);
  }
}
