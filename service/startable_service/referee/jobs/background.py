"""Starts the work that a process does between requests."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from startable_service import metrics
from startable_service.referee.jobs.clocks import Clocks
from startable_service.referee.jobs.expiry import ExpiredSessions
from startable_service.referee.jobs.grace import GracePeriods
from startable_service.referee.jobs.repeat import Step, repeat
from startable_service.referee.jobs.subscription import Subscription
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.settings import Settings
from startable_service.store.protocol import ChangeListener

if TYPE_CHECKING:
    from startable_service.referee.webhooks.sender import WebhookSender

_SECONDS_TO_STOP = 2


@asynccontextmanager
async def background_jobs(
    repository: SessionRepository, settings: Settings, on_change: ChangeListener
) -> AsyncIterator[None]:
    expired, grace = ExpiredSessions(repository.store, settings.apps), GracePeriods()
    subscription = Subscription(repository.store, on_change)
    clocks = Clocks(repository, expired, grace)
    senders = _webhook_senders(repository, expired, settings)
    steps: dict[str, Step] = {
        "subscription": subscription.step,
        "clocks": clocks.step,
        "sleep_watch": grace.watch_for_sleep,
        "event_loop_lag": metrics.sample_event_loop_lag,
    }
    for app, sender in senders.items():
        steps[f"webhooks:{app}"] = sender.step
        steps[f"webhook_backlog:{app}"] = sender.backlog_gauges.step

    tasks = [asyncio.create_task(repeat(name, step)) for name, step in steps.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        closing = [subscription.close(), clocks.close(), *(s.close() for s in senders.values())]
        await asyncio.wait([*tasks, *map(asyncio.create_task, closing)], timeout=_SECONDS_TO_STOP)


def _webhook_senders(
    repository: SessionRepository, expired: ExpiredSessions, settings: Settings
) -> "dict[str, WebhookSender]":
    """Make a sender for each app that has a webhook, and tell it of that app's commits."""
    webhooks = {name: app.webhook for name, app in settings.apps.items() if app.webhook}
    if not webhooks:
        return {}
    # The HTTP client is slow to import, and most servers have no use for it.
    from startable_service.referee.webhooks.http_client import WebhookClient
    from startable_service.referee.webhooks.sender import WebhookSender

    senders = {
        app: WebhookSender(repository, expired, app, WebhookClient(webhook, settings.webhook_proxy))
        for app, webhook in webhooks.items()
    }

    def on_commit(after: Snapshot, version_before: int) -> None:
        if (app := after.session.app) and app.name in senders:
            senders[app.name].on_commit(after, version_before)

    repository.on_commit = on_commit
    return senders
