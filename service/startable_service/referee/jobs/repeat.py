"""Keeps a job going whatever it raises, and shows in a metric when it last ran."""

import asyncio
from collections.abc import Awaitable, Callable

from startable_service import metrics
from startable_service.logs import Throttled
from startable_service.now import now_ms
from startable_service.store.protocol import StoreUnavailable

# One round of a job's work, with the pause that follows it. The shipped alert allows two minutes.
Step = Callable[[], Awaitable[None]]

_SECONDS_AFTER_FAILURE = 0.25


async def repeat(name: str, step: Step) -> None:
    """Run a job's step again and again, until cancelled."""
    last_run, failures = metrics.JOB_LAST_RUN.labels(name), Throttled("job_failed")
    last_run.set(now_ms() / 1000)  # so that a job which never works is seen to fall behind
    task = asyncio.current_task()
    assert task
    while True:
        try:
            await step()
        except (Exception, asyncio.CancelledError) as error:
            # It is only a failure if what was cancelled is something that the step awaited.
            if isinstance(error, asyncio.CancelledError) and task.cancelling():
                raise
            if not isinstance(error, StoreUnavailable):  # the clocks log an outage, once
                failures.warn(job=name, exc_info=error)
            await asyncio.sleep(_SECONDS_AFTER_FAILURE)
        else:
            last_run.set(now_ms() / 1000)
