import { listRecordings, type Client, type v1 } from "@broadside/client";

import { winnerText } from "../battle/scoreboard.js";
import { addressOf } from "../page/address.js";
import { setChildren, button, el, mount } from "../page/dom.js";
import { LatestJobRunner } from "../page/latest_job_runner.js";
import { showNotice, whileLoading } from "../page/notice.js";
import type { Page } from "../page/page.js";
import { clockText, matchName, title } from "../page/format.js";

import "./recordings.css";

const REFRESH_S_PER_PAGE = 2;
const COLUMN_HEADINGS = ["Match", "Began", "Map", "Rules", "Ships", "Length", "Result"];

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

interface Listing {
  recordings: v1.RecordingInfo[];
  pageCount: number;
  /** Recordings with lower ids are not listed. 0 if there are none. */
  beforeMatchId: number;
}

/** Lists the newest recordings down to this id, and continues past pages that have none to show. */
async function listDownTo(client: Client, matchId: number): Promise<Listing> {
  const listing: Listing = { recordings: [], pageCount: 0, beforeMatchId: 0 };
  for await (const { recordings, beforeMatchId } of listRecordings(client)) {
    listing.recordings.push(...recordings);
    listing.beforeMatchId = beforeMatchId;
    ++listing.pageCount;
    if (recordings.length > 0 && beforeMatchId <= matchId) break;
  }
  return listing;
}

/** Matches end in any order, so each refresh reads every page that is shown. */
export async function showRecordings(page: Page): Promise<void> {
  const client = await page.connect();
  const { isRecording } = await whileLoading(page.scope, "Loading…", client.ask("recordings", {}));
  if (!isRecording) {
    const text = el("p", {}, "Start it with ", el("code", {}, "--data-dir"), " to have it record.");
    showNotice(page.scope, "This server keeps no recordings", text);
    return;
  }

  const body = el("tbody");
  const older = button("Older", () => {
    oldestId = listing.beforeMatchId - 1;
    runner.run(refresh);
  });
  const head = el("thead", {}, el("tr", {}, ...COLUMN_HEADINGS.map((text) => el("th", {}, text))));
  const list = el("div", {}, el("h1", {}, "Recordings"), el("table", {}, head, body), older);
  const runner = new LatestJobRunner(page);
  const rows = new Map<string, HTMLElement>();
  let listing = await whileLoading(page.scope, "Loading…", listDownTo(client, Infinity));
  let oldestId = listing.recordings.at(-1)?.matchId ?? 0;

  const rowOf = (info: v1.RecordingInfo): HTMLElement => {
    const key = `${info.matchId} ${info.beganUnixS}`;
    const row = rows.get(key) ?? line(info);
    rows.set(key, row);
    return row;
  };
  const show = (): void => {
    setChildren(body, listing.recordings.map(rowOf));
    older.hidden = listing.beforeMatchId === 0;
  };
  const refresh = async (): Promise<void> => {
    listing = await listDownTo(client, oldestId);
    show();
  };

  const empty = showNotice(
    page.scope,
    "No recordings yet",
    el("p", {}, "A match is listed here once it has ended."),
  );
  while (listing.recordings.length === 0) {
    await page.scope.sleep(REFRESH_S_PER_PAGE);
    await refresh();
  }
  empty.close();
  show();
  mount(el("section", "view recordings", list), page.scope);
  for (;;) {
    await page.scope.sleep(REFRESH_S_PER_PAGE * listing.pageCount);
    runner.run(refresh);
  }
}
