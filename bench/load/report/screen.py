"""What the terminal shows: a line of progress now and then, and one screen of results."""

import rich.table
from rich.console import Console

from bench.load.report import results as shown
from bench.load.report.figures import ALL_REQUESTS, Period
from bench.load.report.results import Results, Table, number

_MOST_ERRORS = 4

_console = Console(markup=False, highlight=False, emoji=False)


def print_progress(period: Period) -> None:
    requests = period.row(ALL_REQUESTS)
    _console.print(
        f"{period.ended_at:5.0f} s {period.players:7,} players "
        f"{period.per_second(requests.count):7,.0f} requests/s   "
        f"p99 {number(requests.p99_ms):>5} ms {requests.failures:6,} failed"
    )


def print_results(results: Results) -> None:
    period, limit = shown.last_period(results), results.limit
    _print(shown.steps_table(limit.steps) if limit else shown.requests_table(period))
    _print(shown.usage_table(period))
    errors = shown.errors_table(period)
    _print(errors._replace(rows=errors.rows[:_MOST_ERRORS]))
    _console.print()
    _console.print(shown.headline(results), style="bold")
    for sentence in shown.findings(results):
        _console.print(sentence)


def _print(table: Table) -> None:
    if not table.rows:
        return
    first, *others = table.headings
    columns = (rich.table.Column(heading, justify="right") for heading in others)
    drawn = rich.table.Table(first, *columns, box=None, pad_edge=False)
    for row in table.rows:
        drawn.add_row(*row)
    _console.print()
    _console.print(drawn)
