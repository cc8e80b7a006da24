import { playRecording, Refused, Timeline, type Client, type v1 } from "@broadside/client";

import type { MatchSource } from "../battle/battle_view.js";
import { sinkingSOf } from "../scene/wrecks.js";

/** This bounds the memory that a recording takes. */
const PAGES_MAX = 1000;

/** An address gives the time to a tenth of a second, so a time this near to the end is the end. */
const END_TOLERANCE_S = 0.051;

/** A recording, which can be played while the rest of it loads. */
export class Playback implements MatchSource {
  readonly timeline = new Timeline();
  readonly content: v1.Content;
  readonly settings?: v1.MatchSettings;
  readonly info?: v1.RecordingInfo;
  isLoading = true;
  isPlaying = true;
  speed = 1;
  /** The playback position, which may be ahead of what has loaded. */
  timeS = 0;
  /** How long the end has been shown. Time continues, so that the last ship is seen to sink. */
  #afterEndS?: number;

  static async open(client: Client, recordedMatchId: number): Promise<Playback> {
    const pages = playRecording(client, recordedMatchId);
    const { value: first } = await pages.next();
    if (!first) throw new Error("the recording has no first page");
    return new Playback(recordedMatchId, first, first.content ?? client.content, pages);
  }

  private constructor(
    readonly recordedMatchId: number,
    first: v1.PlaybackAnswer,
    content: v1.Content,
    private readonly pages: AsyncGenerator<v1.PlaybackAnswer, void>,
  ) {
    this.content = content;
    this.settings = first.settings;
    this.info = first.info;
    this.#add(first);
  }

  get durationS(): number {
    return Math.max(this.isLoading ? (this.info?.elapsedS ?? 0) : 0, this.timeline.endS);
  }

  /** If the server stops giving pages, what has come can still be played. */
  async loadRest(): Promise<void> {
    let count = 1;
    try {
      for await (const page of this.pages) {
        this.#add(page);
        if (++count === PAGES_MAX) break;
      }
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
    }
    this.isLoading = false;
  }

  advance(elapsedS: number): number {
    const { endS } = this.timeline;
    if (this.isPlaying && this.timeS < endS)
      this.timeS = Math.min(this.timeS + this.speed * elapsedS, endS);
    if (this.isLoading || this.timeS < endS - END_TOLERANCE_S) {
      this.#afterEndS = undefined;
      return Math.min(this.timeS, endS);
    }
    const sinkingS = sinkingSOf(this.settings);
    // After a jump to the end, that ship has already gone down.
    this.#afterEndS = (this.#afterEndS ?? (this.isPlaying ? 0 : sinkingS)) + elapsedS;
    [this.timeS, this.isPlaying] = [endS, false];
    return endS + (this.timeline.ending ? Math.min(this.#afterEndS, sinkingS) : 0);
  }

  #add({ events, snapshots }: v1.PlaybackAnswer): void {
    for (const event of events) this.timeline.addEvent(event);
    for (const snapshot of snapshots) this.timeline.addSnapshot(snapshot);
  }
}
