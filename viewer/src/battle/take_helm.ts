import { Refused, v1, type Client, type Match } from "@broadside/client";

import { addressOf, go, matchIdIn } from "../page/address.js";
import { button, el, type Child } from "../page/dom.js";
import { showNotice, whileLoading } from "../page/notice.js";
import type { Page } from "../page/page.js";
import type { BattleView } from "./battle_view.js";
import { Bridge } from "./bridge.js";
import { shipName } from "./labels.js";
import { showLive } from "./live.js";

const CHECK_PERIOD_S = 0.25;

/** Undefined if it is refused for one of these reasons. */
async function unless<T>(refusals: v1.Refusal[], work: Promise<T>): Promise<T | undefined> {
  try {
    return await work;
  } catch (error) {
    if (error instanceof Refused && refusals.includes(error.refusal)) return undefined;
    throw error;
  }
}

/** In the named match, or else in a new one against bots, or if it may begin none, anywhere. */
async function takeSeat(client: Client, params: URLSearchParams): Promise<Match> {
  const { NO_SUCH_MATCH, MATCH_FULL, NOT_ALLOWED, SERVER_FULL, UNKNOWN_SHIP_CLASS } = v1.Refusal;
  const shipClass = params.get("ship") ?? "";
  const asked = client.content.shipClasses.find(({ name }) => name === shipClass);
  if (shipClass && !asked?.batteries.length) throw new Refused(UNKNOWN_SHIP_CLASS);
  const join = (matchId = 0): Promise<Match> =>
    client.join({ role: v1.Role.PLAYER, matchId, shipClass });

  const namedId = matchIdIn(params);
  const named = namedId ? await unless([NO_SUCH_MATCH, MATCH_FULL], join(namedId)) : undefined;
  return (
    named ??
    join(await unless([NOT_ALLOWED, SERVER_FULL], client.createMatch({ bots: v1.Choice.YES })))
  );
}

function waysOn(match: Match): HTMLElement {
  const ship = match.timeline.roster.get(match.joined.shipId)?.shipClass ?? "";
  const again = button("New battle", () => go(addressOf("helm", { ship })), "primary");
  return el(
    "div",
    "row",
    again,
    button("Watch a battle", () => go(addressOf("", {}))),
  );
}

/** Undefined while there is still a ship to command. */
function fateOf({ timeline, joined: { shipId } }: Match): Child[] | undefined {
  if (!timeline.shipAt(shipId, Infinity)?.state.sunk) return timeline.ending && [];
  const sunkAtS = timeline.sunkAtS.get(shipId) ?? 0;
  const [attacker] = timeline
    .eventsBetween(sunkAtS - 1, sunkAtS)
    .flatMap(({ kind }) =>
      kind.case === "shipSunk" && kind.value.shipId === shipId
        ? (timeline.roster.get(kind.value.attackerId) ?? [])
        : [],
    );
  return attacker ? ["Sunk by ", shipName(attacker)] : ["Sunk"];
}

function command(page: Page, client: Client, match: Match, view: BattleView): void {
  const { shipId, team } = match.joined;
  const afloat = page.child();
  view.command(shipId, afloat.scope);
  new Bridge(afloat, client, match, view);
  const lonely = el("p", { className: "panel lonely", hidden: true }, "Waiting for a foe to join");
  view.element.append(lonely);
  afloat.scope.every(CHECK_PERIOD_S, () => {
    const fate = fateOf(match);
    lonely.hidden =
      !!fate || [...match.timeline.roster.values()].some((ship) => ship.team !== team);
    if (!fate) return;
    afloat.scope.close();
    view.element.append(
      el("div", "panel bar row", fate.length > 0 && el("b", "clip", ...fate), waysOn(match)),
    );
  });
}

export async function takeHelm(page: Page, params: URLSearchParams): Promise<void> {
  const client = await page.connect(params.get("name") ?? "Captain");
  const match = await whileLoading(page.scope, "Putting to sea…", takeSeat(client, params));
  const part = page.child();
  await showLive(part, client, match, (own, view) => command(own, client, match, view));
  if (match.timeline.ending) return;
  part.scope.close();
  showNotice(
    page.scope,
    "The match is gone",
    el("p", {}, "The server no longer has it."),
    waysOn(match),
  );
}
