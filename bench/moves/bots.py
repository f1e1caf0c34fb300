"""How long the built-in bots take to decide. The games are seeded, and the times are CPU time."""

from collections.abc import Sequence
from random import Random
from statistics import fmean, quantiles
from time import thread_time
from typing import Any

from bench.moves.rows import Row, Rows
from startable_engine import Game, decision, startups, stella

_GAMES = 100  # for each row
_ALPHABETS = {"Latin letters": "aeinorst  ", "Japanese": "のにがはるいたをアイ大小山石田中"}


async def bot_decisions() -> Rows:
    standard, usual = ["standard"] * 4, [None] * _GAMES
    yield _decisions("Startups, `standard`", startups, usual, standard)
    yield _decisions("Startups, seven of `expert`", startups, usual, ["expert"] * 7)
    yield _decisions("Stella, the built-in deck", stella, usual, standard)
    for name, alphabet in _ALPHABETS.items():
        decks = [_largest_cards(alphabet, Random(number)) for number in range(_GAMES)]
        yield _decisions(f"Stella, the largest cards in {name}", stella, decks, standard)


def _decisions(
    label: str, game: Game[Any, Any, Any, Any, Any], setups: Sequence[Any], bots: Sequence[str]
) -> Row:
    """Play one game with each of these options, and time every decision."""
    times = []
    for number, options in enumerate(setups):
        rng = Random(number)
        state, _ = game.start(len(bots), f"bench-{number}", options, number % len(bots))
        while waiting := game.waiting_on(state):
            known = decision(game, state, waiting[0])
            began = thread_time()
            action = game.BOTS[bots[known.seat]](known, rng)
            times.append((thread_time() - began) * 1e6)
            state, _ = game.play(state, known.seat, action)
    p99, detail = quantiles(times, n=100)[-1], f"mean {fmean(times):.0f} µs"
    return Row(f"A bot's decision at p99: {label}", p99, "µs", detail, 3000)


def _largest_cards(alphabet: str, rng: Random) -> stella.Options:
    """The bot's hardest case: cards at every size limit, and long words that it has not met."""

    def text(length: int) -> str:
        return "".join(rng.choices(alphabet, k=length))

    cards = tuple(
        stella.CustomCard(str(n), text(200), tags=tuple(text(40) for _ in range(20)))
        for n in range(30)
    )
    words = tuple(f"海 森 fire night {text(25)}" for _ in range(4))
    return stella.Options(words=words, cards=cards)
