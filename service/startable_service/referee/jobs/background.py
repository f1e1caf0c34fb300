"""Starts the work that a process does between requests."""

import asyncio
from collections.abc import Mapping

import structlog

from startable_service import metrics
from startable_service.app_settings import AppSettings, Webhook
from startable_service.referee.jobs.clocks import Clocks
from startable_service.referee.jobs.expiry import ExpiredSessions
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot


async def run_background_jobs(
    repository: SessionRepository, apps: Mapping[str, AppSettings], webhook_proxy: str
) -> None:
    expired = ExpiredSessions(repository.store, apps)
    try:
        async with asyncio.TaskGroup() as jobs:
            jobs.create_task(metrics.measure_event_loop_lag())
            jobs.create_task(Clocks(repository, expired).run())
            if webhooks := {name: app.webhook for name, app in apps.items() if app.webhook}:
                jobs.create_task(_send_webhooks(repository, expired, webhooks, webhook_proxy))
    except Exception:
        # Nothing awaits this task until shutdown, so the error would otherwise go unseen.
        structlog.get_logger().exception("chores_stopped")


async def _send_webhooks(
    repository: SessionRepository,
    expired: ExpiredSessions,
    webhooks: dict[str, Webhook],
    proxy: str,
) -> None:
    # The HTTP client is slow to import, and most servers have no use for it.
    from startable_service.referee.webhooks.http_client import WebhookClient
    from startable_service.referee.webhooks.sender import WebhookSender

    senders = {
        app: WebhookSender(repository, expired, app, WebhookClient(webhook, proxy))
        for app, webhook in webhooks.items()
    }

    def on_commit(after: Snapshot, version_before: int) -> None:
        if (app := after.session.app) and app.name in senders:
            senders[app.name].on_commit(after, version_before)

    repository.on_commit = on_commit
    async with asyncio.TaskGroup() as jobs:
        for sender in senders.values():
            jobs.create_task(sender.run())
            jobs.create_task(sender.backlog_gauges.run())
