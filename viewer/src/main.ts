import "./page/page.css";

import { inspect } from "./armor/inspector.js";
import { takeHelm } from "./battle/take_helm.js";
import { watch } from "./battle/watch.js";
import { currentRoute } from "./page/address.js";
import { showFailure, showNoWebGl } from "./page/failures.js";
import { Page } from "./page/page.js";
import { Scope } from "./page/scope.js";
import { Stage } from "./page/stage.js";
import { takeTokenFromAddress } from "./page/token.js";
import { showRecordings } from "./recordings/list.js";
import { play } from "./recordings/play.js";

interface Screen {
  tab: string;
  show: (page: Page, params: URLSearchParams) => Promise<void>;
}

const WATCH: Screen = { tab: "battle", show: watch };
const SCREENS = new Map<string, Screen>([
  ["helm", { tab: "battle", show: takeHelm }],
  ["armor", { tab: "armor", show: inspect }],
  ["recordings", { tab: "recordings", show: showRecordings }],
  ["play", { tab: "recordings", show: play }],
]);

function run(stage: Stage): void {
  let scope = new Scope();
  const open = (): void => {
    scope.close();
    scope = new Scope();
    takeTokenFromAddress();
    const { path, params } = currentRoute();
    const { tab, show } = SCREENS.get(path) ?? WATCH;
    for (const link of document.querySelectorAll<HTMLElement>("nav a")) {
      link.ariaCurrent = link.dataset.tab === tab ? "page" : null;
    }
    const page = new Page(stage, scope, (error) => {
      scope.close();
      scope = new Scope();
      showFailure(error, scope, open);
    });
    page.run(show(page, params));
  };
  addEventListener("hashchange", open);
  open();
}

document.querySelector("#booting")?.remove();
const stage = Stage.open();
if (stage) run(stage);
else showNoWebGl(new Scope());
