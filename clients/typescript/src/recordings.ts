import type { Client } from "./client.js";
import { Refused } from "./errors.js";
import * as v1 from "./generated/broadside_pb.js";

const RESTARTS_MAX = 3;

/** Yields pages of the finished matches that this client may play, newest first. */
export async function* listRecordings(client: Client): AsyncGenerator<v1.RecordingsAnswer, void> {
  let beforeMatchId = 0;
  do {
    const page = await client.ask("recordings", { beforeMatchId });
    yield page;
    beforeMatchId = page.beforeMatchId;
  } while (beforeMatchId !== 0);
}

/**
 * Yields each page of a recording once and in order. It starts over if the server's cursor expires.
 */
export async function* playRecording(
  client: Client,
  matchId: number,
): AsyncGenerator<v1.PlaybackAnswer, void> {
  for (let page = 0, yielded = 0, restarts = 0; ;) {
    let answer: v1.PlaybackAnswer;
    try {
      answer = await client.ask("playback", { matchId, page });
    } catch (error) {
      const isLost = error instanceof Refused && error.refusal === v1.Refusal.PLAYBACK_EXPIRED;
      if (!isLost || ++restarts > RESTARTS_MAX) throw error;
      page = 0;
      continue;
    }
    if (page++ === yielded) {
      ++yielded;
      restarts = 0;
      yield answer;
    }
    if (!answer.more) return;
  }
}
