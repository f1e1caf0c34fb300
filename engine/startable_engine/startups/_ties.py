"""What ranks the seats, step by step, and so why a tie went as it did."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

# By seat: the score, and then each tie-break in turn. Higher is better, and no two seats are equal.
Merits = Sequence[tuple[int, ...]]


class Tie(NamedTuple):
    """Seats with one score, best first. `steps` has their figures for each tie-break needed."""

    score: int
    seats: list[int]
    steps: list[list[int]]


def ties(merits: Merits) -> Iterator[Tie]:
    order = sorted(range(len(merits)), key=merits.__getitem__, reverse=True)
    for score, group in groupby(order, key=lambda seat: merits[seat][0]):
        if len(seats := list(group)) > 1:
            last = max(_deciding(merits[a], merits[b]) for a, b in pairwise(seats))
            yield Tie(score, seats, [[merits[s][i] for s in seats] for i in range(1, last + 1)])


def deciding_step(merits: Merits) -> int:
    """Which merit decided first place: 0 if the score did."""
    *_, second, first = sorted(merits)
    return _deciding(first, second)


def _deciding(one: tuple[int, ...], other: tuple[int, ...]) -> int:
    return [a == b for a, b in zip(one, other, strict=True)].index(False)
