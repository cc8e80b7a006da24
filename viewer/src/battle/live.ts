import type { Client, Match, MatchOptions } from "@broadside/client";

import type { Page } from "../page/page.js";
import { BattleView, type MatchSource } from "./battle_view.js";

/** So many flushes behind the server, there is nearly always a snapshot on either side. */
const FLUSHES_BEHIND = 2.5;
const CHECK_PERIOD_S = 0.2;

/** A hidden tab's timers may run only once a minute, and the feed must not miss events meanwhile. */
export const LIVE_OPTIONS: MatchOptions = { keepS: 90 };

/** A running match, shown a little in the past. While no news comes, it stands still. */
function liveSource(client: Client, match: Match): MatchSource {
  const { timeline, content, joined } = match;
  const behindS = FLUSHES_BEHIND / client.welcome.flushHz;
  let shownS = 0;
  // After the end its own clock runs on, so that the last ship is seen to sink.
  const advance = (elapsedS: number): number => {
    const nowS = Math.min(match.timeS() - behindS, timeline.endS + behindS);
    shownS = Math.max(nowS, timeline.startS, timeline.ending ? shownS + elapsedS : 0);
    return shownS;
  };
  return { timeline, content, settings: joined.settings, recordedMatchId: 0, advance };
}

/**
 * Returns when the match is over, and leaves the view up. A client that had to begin afresh may have
 * come back to other ships and another map, so it gets a new view.
 */
export async function showLive(
  page: Page,
  client: Client,
  match: Match,
  addControls: (page: Page, view: BattleView) => void,
): Promise<BattleView> {
  for (;;) {
    const part = page.child();
    const source = liveSource(client, match);
    const view = await BattleView.open(part, client, source);
    addControls(part, view);
    while (match.timeline === source.timeline) {
      if (match.isOver) return view;
      await page.scope.sleep(CHECK_PERIOD_S);
    }
    part.scope.close();
  }
}
