"""Leads a run from Locust's master: samples it, raises the load in steps, and ends it."""

import time
from datetime import UTC, datetime
from typing import Any

from bench.load.monitor import Monitor
from bench.load.players.webhooks import WebhookReceiver
from bench.load.report.figures import (
    ALL_REQUESTS,
    FINISHED,
    MOVES,
    PLAY,
    Period,
    Snapshot,
    Tally,
    between,
)
from bench.load.report.results import Limit, Results, Step
from bench.load.report.screen import print_progress
from bench.load.report.verdict import Thresholds, bottleneck, breaches

_SAMPLE_SECONDS = 2
_PROGRESS_SECONDS = 10
_GIVE_UP_SECONDS = 30  # if there have been errors, and still no move
_REPORTED_OPTIONS = (
    *("host", "num_users", "spawn_rate", "seats", "think", "stella", "streams", "repeats", "apps"),
    *("max_p99", "max_errors"),
)


class Controller:
    """One run, from the first player's arrival. Locust's web page can start several in turn."""

    def __init__(
        self, environment: Any, monitor: Monitor, webhooks: WebhookReceiver, seconds: float | None
    ) -> None:
        self._environment, self._monitor, self._webhooks = environment, monitor, webhooks
        self._runner, self._options = environment.runner, environment.parsed_options
        self._seconds = seconds
        self._thresholds = Thresholds(self._options.max_p99, self._options.max_errors)
        self._workers = self._runner.worker_count
        self._began, self._began_at = datetime.now(UTC), time.monotonic()
        self._start = self._sampled = self._printed = self._step_start = self._snapshot()
        self._all_arrived_at: float | None = None
        self._timeline: list[Period] = []
        self._steps: list[Step] = []
        self._problems: list[str] = []
        self._results: Results | None = None

    def lead(self) -> None:
        """Return when the run should end, or has been ended."""
        while self._results is None:
            now = self._snapshot()
            self._record(now)
            if self._options.find_limit and self._step_is_over(now):
                self._end_step(now)
            if self._is_broken(now) or self._is_complete(now):
                self.finish()
            time.sleep(0.25)

    def finish(self, problem: str | None = None) -> Results:
        """Fix the results as they are now. Later calls return the same results."""
        if self._results is None:
            self._results = self._judge([*self._problems, *filter(None, [problem])])
        return self._results

    def _record(self, now: Snapshot) -> None:
        if now.seconds >= (len(self._timeline) + 1) * _SAMPLE_SECONDS:
            self._timeline.append(between(self._sampled, now))
            self._sampled = now
        if now.seconds // _PROGRESS_SECONDS > self._printed.seconds // _PROGRESS_SECONDS:
            print_progress(between(self._printed, now))
            self._printed = now

    def _step_is_over(self, now: Snapshot) -> bool:
        if now.players < self._whole_tables(self._runner.target_user_count):
            return False
        if self._all_arrived_at is None:
            self._all_arrived_at = now.seconds
        return bool(now.seconds - self._all_arrived_at >= self._options.step_seconds)

    def _end_step(self, now: Snapshot) -> None:
        period = between(self._step_start, now)
        self._steps.append(Step(breaches(period, self._thresholds), period))
        self._step_start, self._all_arrived_at = now, None
        if not self._search_is_over():
            grown = round(now.players * (1 + self._options.step_growth / 100))
            players = max(grown, now.players + self._options.seats)
            players = min(players, self._options.max_users or players)
            self._runner.greenlet.spawn(self._runner.start, players, self._options.spawn_rate)

    def _search_is_over(self) -> bool:
        if not self._steps:
            return False
        last, most = self._steps[-1], self._whole_tables(self._options.max_users)
        return bool(last.breaches) or 0 < most <= last.period.players

    def _is_complete(self, now: Snapshot) -> bool:
        games = sum(tally.count for name, tally in now.tallies.items() if name.startswith(FINISHED))
        out_of_time = self._seconds is not None and now.seconds >= self._seconds
        return out_of_time or 0 < self._options.games <= games or self._search_is_over()

    def _is_broken(self, now: Snapshot) -> bool:
        """Whether going on would measure nothing, or measure less load than was asked for."""
        if self._runner.worker_count < self._workers:
            self._problems.append("A worker of the load generator stopped answering.")
        if self._webhooks.is_unreachable():
            self._problems.append("No webhook came. Can the replicas reach STARTABLE_APPS's URL?")
        hopeless = self._runner.exceptions or (now.errors and now.seconds > _GIVE_UP_SECONDS)
        moves = now.tallies.get(MOVES, Tally())
        return bool(self._problems or (hopeless and moves.count == moves.failures))

    def _judge(self, problems: list[str]) -> Results:
        whole, limit = between(self._start, self._snapshot()), None
        gave_up = [f"A player gave up: {it['msg']}" for it in self._runner.exceptions.values()][:3]
        if self._steps:
            held = [step.period.players for step in self._steps if not step.breaches]
            last = self._steps[-1]
            ran_out = bottleneck(last.period) if last.breaches else None
            limit = Limit(max(held, default=0), ran_out, self._steps)
            if not held:
                problems.append("Even the first step did not hold. Start lower, with --users.")
        elif self._options.find_limit:
            problems.append("The run ended before its first step did.")
        else:
            problems += breaches(whole, self._thresholds)
        if not limit:  # the last step of a search is meant to break
            problems, gave_up = problems + gave_up, []
        return Results(
            passed=not problems,
            problems=problems,
            warnings=gave_up + self._monitor.warnings(),
            began=f"{self._began:%Y-%m-%d %H:%M:%S} UTC",
            options={name: getattr(self._options, name) for name in _REPORTED_OPTIONS}
            | {"workers": self._workers},
            limit=limit,
            whole=whole,
            timeline=self._timeline,
        )

    def _whole_tables(self, players: int) -> int:
        return int(players - players % self._options.seats)

    def _snapshot(self) -> Snapshot:
        stats = self._environment.stats
        entries = sorted(stats.entries.values(), key=lambda it: (it.method == PLAY, it.name))
        rows = {it.name if it.method == PLAY else f"{it.method} {it.name}": it for it in entries}
        return Snapshot(
            seconds=time.monotonic() - self._began_at,
            players=self._runner.user_count,
            tallies={
                name: Tally(row.num_requests, row.num_failures, dict(row.response_times))
                for name, row in {ALL_REQUESTS: stats.total, **rows}.items()
            },
            errors={
                f"{it.method} {it.name}: {it.parse_error(it.error)}": it.occurrences
                for it in stats.errors.values()
            },
            readings=self._monitor.readings(),
        )
