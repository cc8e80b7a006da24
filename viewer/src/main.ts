import "./page/page.css";

import { inspect } from "./armor/inspector.js";
import { takeHelm } from "./battle/take_helm.js";
import { heldSeat, helmAddress } from "./battle/seat.js";
import { watch } from "./battle/watch.js";
import { currentRoute } from "./page/address.js";
import { button, el } from "./page/dom.js";
import { showFailure, showNoWebGl, tokenForm } from "./page/failures.js";
import { showNotice } from "./page/notice.js";
import { Page } from "./page/page.js";
import { Scope } from "./page/scope.js";
import { CanvasHost } from "./page/canvas_host.js";
import { takeTokenFromAddress, token } from "./page/token.js";
import { showRecordings } from "./recordings/list.js";
import { play } from "./recordings/play.js";

interface Screen {
  tab: string;
  show: (page: Page, params: URLSearchParams) => Promise<void>;
}

const SCREENS = new Map<string, Screen>([
  ["", { tab: "battle", show: watch }],
  ["helm", { tab: "battle", show: takeHelm }],
  ["armor", { tab: "armor", show: inspect }],
  ["recordings", { tab: "recordings", show: showRecordings }],
  ["play", { tab: "recordings", show: play }],
]);

function run(canvasHost: CanvasHost): void {
  const tokenButton = document.querySelector<HTMLElement>("#token");
  let scope = new Scope();
  const open = (): void => {
    scope.close();
    scope = new Scope();
    takeTokenFromAddress();
    const { path, params } = currentRoute();
    const screen = SCREENS.get(path);
    for (const link of document.querySelectorAll<HTMLElement>("nav a")) {
      link.ariaCurrent = link.dataset.tab === screen?.tab ? "page" : null;
    }
    if (tokenButton) tokenButton.hidden = token() === "";
    if (!screen) {
      const text = el("p", {}, "The viewer has no screen at this address. Choose one above.");
      showNotice(scope, "No such page", text);
      return;
    }
    const page = new Page(canvasHost, scope, (error) => {
      scope.close();
      scope = new Scope();
      showFailure(error, scope, open);
    });
    page.run(screen.show(page, params));
  };
  tokenButton?.addEventListener("click", () => {
    scope.close();
    scope = new Scope();
    showNotice(scope, "Use another token", tokenForm(open), button("Cancel", open));
  });
  // While the user has a ship, the links to the battle lead to its helm.
  for (const link of document.querySelectorAll<HTMLAnchorElement>('header a[href="#/"]')) {
    link.onclick = () => {
      const seat = heldSeat();
      link.href = seat && !seat.isOver ? helmAddress(seat) : "#/";
    };
  }
  addEventListener("hashchange", open);
  open();
}

document.querySelector("#booting")?.remove();
const canvasHost = CanvasHost.open();
if (canvasHost) run(canvasHost);
else showNoWebGl(new Scope());
