import { Refused, v1, type Client, type Match } from "@broadside/client";

import { addressOf, go, matchIdIn, rewriteAddress } from "../page/address.js";
import { el, setOptions, type Choice } from "../page/dom.js";
import { tokenForm } from "../page/failures.js";
import { showNotice } from "../page/notice.js";
import type { Page } from "../page/page.js";
import type { Scope } from "../page/scope.js";
import { token } from "../page/token.js";
import { matchName, refusalText, title } from "../page/format.js";
import { helmForm } from "./helm_form.js";
import { LIVE_OPTIONS, showLive } from "./live.js";

const LOBBY_PERIOD_S = 1;
const SCOREBOARD_S = 10;
const TRIES_MAX = 20;

const WAITING_TEXTS = new Map<v1.Refusal, [heading: string, text: string]>([
  [
    v1.Refusal.NO_SUCH_MATCH,
    [
      "No matches",
      "A match is shown here as soon as it begins. You can also start one by taking the helm.",
    ],
  ],
  [v1.Refusal.MATCH_FULL, ["No room to watch", "Every match has reached its limit of spectators."]],
  [
    v1.Refusal.NOT_ALLOWED,
    [
      "No match to watch",
      "You may not watch the matches that are running, but you can take the helm. A match with " +
        "fog of war needs a token with the right to spectate and no seat in it, or on a server " +
        'without tokens, a browser on the same machine or access.spectators = "anyone".',
    ],
  ],
]);

const isWatchable = ({ allowsSpectators }: v1.MatchInfo): boolean => allowsSpectators;

/**
 * Joins the wanted match, or else the oldest that this client may watch. Returns a refusal if there
 * is none.
 */
async function joinAny(client: Client, wantedId: number): Promise<Match | v1.Refusal> {
  const isWanted = ({ matchId }: v1.MatchInfo): number => Number(matchId === wantedId);
  const running = await client.listMatches();
  const matches = running.filter(isWatchable).sort((a, b) => isWanted(b) - isWanted(a));
  let refusal = running.length > 0 ? v1.Refusal.NOT_ALLOWED : v1.Refusal.NO_SUCH_MATCH;
  for (const { matchId } of matches.slice(0, TRIES_MAX)) {
    try {
      return await client.join({ role: v1.Role.SPECTATOR, matchId }, LIVE_OPTIONS);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusal = error.refusal;
    }
  }
  return refusal;
}

async function awaitMatch(page: Page, client: Client, wantedId: number): Promise<Match> {
  let shown: { refusal: v1.Refusal; notice: Scope } | undefined;
  for (;;) {
    const found = await joinAny(client, wantedId);
    if (found !== shown?.refusal) shown?.notice.close();
    if (typeof found !== "number") return found;
    if (found !== shown?.refusal) {
      const [heading, text] = WAITING_TEXTS.get(found) ?? ["No match to watch", refusalText(found)];
      const helm = helmForm(client.content, () => 0);
      const needsRight = found === v1.Refusal.NOT_ALLOWED && token() !== "";
      const form = needsRight && tokenForm(() => go(location.hash));
      shown = {
        refusal: found,
        notice: showNotice(page.scope, heading, el("p", {}, text), helm, form),
      };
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
      matches = (await client.listMatches()).filter(isWatchable);
      const choices = matches.map((info): Choice => [
        `${info.matchId}`,
        `${matchName(info)} · ${title(info.mapName)}`,
      ]);
      if (document.activeElement !== picker) setOptions(picker, choices, `${matchId}`);
      picker.hidden = choices.length < 2;
      await page.scope.sleep(3 * LOBBY_PERIOD_S);
    }
  };
  page.run(keepListed());
  const suits = (mode: string): boolean =>
    matches.some(
      (info) =>
        info.matchId === matchId && info.freeSeats.some(Boolean) && (!mode || mode === info.mode),
    );
  return el(
    "div",
    "panel bar row",
    picker,
    helmForm(client.content, (mode) => (suits(mode) ? matchId : 0)),
  );
}

/** Watches one match after another. */
export async function watch(page: Page, params: URLSearchParams): Promise<void> {
  const client = await page.connect();
  for (let wantedId = matchIdIn(params); ; wantedId = 0) {
    const match = await awaitMatch(page, client, wantedId);
    if (match.joined.matchId !== wantedId) rewriteAddress(addressOf("", {}));
    const part = page.child();
    const view = await showLive(part, client, match, (own, { element }) =>
      element.append(toolbar(own, client, match.joined)),
    );
    // The scoreboard gets all of its time after the hit camera is closed.
    const waitS = match.timeline.ending ? SCOREBOARD_S : 0;
    for (
      let shownS = 0;
      view.isCovered || shownS < waitS;
      shownS = view.isCovered ? 0 : shownS + 1
    ) {
      await page.scope.sleep(1);
    }
    part.scope.close();
  }
}
