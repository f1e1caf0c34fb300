"""The table's rows. A ratio is the median of runs made in alternation."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass

pairs = 9  # for each ratio; the command line may set another number

Run = Callable[[], Awaitable[float]]


@dataclass(frozen=True)
class Row:
    measure: str
    figure: float
    unit: str
    detail: str = ""
    at_most: float | None = None


Rows = AsyncIterator[Row]


async def alternate(*runs: Run, warm_ups: int = 1) -> list[Sequence[float]]:
    """Take turns, since a machine's speed drifts. Return each run's figures."""
    rounds = [[await run() for run in runs] for _ in range(warm_ups + pairs)]
    return list(zip(*rounds[warm_ups:], strict=True))


def ratio(
    measure: str,
    ours: Sequence[float],
    theirs: Sequence[float],
    at_most: float | None = None,
    unit: str = "µs",
) -> Row:
    runs = sorted((a / b, a, b) for a, b in zip(ours, theirs, strict=True))
    (lowest, *_), (middle, a, b), (highest, *_) = runs[0], runs[len(runs) // 2], runs[-1]
    detail = f"{a:.0f} {unit} against {b:.0f}; pairs from {lowest:.2f} to {highest:.2f}"
    return Row(measure, middle, "x", detail, at_most)
