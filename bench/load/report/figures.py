"""Running totals, and the figures for the period between two snapshots of them."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import replace

# Locust's rows are named by method and route. Those that are not requests have this method.
PLAY = "PLAY"
SEEN = "move seen by another seat"
TOLD = "move told by webhook"
FINISHED = "finished"
ALL_REQUESTS = "all requests"
MOVES = "POST /v1/sessions/{id}/actions"

Kind = Literal["replica", "redis", "generator", "machine"]


class Tally(Struct, frozen=True):
    """The running totals of one row."""

    count: int = 0
    failures: int = 0
    milliseconds: dict[float, int] = field(default_factory=dict)  # how often each time was seen


class Reading(Struct, frozen=True):
    """The running totals of one process, or of the machine."""

    kind: Kind
    seconds: float  # on the clock of whoever took the reading
    cpu_seconds: float | None = None
    memory_bytes: float | None = None
    lag_ms: dict[float, int] = field(default_factory=dict)
    cores: int = 1  # how many it can use
    memory_share: float | None = None  # of its limit, if it has one

    def since(self, earlier: "Reading") -> "Reading":
        cpu = self.cpu_seconds and max(0, self.cpu_seconds - (earlier.cpu_seconds or 0))
        lag = _growth(earlier.lag_ms, self.lag_ms)
        return replace(self, seconds=self.seconds - earlier.seconds, cpu_seconds=cpu, lag_ms=lag)


class Snapshot(Struct, frozen=True):
    seconds: float  # since the run began
    players: int
    tallies: dict[str, Tally]
    errors: dict[str, int]
    readings: dict[str, Reading]


class Row(Struct, frozen=True):
    count: int = 0
    failures: int = 0
    p50_ms: float | None = None
    p99_ms: float | None = None


class Usage(Struct, frozen=True):
    kind: Kind
    busy_cores: float | None
    cores: int = 1
    memory_mib: float | None = None
    memory_share: float | None = None
    lag_p99_ms: float | None = None


class Period(Struct, frozen=True):
    """Counts, times and CPU cover the whole period. Players and memory are as at its end."""

    ended_at: float
    seconds: float
    players: int
    rows: dict[str, Row]
    errors: dict[str, int]
    usage: dict[str, Usage]

    def row(self, name: str) -> Row:
        return self.rows.get(name, Row())

    def per_second(self, count: int) -> float:
        return count / self.seconds if self.seconds else 0


def between(before: Snapshot, after: Snapshot) -> Period:
    rows = {name: _row(before.tallies.get(name, Tally()), t) for name, t in after.tallies.items()}
    changes = {
        name: reading.since(before.readings.get(name, Reading(reading.kind, 0)))
        for name, reading in after.readings.items()
    }
    return Period(
        ended_at=round(after.seconds, 2),
        seconds=round(after.seconds - before.seconds, 2),
        players=after.players,
        rows={name: row for name, row in rows.items() if row.count},
        errors=dict((Counter(after.errors) - Counter(before.errors)).most_common()),
        # A process that gave no new reading has no figures, which is not the same as being idle.
        usage={name: _usage(change) for name, change in changes.items() if change.seconds > 0},
    )


def _row(before: Tally, after: Tally) -> Row:
    times = _growth(before.milliseconds, after.milliseconds)
    count, failures = max(0, after.count - before.count), max(0, after.failures - before.failures)
    return Row(count, failures, _percentile(times, 0.5), _percentile(times, 0.99))


def _usage(change: Reading) -> Usage:
    cpu, memory = change.cpu_seconds, change.memory_bytes
    return Usage(
        kind=change.kind,
        busy_cores=cpu and round(cpu / change.seconds, 3),
        cores=change.cores,
        memory_mib=memory and round(memory / 2**20, 1),
        memory_share=change.memory_share,
        lag_p99_ms=_percentile(change.lag_ms, 0.99),
    )


def _growth(before: Mapping[float, int], after: Mapping[float, int]) -> dict[float, int]:
    return dict(Counter(after) - Counter(before))


def _percentile(counts: Mapping[float, int], share: float) -> float | None:
    wanted, seen = share * sum(counts.values()), 0
    for value in sorted(counts):
        seen += counts[value]
        if seen >= wanted:
            return value
    return None
