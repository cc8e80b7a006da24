import type { Client, Match, Timeline, v1 } from "@broadside/client";

import type { Source } from "./battle_view.js";

/** So many flushes behind the server, there is nearly always a snapshot on either side. */
const FLUSHES_BEHIND = 2.5;

/** A running match, shown a little in the past. While no news comes, it stands still. */
export class Live implements Source {
  readonly recordingId = 0;
  readonly #behindS: number;
  #shownS = 0;

  constructor(
    client: Client,
    private readonly match: Match,
  ) {
    this.#behindS = FLUSHES_BEHIND / client.welcome.flushHz;
  }

  get timeline(): Timeline {
    return this.match.timeline;
  }

  get content(): v1.Content {
    return this.match.content;
  }

  get settings(): v1.MatchSettings | undefined {
    return this.match.joined.settings;
  }

  // After the end its own clock runs on, so that the last ship is seen to sink.
  advance(elapsedS: number): number {
    const { ending, startS, endS } = this.timeline;
    const nowS = Math.min(this.match.timeS() - this.#behindS, endS + this.#behindS);
    this.#shownS = Math.max(nowS, startS, ending ? this.#shownS + elapsedS : 0);
    return this.#shownS;
  }
}
