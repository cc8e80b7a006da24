import { MathUtils } from "three";

import { BattleView } from "../battle/battle_view.js";
import { addressOf, matchIdIn, numberIn, rewriteAddress } from "../page/address.js";
import { button, el, isTyping, offer, setText } from "../page/dom.js";
import { whileLoading } from "../page/notice.js";
import type { Page } from "../page/page.js";
import { clockText, percent, tenths } from "../page/wording.js";
import { Reel } from "./reel.js";

import "./recordings.css";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const SKIPS_S = new Map([
  ["ArrowLeft", -5],
  ["ArrowRight", 5],
]);

function remark({ isLoading, timeline, durationS }: Reel): string {
  if (isLoading) return `${percent(timeline.endS / Math.max(durationS, 1))} loaded`;
  return timeline.ending ? "" : "The rest cannot be loaded";
}

/** Pause, speed and scrubbing. While it is paused, the address has the moment. */
function attachTransport(page: Page, reel: Reel, view: BattleView): void {
  const record = (): void => {
    const match = `${reel.recordedMatchId}`;
    rewriteAddress(
      addressOf("play", reel.isPlaying ? { match } : { match, at_s: tenths(reel.timeS) }),
    );
  };
  const toggle = (): void => {
    if (!reel.isPlaying && reel.timeS >= reel.durationS) reel.timeS = 0;
    reel.isPlaying = !reel.isPlaying;
    record();
  };
  const pause = button("Pause", toggle, "primary");
  const scrubber = el("input", {
    type: "range",
    step: "any",
    className: "grow",
    ariaLabel: "Time",
  });
  scrubber.oninput = () => (reel.timeS = scrubber.valueAsNumber);
  scrubber.onchange = record;
  const speed = el("select", { ariaLabel: "Speed" });
  offer(
    speed,
    SPEEDS.map((times) => [`${times}`, `${times}×`]),
    "1",
  );
  speed.onchange = () => (reel.speed = Number(speed.value));
  const [clock, note] = [el("span", "position"), el("span", "dim")];
  view.element.append(el("div", "panel bar row transport", pause, scrubber, clock, note, speed));

  view.onFrame = () => {
    scrubber.max = `${reel.durationS}`;
    if (!scrubber.matches(":active")) scrubber.valueAsNumber = reel.timeS;
    setText(pause, reel.isPlaying ? "Pause" : "Play");
    setText(clock, `${clockText(reel.timeS)} / ${clockText(reel.durationS)}`);
    setText(note, remark(reel));
  };
  const onKey = (event: KeyboardEvent): void => {
    if (isTyping(event) || view.isCovered) return;
    if (event.code === "Space" && !(event.target instanceof HTMLButtonElement)) toggle();
    const skipS = SKIPS_S.get(event.code);
    if (skipS === undefined) return;
    reel.timeS = MathUtils.clamp(reel.timeS + skipS, 0, reel.durationS);
  };
  addEventListener("keydown", onKey, page.scope);
  addEventListener("keyup", ({ code }) => SKIPS_S.has(code) && record(), page.scope);
}

export async function play(page: Page, params: URLSearchParams): Promise<void> {
  const client = await page.connect();
  const reel = await whileLoading(
    page.scope,
    "Loading the recording…",
    Reel.open(client, matchIdIn(params)),
  );
  const atS = numberIn(params.get("at_s"));
  reel.timeS = Math.max(atS ?? 0, 0);
  reel.isPlaying = atS === undefined;
  page.run(reel.loadRest());
  attachTransport(page, reel, await BattleView.open(page, client, reel));
}
