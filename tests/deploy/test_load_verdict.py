"""The load test's arithmetic and judgement, on figures that are made up."""

import pytest

from bench.load.report.figures import (
    ALL_REQUESTS,
    MOVES,
    SEEN,
    TOLD,
    Period,
    Reading,
    Row,
    Snapshot,
    Tally,
    Usage,
    between,
)
from bench.load.report.verdict import Thresholds, bottleneck, breaches

FINE = Row(count=1000, failures=0, p50_ms=5, p99_ms=100)
IDLE = {
    "replica a": Usage("replica", 0.2),
    "Redis": Usage("redis", 0.1, memory_share=0.1),
    "generator": Usage("generator", 0.2, lag_p99_ms=2),
    "this machine": Usage("machine", 0.6, cores=2),
}


def period(rows=(), usage=()):
    fine = dict.fromkeys((ALL_REQUESTS, MOVES, SEEN, TOLD), FINE)
    return Period(30, 30, 400, fine | dict(rows), {}, IDLE | dict(usage))


def test_a_period_counts_only_what_happened_within_it():
    reading = Reading("replica", 10, cpu_seconds=1, memory_bytes=2**20, lag_ms={500: 50})
    silent = Reading("redis", 10, cpu_seconds=1)
    tallies = {MOVES: Tally(50, 2, {900: 50})}
    before = Snapshot(10, 4, tallies, {"old": 2}, {"a": reading, "Redis": silent})
    reading = Reading("replica", 20, cpu_seconds=6, memory_bytes=3 * 2**20, lag_ms={500: 50, 2: 9})
    tallies = {MOVES: Tally(250, 3, {900: 51, 40: 2, 5: 197})}
    after = Snapshot(20, 8, tallies, {"old": 2, "new": 1}, {"a": reading, "Redis": silent})
    assert between(before, after) == Period(
        ended_at=20,
        seconds=10,
        players=8,
        rows={MOVES: Row(200, 1, p50_ms=5, p99_ms=40)},
        errors={"new": 1},
        usage={"a": Usage("replica", 0.5, memory_mib=3, lag_p99_ms=2)},
    )


@pytest.mark.parametrize("name", [ALL_REQUESTS, SEEN, TOLD])
def test_a_p99_may_reach_its_threshold_but_not_pass_it(name):
    slow = period({name: Row(1000, 0, 5, 300)})
    assert breaches(slow, Thresholds(300, 0)) == breaches(slow, Thresholds(None, 0)) == []
    [breach] = breaches(slow, Thresholds(299, 0))
    assert name in breach


def test_errors_may_reach_their_threshold_but_not_pass_it():
    failing = period({ALL_REQUESTS: Row(1000, 10, 5, 100)})
    assert breaches(failing, Thresholds(None, 1)) == []
    [breach] = breaches(failing, Thresholds(None, 0.9))
    assert "10 of 1,000" in breach


@pytest.mark.parametrize("moves", [Row(), Row(count=7, failures=7)])
def test_a_period_with_no_move_fails_whatever_the_thresholds(moves):
    assert breaches(period({MOVES: moves}), Thresholds(None, 100)) == ["No move was made."]


FULL_MACHINE = {"this machine": Usage("machine", 1.9, cores=2)}


@pytest.mark.parametrize(
    ("usage", "resource"),
    [
        ({}, "unknown"),
        ({"replica a": Usage("replica", 0.95)}, "replica"),
        ({"Redis": Usage("redis", 0.95)}, "redis"),
        ({"Redis": Usage("redis", 0.1, memory_share=0.95)}, "redis_memory"),
        ({"replica a": Usage("replica", 0.9), "generator": Usage("generator", 1)}, "generator"),
        ({"generator": Usage("generator", 0.5, lag_p99_ms=80)}, "generator"),
        (FULL_MACHINE | {"generator": Usage("generator", 0.5, lag_p99_ms=80)}, "machine"),
        (FULL_MACHINE | dict.fromkeys("ab", Usage("generator", 0.5)), "generator"),
    ],
)
def test_what_ran_out_is_named(usage, resource):
    found = bottleneck(period(usage=usage))
    assert found.resource == resource
    assert ("The load generator itself" in found.explanation) == (resource == "generator")


@pytest.mark.parametrize(("replica_cores", "suspected"), [(0.2, True), (0.8, False)])
def test_other_work_on_a_full_machine_is_suspected(replica_cores, suspected):
    found = bottleneck(period(usage=FULL_MACHINE | {"replica a": Usage("replica", replica_cores)}))
    assert ("other work" in found.explanation) == suspected
