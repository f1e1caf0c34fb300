"""What a process does between requests."""

import asyncio
from collections.abc import Mapping

import structlog

from startable_service import metrics
from startable_service.apps import AppSettings, Webhook
from startable_service.referee.jobs.clocks import Clocks
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot


async def run_background_jobs(
    repository: SessionRepository, apps: Mapping[str, AppSettings], webhook_proxy: str = ""
) -> None:
    try:
        async with asyncio.TaskGroup() as background:
            background.create_task(metrics.measure_event_loop_lag())
            background.create_task(Clocks(repository).run())
            if webhooks := {name: app.webhook for name, app in apps.items() if app.webhook}:
                _start_senders(repository, webhooks, background)
    except Exception:
        structlog.get_logger().exception("chores_stopped")  # nothing awaits this until the end


def _start_senders(
    repository: SessionRepository, webhooks: dict[str, Webhook], background: asyncio.TaskGroup
) -> None:
    # Its HTTP client is slow to import, and most servers have no use for it.
    from startable_service.referee.webhooks.sender import WebhookSender

    senders = {app: WebhookSender(repository, app, webhook) for app, webhook in webhooks.items()}
    for sender in senders.values():
        background.create_task(sender.run())
        background.create_task(sender.measure_backlog())

    def on_commit(after: Snapshot, version_before: int) -> None:
        if (app := after.session.app) and app.name in senders:
            senders[app.name].changed(after, version_before)

    repository.on_commit = on_commit
