import { listRecordings, type v1 } from "@broadside/client";

import { winnerText } from "../battle/score.js";
import { addressOf } from "../page/address.js";
import { button, el, mount } from "../page/dom.js";
import { showNotice, whileLoading } from "../page/notice.js";
import type { Page } from "../page/page.js";
import { clockText, matchName, title } from "../page/wording.js";

import "./recordings.css";

const HEADS = ["Match", "Began", "Map", "Rules", "Ships", "Length", "Result"];

function line(info: v1.RecordingInfo): HTMLElement {
  const href = addressOf("play", { match: `${info.matchId}` });
  const cells = [
    el("a", { href }, el("bdi", {}, matchName(info))),
    new Date(1000 * info.beganUnixS).toLocaleString(undefined, {
      dateStyle: "medium",
      timeStyle: "short",
    }),
    title(info.mapName),
    title(info.rules),
    String(info.ships),
    clockText(info.elapsedS),
    winnerText(info.winningTeam),
  ];
  return el("tr", {}, ...cells.map((cell) => el("td", {}, cell)));
}

/** A page may have none that this client can play, and still be followed by others. */
async function nextFew(
  pages: AsyncIterator<v1.RecordingsAnswer, void>,
): Promise<v1.RecordingsAnswer | undefined> {
  for (;;) {
    const { done, value } = await pages.next();
    if (done) return undefined;
    if (value.recordings.length > 0 || value.beforeMatchId === 0) return value;
  }
}

export async function showRecordings(page: Page): Promise<void> {
  const client = await page.connect();
  let pages = listRecordings(client);
  let first = await whileLoading(page.scope, "Loading…", nextFew(pages));
  if (!first?.isRecording) {
    const text = el("p", {}, "Start it with ", el("code", {}, "--data-dir"), " to have it record.");
    showNotice(page.scope, "This server keeps no recordings", text);
    return;
  }
  const notice = showNotice(
    page.scope,
    "No recordings yet",
    el("p", {}, "A match is listed here once it has ended."),
  );
  while (!first?.recordings.length) {
    await page.scope.sleep(2);
    pages = listRecordings(client);
    first = await nextFew(pages);
  }
  notice.close();

  const lines = el("tbody");
  const add = (found: v1.RecordingsAnswer | undefined): void => {
    lines.append(...(found?.recordings ?? []).map(line));
    older.hidden = !found?.beforeMatchId;
  };
  const older = button("Older", () => page.run(nextFew(pages).then(add)));
  add(first);
  const head = el("thead", {}, el("tr", {}, ...HEADS.map((text) => el("th", {}, text))));
  const list = el("div", {}, el("h1", {}, "Recordings"), el("table", {}, head, lines), older);
  mount(el("section", "view recordings", list), page.scope);
}
