"""Measure the `standard` bots: `python -m bench.bots [--games 2000]`.

Every game is seeded, so all figures but the times repeat exactly. Times are CPU time, which
other work on the machine disturbs less than it does the clock.
"""

import argparse
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, quantiles, stdev
from time import thread_time
from typing import Any

from startable_engine import Game, decision, startups, stella

Z95 = 1.96


class Arena:
    """Plays one game among bots, again and again, and times each of `standard`'s moves."""

    def __init__(self, game: Game[Any, Any, Any, Any, Any]) -> None:
        self._game = game
        self._seconds: list[float] = []

    def play(self, bots: Sequence[str], number: int, options: object = None) -> Any:
        """The last state of game `number`, which also sets the seed and the first seat."""
        game, rng = self._game, Random(number)
        state, _ = game.start(len(bots), f"bench-{number}", options, number % len(bots))
        while waiting := game.waiting_on(state):
            seat = waiting[0]
            known = decision(game, state, seat)
            began = thread_time()
            action = game.BOTS[bots[seat]](known, rng)
            if bots[seat] == "standard":
                self._seconds.append(thread_time() - began)
            state, _ = game.play(state, seat, action)
        return state

    def timing(self) -> str:
        mean, p99 = fmean(self._seconds), quantiles(self._seconds, n=100)[-1]
        return f"mean {mean * 1e6:.0f} µs, p99 {p99 * 1e6:.0f} µs over {len(self._seconds):,} moves"


def proportion(hits: int, trials: int) -> str:
    """A rate with Wilson's interval, which holds even when there are no hits."""
    centre = (hits + Z95**2 / 2) / (trials + Z95**2)
    margin = Z95 * sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / (trials + Z95**2)
    return f"{hits / trials:.1%} ({max(0, centre - margin):.1%} to {centre + margin:.1%})"


def ratio(ours: Sequence[int], theirs: Sequence[int]) -> str:
    """A ratio of paired totals, with its interval by the delta method."""
    value = sum(ours) / sum(theirs)
    residuals = [a - value * b for a, b in zip(ours, theirs, strict=True)]
    margin = Z95 * stdev(residuals) / sqrt(len(ours)) / fmean(theirs)
    return f"{value:.2f} ({value - margin:.2f} to {value + margin:.2f})"


def measure_startups(games: int) -> None:
    arena = Arena(startups)
    wins = 0
    for number in range(games):
        outcome = startups.outcome(arena.play(["standard", *["random"] * 3], number))
        assert outcome
        wins += 0 in outcome.winners
    print(f"Startups, wins against three random: {proportion(wins, games)}")

    for players in range(startups.INFO.min_players, startups.INFO.max_players + 1):
        tables = (startups.view(arena.play(["standard"] * players, n)) for n in range(games))
        stalled = [result.stalled for table in tables for result in table.results]
        print(
            f"Startups, {players} standard: {sum(stalled)} of {len(stalled)} rounds stalled,",
            proportion(sum(stalled), len(stalled)),
        )
    print(f"Startups, a move: {arena.timing()}")


def measure_stella(games: int) -> None:
    arena = Arena(stella)
    for options in stella.Options(language="en"), stella.Options(language="ja"):
        ours, theirs = [], []
        for number in range(games):
            outcome = stella.outcome(arena.play(["standard", "random"] * 2, number, options))
            assert outcome
            ours.append(sum(outcome.scores[0::2]))
            theirs.append(sum(outcome.scores[1::2]))
        print(f"Stella ({options.language}), two standard to two random: {ratio(ours, theirs)}")
    print(f"Stella, a move: {arena.timing()}")

    for language, alphabet in ("en", "aeinorst  "), ("ja", "のにがはるいたをアイ大小山石田中"):
        arena = Arena(stella)
        for number in range(games // 10):
            arena.play(["standard"] * 4, number, largest_deck(alphabet, Random(number)))
        print(f"Stella, a move with the largest custom cards ({language}): {arena.timing()}")


def largest_deck(alphabet: str, rng: Random) -> stella.Options:
    """Cards at every size limit, and uncached words that have four themes to look for."""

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
    parser = argparse.ArgumentParser(description="Measure the standard bots.")
    parser.add_argument("--games", type=int, default=2000, help="for each figure (default 2000)")
    games = parser.parse_args().games
    if games < 10:
        parser.error("--games must be at least 10")
    print(f"{games} games for each figure; 95% confidence intervals in brackets")
    measure_startups(games)
    measure_stella(games)


if __name__ == "__main__":
    main()
