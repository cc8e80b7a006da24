"""Directs a co-op mission: the players of team 1 against three waves of bots.

A player's loadout is the claim "extra" of its token, as in {"reload_scale": 0.8}.
"""

import argparse
import json

from broadside import Client, Match, v1

WAVES = [["fletcher"], ["fletcher", "baltimore"], ["baltimore", "baltimore", "bismarck"]]
POINTS_PER_SHIP = 100


def publish(key: str, value: int) -> v1.SetValue:
    return v1.SetValue(key=key, value=str(value), audience=v1.VALUE_AUDIENCE_EVERYONE)


def fit_out(client: Client, player: v1.PlayerStatus) -> None:
    loadout = json.loads(player.extra_json or "{}")
    client.direct(v1.TuneShip(
        ship_id=player.ship_id,
        reload_scale=loadout.get("reload_scale", 1),
        damage_scale=loadout.get("damage_scale", 1),
    ))


def next_update(client: Client) -> None:
    for player in client.update().players:
        if player.is_connected:
            fit_out(client, player)


def afloat(match: Match, team: int) -> list[int]:
    return [
        ship_id for ship_id, ship in match.ships.items()
        if not ship.sunk and match.roster[ship_id].team == team
    ]


def fight(client: Client, match: Match, wave: list[str]) -> int:
    """Returns how many of the wave's ships sank before it or the players were beaten."""
    bots = client.direct(*(v1.SpawnBot(ship_class=ship, team=2, name="Raider") for ship in wave))
    for bot, target_id in zip(bots, afloat(match, 1) * len(bots)):
        client.direct(v1.SendBot(ship_id=bot.id, target_id=target_id))
    while afloat(match, 1) and afloat(match, 2) and not match.ended:
        next_update(client)
    return sum(bot.id not in afloat(match, 2) for bot in bots)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=7400)
    parser.add_argument("--token", default="", help="a director's, if the server has a secret")
    parser.add_argument("--players", type=int, default=1)
    parser.add_argument("--countdown-s", type=float, default=5)
    arguments = parser.parse_args()

    with Client(port=arguments.port, token=arguments.token) as client:
        match_id = client.create_match(v1.CreateMatch(
            name="Three waves", mode="sandbox", seats=2 * arguments.players, bots=v1.CHOICE_NO,
            hold_start=True,
        ))
        match = client.join(match_id, role=v1.ROLE_DIRECTOR)
        print(f"Join team 1 of match {match_id}", flush=True)
        while len(afloat(match, 1)) < arguments.players:
            next_update(client)
        client.direct(v1.StartMatch(countdown_s=arguments.countdown_s), publish("score", 0))
        while match.phase != v1.PHASE_BATTLE:
            next_update(client)

        score = 0
        for number, wave in enumerate(WAVES, start=1):
            client.direct(publish("wave", number))
            score += POINTS_PER_SHIP * fight(client, match, wave)
            if match.ended:
                break
            client.direct(publish("score", score))
            if not afloat(match, 1):
                break
        if not match.ended:
            client.direct(v1.EndMatch(winning_team=1 if afloat(match, 1) else 2))
        print(f"Score: {score}")


if __name__ == "__main__":
    main()
