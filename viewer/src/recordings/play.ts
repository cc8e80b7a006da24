import { MathUtils } from "three";

import { BattleView } from "../battle/battle_view.js";
import { addressOf, matchIdIn, numberIn, rewriteAddress } from "../page/address.js";
import { button, el, isTyping, setOptions, setText } from "../page/dom.js";
import { whileLoading } from "../page/notice.js";
import type { Page } from "../page/page.js";
import { clockText, percent, tenthsText } from "../page/format.js";
import { Playback } from "./playback.js";

import "./recordings.css";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const SKIPS_S = new Map([
  ["ArrowLeft", -5],
  ["ArrowRight", 5],
]);

function loadStatus({ isLoading, timeline, durationS }: Playback): string {
  if (isLoading) return `${percent(timeline.endS / Math.max(durationS, 1))} loaded`;
  return timeline.ending ? "" : "The rest cannot be loaded";
}

/**
 * Adds the pause, speed and seek controls. While playback is paused, its time is in the address.
 */
function attachPlaybackControls(page: Page, playback: Playback, view: BattleView): void {
  const saveInAddress = (): void => {
    const match = `${playback.recordedMatchId}`;
    rewriteAddress(
      addressOf(
        "play",
        playback.isPlaying ? { match } : { match, at_s: tenthsText(playback.timeS) },
      ),
    );
  };
  const toggle = (): void => {
    if (!playback.isPlaying && playback.timeS >= playback.durationS) playback.timeS = 0;
    playback.isPlaying = !playback.isPlaying;
    saveInAddress();
  };
  const pause = button("Pause", toggle, "primary");
  const scrubber = el("input", {
    type: "range",
    step: "any",
    className: "grow",
    ariaLabel: "Time",
  });
  scrubber.oninput = () => (playback.timeS = scrubber.valueAsNumber);
  scrubber.onchange = saveInAddress;
  const speed = el("select", { ariaLabel: "Speed" });
  setOptions(
    speed,
    SPEEDS.map((times) => [`${times}`, `${times}×`]),
    "1",
  );
  speed.onchange = () => (playback.speed = Number(speed.value));
  const [clock, note] = [el("span", "position"), el("span", "dim")];
  view.element.append(el("div", "panel bar row transport", pause, scrubber, clock, note, speed));

  view.onFrame = () => {
    scrubber.max = `${playback.durationS}`;
    if (!scrubber.matches(":active")) scrubber.valueAsNumber = playback.timeS;
    setText(pause, playback.isPlaying ? "Pause" : "Play");
    setText(clock, `${clockText(playback.timeS)} / ${clockText(playback.durationS)}`);
    setText(note, loadStatus(playback));
  };
  const onKey = (event: KeyboardEvent): void => {
    if (isTyping(event) || view.isCovered) return;
    if (event.code === "Space" && !(event.target instanceof HTMLButtonElement)) toggle();
    const skipS = SKIPS_S.get(event.code);
    if (skipS === undefined) return;
    playback.timeS = MathUtils.clamp(playback.timeS + skipS, 0, playback.durationS);
  };
  addEventListener("keydown", onKey, page.scope);
  addEventListener("keyup", ({ code }) => SKIPS_S.has(code) && saveInAddress(), page.scope);
}

export async function play(page: Page, params: URLSearchParams): Promise<void> {
  const client = await page.connect();
  const playback = await whileLoading(
    page.scope,
    "Loading the recording…",
    Playback.open(client, matchIdIn(params)),
  );
  const atS = numberIn(params.get("at_s"));
  playback.timeS = Math.max(atS ?? 0, 0);
  playback.isPlaying = atS === undefined;
  page.run(playback.loadRest());
  attachPlaybackControls(page, playback, await BattleView.open(page, client, playback));
}
