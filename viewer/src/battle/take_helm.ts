import { Refused, v1, type Client, type Match } from "@broadside/client";

import { matchIdIn, matchingName, rewriteAddress } from "../page/address.js";
import { button, el, type Child } from "../page/dom.js";
import { showNotice, whileLoading } from "../page/notice.js";
import type { Page } from "../page/page.js";
import { load, store } from "../page/storage.js";
import type { BattleView } from "./battle_view.js";
import { HelmInput } from "./helm_input.js";
import { shipName } from "./labels.js";
import { LIVE_OPTIONS, showLive } from "./live.js";
import {
  heldSeat,
  helmAddress,
  holdSeat,
  keepResumeKey,
  leaveSeat,
  resumeKey,
  validName,
  type Seat,
} from "./seat.js";
import { sinkingOf } from "./sinking.js";

const CHECK_PERIOD_S = 0.25;

/** Resolves with undefined if the request is refused for one of these reasons. */
async function unlessRefused<T>(refusals: v1.Refusal[], work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Refused && refusals.includes(error.refusal)) return undefined;
    throw error;
  }
}

/**
 * Joins the named match, or else creates one against bots. If that is not allowed, it joins any
 * match.
 */
async function takeSeat(
  client: Client,
  { ship: shipClass, matchId: namedId, mode }: Seat,
): Promise<Match> {
  const { NO_SUCH_MATCH, MATCH_FULL, NOT_ALLOWED, SERVER_FULL, UNKNOWN_SHIP_CLASS } = v1.Refusal;
  const asked = client.content.shipClasses.find(({ name }) => name === shipClass);
  if (shipClass && !asked?.batteries.length) throw new Refused(UNKNOWN_SHIP_CLASS);
  const join = (matchId = 0): Promise<Match> =>
    client.join({ role: v1.Role.PLAYER, matchId, shipClass }, LIVE_OPTIONS);

  const named = namedId
    ? await unlessRefused([NO_SUCH_MATCH, MATCH_FULL], join(namedId))
    : undefined;
  return (
    named ??
    join(
      await unlessRefused(
        [NOT_ALLOWED, SERVER_FULL],
        client.createMatch({ bots: v1.Choice.YES, mode }),
      ),
    )
  );
}

function nextStepButtons(seat: Seat): HTMLElement {
  return el(
    "div",
    "row",
    button("New battle", () => leaveSeat(helmAddress({ ...seat, matchId: 0 })), "primary"),
    button("Watch a battle", () => leaveSeat()),
  );
}

/**
 * Returns the message for a player whose ship has sunk or whose match has ended, or else undefined.
 */
function finalMessage({ timeline, shipId }: Match): Child[] | undefined {
  const sinking = sinkingOf(timeline, shipId);
  if (!sinking) return timeline.ending && [];
  return sinking.attacker ? ["Sunk by ", shipName(sinking.attacker)] : ["Sunk"];
}

function command(page: Page, client: Client, match: Match, view: BattleView, seat: Seat): void {
  const { shipId, joined, timeline, content } = match;
  const className = timeline.roster.get(shipId)?.shipClass;
  const shipClass = content.shipClasses.find(({ name }) => name === className);
  const afloat = page.child();
  view.command(shipId, afloat.scope);
  if (shipClass) new HelmInput(afloat, client, match, view, shipClass);
  const waitingNotice = el(
    "p",
    { className: "panel", hidden: true },
    "Waiting for an enemy to join",
  );
  view.overlay.append(waitingNotice);
  afloat.scope.defer(() => waitingNotice.remove());
  afloat.scope.every(CHECK_PERIOD_S, () => {
    const message = finalMessage(match);
    waitingNotice.hidden =
      view.moment.game.phase !== v1.Phase.BATTLE ||
      [...timeline.roster.values()].some(({ team }) => team !== joined.team);
    if (!message) return;
    afloat.scope.close();
    const text = message.length > 0 && el("b", "clip", ...message);
    const bar = view.element.appendChild(el("div", "panel bar row", text, nextStepButtons(seat)));
    page.scope.defer(() => bar.remove());
  });
}

/** Commands the seat's ship, and each new one that a director gives the seat. */
function commandEachShip(
  page: Page,
  client: Client,
  match: Match,
  view: BattleView,
  seat: Seat,
): void {
  let [shipId, part] = [match.shipId, page.child()];
  command(part, client, match, view, seat);
  page.scope.every(CHECK_PERIOD_S, () => {
    if (match.shipId === shipId || !view.moment.ships.has(match.shipId)) return;
    part.scope.close();
    [shipId, part] = [match.shipId, page.child()];
    command(part, client, match, view, seat);
  });
}

/** Whether an address asks for the seat that is held, and not for another match or ship. */
const asksFor = (held: Seat, { matchId, ship, mode }: Seat): boolean =>
  matchId
    ? matchId === held.matchId
    : !held.isOver && (!ship || ship === held.ship) && (!mode || mode === held.mode);

function showMatchGone(page: Page, seat: Seat): void {
  const text = el("p", {}, "It has ended, or the server no longer has it.");
  showNotice(page.scope, "The match is gone", text, nextStepButtons(seat));
}

export async function takeHelm(page: Page, params: URLSearchParams): Promise<void> {
  const name = validName(params.get("name") ?? load("name"));
  store("name", name);
  const client = await page.connect({ name: name || "Captain", resumeKey: resumeKey() });
  keepResumeKey(client.welcome.resumeKey);
  const ships = client.content.shipClasses.map((shipClass) => shipClass.name);
  const asked = {
    name,
    ship: matchingName(params.get("ship") ?? "", ships),
    mode: matchingName(params.get("mode") ?? "", client.content.modes),
    matchId: matchIdIn(params),
  };

  const held = heldSeat();
  const isReturning = held !== undefined && asksFor(held, asked);
  const { NO_SUCH_MATCH, NO_SHIP } = v1.Refusal;
  const match = await whileLoading(
    page.scope,
    "Joining…",
    isReturning
      ? unlessRefused([NO_SUCH_MATCH, NO_SHIP], client.rejoin(held.matchId, LIVE_OPTIONS))
      : takeSeat(client, asked),
  );
  if (!match) {
    if (held) holdSeat({ ...held, isOver: true });
    return showMatchGone(page, held ?? asked);
  }

  const { matchId, shipId } = match.joined;
  const seat = isReturning
    ? held
    : { ...asked, matchId, ship: match.timeline.roster.get(shipId)?.shipClass ?? "" };
  holdSeat(seat);
  rewriteAddress(helmAddress(seat));
  const part = page.child();
  await showLive(part, client, match, (own, view) =>
    commandEachShip(own, client, match, view, seat),
  );
  if (!page.scope.isClosed) holdSeat({ ...seat, isOver: true });
  if (match.timeline.ending) return;
  part.scope.close();
  showMatchGone(page, seat);
}
