"""A search player for Startups. It tries each move in many worlds, and makes the best.

A world is a whole position that agrees with what the player sees, with the hidden cards guessed.

In the arena:     startable arena startups search:choose
Against a server: python search.py http://127.0.0.1:8000
"""

import json
import sys
from random import Random
from statistics import fmean
from typing import Any
from urllib.request import Request, urlopen

import msgspec

from startable_engine import Decision, decision, decision_from_view, startups
from startable_engine.startups import Action, State, Table

WORLDS = 24
# Search only once the deck is this small, when playouts are short and depend less on luck.
# Before that, play as `standard` does.
ENDGAME = 4
# A few worlds are a noisy guide, so a move must beat the usual one by this many points.
MARGIN = 0.5

standard = startups.BOTS["standard"]


def choose(known: Decision[Table, Action], rng: Random) -> Action:
    """Make the move that ends with the best lead, over all the worlds."""
    usual = standard(known, rng)
    if known.table.deck_size > ENDGAME or len(known.legal_actions) == 1:
        return usual
    # Every move meets the same worlds, so that the differences between moves are not luck.
    worlds = [startups.sample(known, rng) for _ in range(WORLDS)]

    def merit(action: Action) -> float:
        leads = [lead(world, known.seat, action, rng) for world in worlds]
        return fmean(leads) + MARGIN * (action == usual)

    return max(known.legal_actions, key=merit)


def lead(world: State, seat: int, action: Action, rng: Random) -> int:
    """The seat's score less its best rival's, if `standard` plays out the round after this move."""
    scored = len(startups.view(world).results)
    world, _ = startups.play(world, seat, action)
    while len(results := startups.view(world).results) == scored:
        [mover] = startups.waiting_on(world)
        world, _ = startups.play(world, mover, standard(decision(startups, world, mover), rng))
    scores = list(results[-1].scores)
    return scores.pop(seat) - max(scores)


def call(url: str, token: str, body: object = None) -> Any:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else msgspec.json.encode(body)
    with urlopen(Request(url, data, headers), timeout=35) as response:
        return json.load(response)


def main(server: str = "http://127.0.0.1:8000", api_key: str = "none") -> None:
    """Play a game against three of the server's bots."""
    sessions = f"{server.rstrip('/')}/v1/sessions"
    seats = [{"name": "Search"}, *[{"bot": "standard"}] * 3]
    created = call(sessions, api_key, {"game": "startups", "seats": seats})
    table, token = f"{sessions}/{created['session']['id']}", created["tokens"]["seats"][0]
    view, rng = call(table, token), Random()
    while not view["outcome"]:
        if known := decision_from_view(startups, view):
            view = call(f"{table}/actions?seen={view['version']}", token, choose(known, rng))
        else:
            view = call(f"{table}?seen={view['version']}&wait=25", token)
        for event in view["events"]:
            print(event["text"])


if __name__ == "__main__":
    main(*sys.argv[1:])
