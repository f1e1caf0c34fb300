"""Finding which tie-breaks separated seats with equal scores, so that the text can say so."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

# For each seat, its score and then its figure for each tie-break. Higher is better, and no two
# seats have the same tuple.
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
    """The index of the figure that decided first place: 0 for the score, more for a tie-break."""
    *_, second, first = sorted(merits)
    return _deciding(first, second)


def _deciding(one: tuple[int, ...], other: tuple[int, ...]) -> int:
    return [a == b for a, b in zip(one, other, strict=True)].index(False)
