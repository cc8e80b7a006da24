import type { Client, Match, MatchOptions } from "@broadside/client";

import type { Page } from "../page/page.js";
import { BattleView, type MatchSource } from "./battle_view.js";

/**
 * The view lags the server by this many flushes, so that it nearly always has two snapshots to
 * interpolate.
 */
const FLUSHES_BEHIND = 2.5;
const CHECK_PERIOD_S = 0.2;

/** A hidden tab's timers may run only once a minute, and the feed must miss no event. */
export const LIVE_OPTIONS: MatchOptions = { keepS: 90 };

/** Shows a running match with a short delay. Time stops while no snapshots arrive. */
function liveSource(client: Client, match: Match): MatchSource {
  const { timeline, content, joined } = match;
  const behindS = FLUSHES_BEHIND / client.welcome.flushHz;
  let shownS = 0;
  // After the match ends, time keeps running so that the last sinking is shown.
  const advance = (elapsedS: number): number => {
    const nowS = Math.min(match.timeS() - behindS, timeline.endS + behindS);
    shownS = Math.max(nowS, timeline.startS, timeline.ending ? shownS + elapsedS : 0);
    return shownS;
  };
  return { timeline, content, settings: joined.settings, recordedMatchId: 0, advance };
}

/**
 * Shows a live match, and returns its view, still open, when the match is over. A resume with a new
 * timeline gets a new view, because the ships and the map may have changed.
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
