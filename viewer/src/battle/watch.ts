import { Refused, v1, type Client, type Match } from "@broadside/client";

import { addressOf, matchIdIn, rewriteAddress } from "../page/address.js";
import { button, el, offer, type Choice } from "../page/dom.js";
import { showNotice } from "../page/notice.js";
import type { Page } from "../page/page.js";
import { matchName, title } from "../page/wording.js";
import { BattleView } from "./battle_view.js";
import { Live } from "./live.js";

const LOBBY_PERIOD_S = 1;
const SCOREBOARD_S = 10;

const watchable = async (client: Client): Promise<v1.MatchInfo[]> =>
  (await client.listMatches()).filter(({ allowsSpectators }) => allowsSpectators);

/** A choice of ship, and the button that goes to sea in it. */
function helmForm(content: v1.Content, openMatchId: () => number): HTMLElement {
  const armed = content.shipClasses.filter(({ batteries }) => batteries.length > 0);
  const largest = [...armed].sort((a, b) => b.hitPoints - a.hitPoints)[0];
  const ship = el("select", { ariaLabel: "Your ship" });
  offer(
    ship,
    armed.map(({ name }) => [name, title(name)]),
    largest?.name ?? "",
  );
  const go = (): void => {
    const match = openMatchId();
    location.hash = addressOf(
      "helm",
      match ? { ship: ship.value, match: `${match}` } : { ship: ship.value },
    );
  };
  return el("div", "row", ship, button("Take the helm", go, "primary"));
}

/** The wanted match, or else the oldest. It waits for one if need be. */
async function joinOne(page: Page, client: Client, wantedId: number): Promise<Match> {
  const waiting = page.scope.child();
  for (let isFirst = true; ; isFirst = false) {
    const matches = await watchable(client);
    const found = matches.find(({ matchId }) => matchId === wantedId) ?? matches[0];
    try {
      const match =
        found && (await client.join({ role: v1.Role.SPECTATOR, matchId: found.matchId }));
      if (match) {
        waiting.close();
        return match;
      }
    } catch (error) {
      if (!(error instanceof Refused && error.refusal === v1.Refusal.NO_SUCH_MATCH)) throw error;
    }
    if (isFirst) {
      const text =
        "One that can be watched shows here as soon as it begins. Or fight the bots yourself.";
      showNotice(
        waiting,
        "No matches",
        el("p", {}, text),
        helmForm(client.content, () => 0),
      );
    }
    await page.scope.sleep(LOBBY_PERIOD_S);
  }
}

function toolbar(page: Page, client: Client, { matchId }: v1.Joined): HTMLElement {
  const picker = el("select", { ariaLabel: "Match", hidden: true });
  picker.onchange = () => (location.hash = addressOf("", { match: picker.value }));
  let matches: v1.MatchInfo[] = [];
  const keepListed = async (): Promise<void> => {
    for (;;) {
      matches = await watchable(client);
      const choices = matches.map((info): Choice => [
        `${info.matchId}`,
        `${matchName(info)} · ${title(info.mapName)}`,
      ]);
      if (document.activeElement !== picker) offer(picker, choices, `${matchId}`);
      picker.hidden = choices.length < 2;
      await page.scope.sleep(3 * LOBBY_PERIOD_S);
    }
  };
  page.run(keepListed());
  const hasRoom = (): boolean =>
    matches.some((info) => info.matchId === matchId && info.freeSeats.some(Boolean));
  return el(
    "div",
    "panel bar row",
    picker,
    helmForm(client.content, () => (hasRoom() ? matchId : 0)),
  );
}

/** Watches one match after another. */
export async function watch(page: Page, params: URLSearchParams): Promise<void> {
  const client = await page.connect();
  for (let wantedId = matchIdIn(params); ; wantedId = 0) {
    const match = await joinOne(page, client, wantedId);
    if (match.joined.matchId !== wantedId) rewriteAddress(addressOf("", {}));
    const part = page.child();
    const view = await BattleView.open(part, client, new Live(client, match));
    view.element.append(toolbar(part, client, match.joined));
    if (await match.over) await page.scope.sleep(SCOREBOARD_S);
    while (view.isCovered) await page.scope.sleep(LOBBY_PERIOD_S);
    part.scope.close();
  }
}
