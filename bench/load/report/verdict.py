"""Judging a period: whether it kept to the thresholds, and if not, what ran out."""

from typing import Literal

from msgspec import Struct

from bench.load.report.figures import ALL_REQUESTS, MOVES, SEEN, TOLD, Period, Usage

TIMED_ROWS = (ALL_REQUESTS, SEEN, TOLD)
# Queues grow well before a processor is wholly busy.
_SATURATED = 0.85
_ADVICE = {
    "generator": "The service may hold more. Raise --processes, or add workers on other machines.",
    "replica": "Add replicas.",
    "redis": "Use a Redis Cluster.",
}


class Thresholds(Struct, frozen=True):
    p99_ms: float | None
    errors_percent: float


class Bottleneck(Struct, frozen=True):
    resource: Literal["generator", "replica", "redis", "redis_memory", "machine", "unknown"]
    explanation: str


def breaches(period: Period, thresholds: Thresholds) -> list[str]:
    found = []
    requests, limit = period.row(ALL_REQUESTS), thresholds.p99_ms
    if requests.failures * 100 > thresholds.errors_percent * requests.count:
        found.append(
            f"{requests.failures:,} of {requests.count:,} requests failed, "
            f"and --max-errors is {thresholds.errors_percent:g}%."
        )
    for name in TIMED_ROWS:
        if limit is not None and (p99 := period.row(name).p99_ms or 0) > limit:
            found.append(f"The p99 of '{name}' was {p99:,g} ms, and --max-p99 is {limit:,g}.")
    if period.row(MOVES).count == period.row(MOVES).failures:
        found.append("No move was made.")
    return found


def bottleneck(period: Period) -> Bottleneck:
    """Name what ran out, in a period that broke a threshold."""
    usage = period.usage
    if any(it.kind == "redis" and (it.memory_share or 0) >= _SATURATED for it in usage.values()):
        return Bottleneck("redis_memory", "Redis's memory ran out first. Raise its maxmemory.")

    for name, it in sorted(usage.items(), key=lambda item: -_busy_share(item[1])):
        if it.kind != "machine" and _busy_share(it) >= _SATURATED:
            whose = "The load generator itself" if it.kind == "generator" else "One process's CPU"
            facts = f"{name} used {_busy_share(it):.0%} of a core, and cannot use a second"
            return Bottleneck(it.kind, f"{whose} ran out first: {facts}. {_ADVICE[it.kind]}")

    for machine in usage.values():
        if machine.kind == "machine" and _busy_share(machine) >= _SATURATED:
            return _full_machine(machine, list(usage.values()))

    # A pause in a generator's own event loop is added to every time that it measures.
    lag = max((it.lag_p99_ms or 0 for it in usage.values() if it.kind == "generator"), default=0)
    if not period.errors and lag > (period.row(ALL_REQUESTS).p99_ms or 0) / 2 > 10:
        facts = f"its own event loop lagged by {lag:,g} ms at p99"
        advice = _ADVICE["generator"]
        return Bottleneck(
            "generator", f"The load generator itself ran out first: {facts}. {advice}"
        )

    unseen = "the proxy, the network or a limit in the settings"
    if not any(it.kind == "replica" for it in usage.values()):
        unseen = "the service, which was not measured (see --metrics and --redis)"
    return Bottleneck("unknown", f"Nothing that was measured ran out. Look at {unseen}.")


def _full_machine(machine: Usage, usage: list[Usage]) -> Bottleneck:
    busy = machine.busy_cores or 0
    generator_cores = sum(it.busy_cores or 0 for it in usage if it.kind == "generator")
    measured_cores = sum(it.busy_cores or 0 for it in usage if it.kind != "machine")
    facts = (
        f"{busy:.1f} of its {machine.cores} cores were busy, "
        f"and the load generator used {generator_cores:.1f}"
    )
    if generator_cores > busy / 2:
        return Bottleneck(
            "generator",
            f"The load generator itself ran out first, as it filled this machine: {facts}. "
            "The service may hold more. Add workers on other machines.",
        )
    advice = "With the generator on another machine, the service may hold more."
    if measured_cores < busy / 2:
        advice = "Most of it went to programs that were not measured. Is other work running here?"
    return Bottleneck("machine", f"This machine's CPU ran out first: {facts}. {advice}")


def _busy_share(usage: Usage) -> float:
    return (usage.busy_cores or 0) / usage.cores
