import type { v1 } from "@broadside/client";

import { el, setOptions, type Choice } from "../page/dom.js";
import { title } from "../page/format.js";
import { load, store } from "../page/storage.js";
import { token } from "../page/token.js";
import { helmAddress, leaveSeat, validName } from "./seat.js";

/** The form in which the user chooses a name, a ship and a mode, and takes the helm. */
export function helmForm(content: v1.Content, openMatchId: (mode: string) => number): HTMLElement {
  const armed = content.shipClasses.filter(({ batteries }) => batteries.length > 0);
  const largest = [...armed].sort((a, b) => b.hitPoints - a.hitPoints)[0];
  const ship = el("select", { ariaLabel: "Your ship" });
  setOptions(
    ship,
    armed.map(({ name }) => [name, title(name)]),
    largest?.name ?? "",
  );
  const mode = el("select", { ariaLabel: "Mode" });
  const modes = content.modes.map((name): Choice => [name, title(name)]);
  setOptions(mode, [["", "Any mode"], ...modes], "");
  // With a token, the server takes the name from that.
  const name = el("input", {
    ariaLabel: "Your name",
    placeholder: "Your name",
    value: load("name"),
    size: 12,
    hidden: token() !== "",
  });
  name.oninput = () => store("name", validName(name.value));
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    leaveSeat(
      helmAddress({
        ship: ship.value,
        name: load("name"),
        mode: mode.value,
        matchId: openMatchId(mode.value),
      }),
    );
  };
  return el(
    "form",
    { className: "row helm-form", onsubmit },
    name,
    ship,
    mode,
    el("button", "primary", "Take the helm"),
  );
}
