"""Whole games, worked out ahead from a seed, so that the driver has only to send them."""

from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any

from msgspec import json

from bench.moves.longest import stalling_moves
from startable_engine import GAMES, decision, startups, stella

SEATS = 4


@dataclass(frozen=True)
class Script:
    setup: bytes
    moves: tuple[tuple[int, bytes], ...]  # (seat, action)
    supplied: int = 0  # how many of them the setup holds
    for_app: bool = False


def moves_of(id: str, seed: int, options: Any = None) -> list[tuple[int, Any]]:
    """Seat 0 plays at random and the rest play well, for games of a lifelike length."""
    game, rng = GAMES[id], Random(seed)
    state, _ = game.start(SEATS, long_seed(seed), options)
    moves = []
    while waiting := game.waiting_on(state):
        seat = waiting[0]
        action = game.BOTS["standard" if seat else "random"](decision(game, state, seat), rng)
        state, _ = game.play(state, seat, action)
        moves.append((seat, action))
    return moves


@cache
def startups_game(seed: int) -> Script:
    return _script("startups", seed, startups.Options(), moves_of("startups", seed))


@cache
def stalling_game(seed: int) -> Script:
    options = startups.Options()
    return _script("startups", seed, options, stalling_moves(SEATS, long_seed(seed), options))


@cache
def stella_game(seed: int, *, custom: bool) -> Script:
    """The custom deck has 200 cards with texts like the built-in ones, and a picture's address."""
    like = stella.built_in_deck().cards * 3
    cards = tuple(
        stella.CustomCard(
            f"card-{i}", c.description, f"https://example.com/{i}.png", c.emoji, c.tags
        )
        for i, c in enumerate(like[:200])
    )
    options = stella.Options(cards=cards if custom else None)
    return _script("stella", seed, options, moves_of("stella", seed, options))


@cache
def late_in_a_match() -> Script:
    """The setup holds all but the last ten moves of four rounds."""
    options = startups.Options(rounds=4)
    moves = moves_of("startups", 0, options)
    script, supplied = _script("startups", 0, options, moves), len(moves) - 10
    given = [{"seat": seat, "action": action} for seat, action in moves[:supplied]]
    setup = json.decode(script.setup) | {"moves": given}
    return replace(script, setup=json.encode(setup), supplied=supplied)


def for_app(script: Script, players: str = "player") -> Script:
    """The same game as an app's, whose players are `players` and their seat's number."""
    setup = json.decode(script.setup)
    for number, seat in enumerate(setup["seats"]):
        seat["player"] = f"{players}-{number}"
    return replace(script, setup=json.encode(setup), for_app=True)


def _script(id: str, seed: int, options: Any, moves: list[Any]) -> Script:
    seats = [{"name": f"Player {seat}"} for seat in range(SEATS)]
    setup = {"game": id, "seats": seats, "options": options, "seed": long_seed(seed)}
    return Script(json.encode(setup), tuple((seat, json.encode(action)) for seat, action in moves))


def long_seed(seed: int) -> str:
    """As long as a seed that the server would choose, since it is stored."""
    return f"{seed:064}"
