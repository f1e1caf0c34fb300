"""A run's results. The JSON report is this structure, and the screen and the page show it."""

from typing import Any, NamedTuple

from msgspec import Struct

from bench.load.report.figures import ALL_REQUESTS, MOVES, Period
from bench.load.report.verdict import TIMED_ROWS, Bottleneck


class Step(Struct, frozen=True):
    breaches: list[str]
    period: Period


class Limit(Struct, frozen=True):
    players: int  # the most that held, or 0
    bottleneck: Bottleneck | None  # None if no step broke a threshold
    steps: list[Step]


class Results(Struct, frozen=True):
    passed: bool
    problems: list[str]
    warnings: list[str]
    began: str
    options: dict[str, Any]
    limit: Limit | None  # only with --find-limit
    whole: Period
    timeline: list[Period]


class Table(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


def headline(results: Results) -> str:
    if not results.passed:
        return "The load test failed."
    if limit := results.limit:
        return f"The most that held: {limit.players:,} players."
    whole = results.whole
    return f"The load test passed: {whole.players:,} players, for {whole.seconds:.0f} s."


def findings(results: Results) -> list[str]:
    sentences = [*results.problems]
    if (limit := results.limit) and limit.bottleneck:
        broken = limit.steps[-1]
        sentences.append(f"{broken.period.players:,} players did not hold. {broken.breaches[0]}")
        sentences.append(limit.bottleneck.explanation)
    elif limit and limit.steps:
        sentences.append("The run ended before a threshold broke, so the limit may be higher.")
    return sentences + results.warnings


def requests_table(period: Period) -> Table:
    rows = [
        [name, *map(number, (row.count, row.failures, row.p50_ms, row.p99_ms))]
        for name, row in period.rows.items()
    ]
    return Table(["Requests and play", "Count", "Failed", "p50 ms", "p99 ms"], rows)


def usage_table(period: Period) -> Table:
    rows = [
        [name, number(it.busy_cores, 2), number(it.memory_mib), number(it.lag_p99_ms)]
        for name, it in period.usage.items()
    ]
    title = f"With {period.players:,} players"
    return Table([title, "Busy cores", "Memory MiB", "Loop lag p99 ms"], rows)


def steps_table(steps: list[Step]) -> Table:
    def cells(period: Period) -> list[str]:
        figures = [period.players, period.per_second(period.row(MOVES).count)]
        figures += [period.row(ALL_REQUESTS).failures]
        return [*map(number, figures), *(number(period.row(name).p99_ms) for name in TIMED_ROWS)]

    rows = [[*cells(step.period), "no" if step.breaches else "yes"] for step in steps]
    p99s = ["Answer p99", "Seen p99", "Webhook p99"]
    return Table(["Players", "Moves/s", "Failed", *p99s, "Held"], rows)


def errors_table(period: Period) -> Table:
    return Table(["Errors", "Count"], [[name, number(n)] for name, n in period.errors.items()])


def last_period(results: Results) -> Period:
    """The period to show in detail: the last step if there were steps, or else the whole run."""
    return (
        results.limit.steps[-1].period if results.limit and results.limit.steps else results.whole
    )


def number(value: float | None, decimals: int = 0) -> str:
    return "-" if value is None else f"{value:,.{decimals}f}"
