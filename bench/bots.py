"""What `startable arena` does not measure of the built-in bots: `python -m bench.bots`.

Every game is seeded, so all figures but the times repeat exactly. Times are CPU time, which
other work on the machine disturbs less than it does the clock.
"""

import argparse
from collections.abc import Sequence
from itertools import combinations
from random import Random
from statistics import fmean, quantiles
from time import thread_time
from typing import Any

from startable_engine import Game, decision, startups, stella


def measure(
    label: str, game: Game[Any, Any, Any, Any, Any], setups: Sequence[Any], bots: Sequence[str]
) -> list[Any]:
    """Play a game with each of these options and print the bots' speed. Return the final tables."""
    seconds, tables = [], []
    for number, options in enumerate(setups):
        rng = Random(number)
        state, _ = game.start(len(bots), f"bench-{number}", options, number % len(bots))
        while waiting := game.waiting_on(state):
            known = decision(game, state, waiting[0])
            began = thread_time()
            action = game.BOTS[bots[known.seat]](known, rng)
            seconds.append(thread_time() - began)
            state, _ = game.play(state, known.seat, action)
        tables.append(game.view(state))
    mean, p99 = fmean(seconds), quantiles(seconds, n=100)[-1]
    times = f"{mean * 1e6:.0f} µs, p99 {p99 * 1e6:.0f} µs, longest {max(seconds) * 1e6:.0f} µs"
    print(f"{label}: a move takes {times}")
    return tables


def shared_marks(tables: Sequence[stella.Table]) -> float:
    """The mean intersection over union of two seats' marks in a round."""
    return fmean(
        len({*one} & {*other}) / len({*one, *other})
        for table in tables
        for result in table.results
        for one, other in combinations(result.marks, 2)
    )


def largest_deck(alphabet: str, rng: Random) -> stella.Options:
    """The bot's hardest case: cards at every size limit, and new words with four themes each."""

    def text(length: int) -> str:
        return "".join(rng.choices(alphabet, k=length))

    cards = tuple(
        stella.CustomCard(str(n), text(200), tags=tuple(text(40) for _ in range(20)))
        for n in range(30)
    )
    return stella.Options(
        words=tuple(f"海 森 fire night {text(25)}" for _ in range(4)), cards=cards
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the built-in bots.")
    parser.add_argument("--games", type=int, default=200, help="for each figure (default 200)")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    standard = ["standard"] * 4
    measure("Startups", startups, [None] * games, standard)
    for players in 4, 7:
        measure(f"Startups, {players} experts", startups, [None] * games, ["expert"] * players)
    tables = measure("Stella", stella, [None] * games, standard)
    print(f"Stella: two bots share {shared_marks(tables):.1%} of their marks")
    for language, alphabet in ("en", "aeinorst  "), ("ja", "のにがはるいたをアイ大小山石田中"):
        decks = [largest_deck(alphabet, Random(number)) for number in range(games)]
        measure(f"Stella, the largest custom cards ({language})", stella, decks, standard)


if __name__ == "__main__":
    main()
