import { Refused, v1, type Client, type Match } from "@broadside/client";

import { addressOf, matchIdIn } from "../page/address.js";
import { button, el } from "../page/dom.js";
import { showNotice, whileLoading } from "../page/notice.js";
import type { Page } from "../page/page.js";
import { BattleView } from "./battle_view.js";
import { Bridge } from "./bridge.js";
import { Live } from "./live.js";

/** Unless a match is named, it begins one against bots; if it may not, it takes any seat. */
async function takeSeat(client: Client, params: URLSearchParams): Promise<Match> {
  let matchId = matchIdIn(params);
  try {
    matchId ||= await client.createMatch({ bots: v1.Choice.YES });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
  }
  return client.join({ role: v1.Role.PLAYER, matchId, shipClass: params.get("ship") ?? "" });
}

export async function takeHelm(page: Page, params: URLSearchParams): Promise<void> {
  const client = await page.connect(params.get("name") ?? "Captain");
  const match = await whileLoading(page.scope, "Putting to sea…", takeSeat(client, params));
  const view = await BattleView.open(page, client, new Live(client, match));
  view.command(match.joined.shipId);
  const command = page.child();
  new Bridge(command, client, match, view);

  const ending = await match.over;
  command.scope.close();
  const back = button("Watch a battle", () => (location.hash = addressOf("", {})), "primary");
  if (ending) view.element.append(el("div", "panel bar", back));
  else
    showNotice(page.scope, "The match is gone", el("p", {}, "The server no longer has it."), back);
}
