"""What a process does between requests."""

import asyncio
from collections.abc import Mapping

import structlog

from startable_service.apps import AppSettings, Webhook
from startable_service.referee.jobs.clocks import Clocks
from startable_service.referee.repository.repository import Ledger
from startable_service.referee.repository.snapshot import Snapshot


async def run_chores(ledger: Ledger, apps: Mapping[str, AppSettings]) -> None:
    try:
        async with asyncio.TaskGroup() as chores:
            chores.create_task(Clocks(ledger).run())
            if webhooks := {name: app.webhook for name, app in apps.items() if app.webhook}:
                _start_couriers(ledger, webhooks, chores)
    except Exception:
        structlog.get_logger().exception("chores_stopped")  # nothing awaits this until the end


def _start_couriers(
    ledger: Ledger, webhooks: dict[str, Webhook], chores: asyncio.TaskGroup
) -> None:
    # Its HTTP client is slow to import, and most servers have no use for it.
    from startable_service.referee.webhooks.sender import Courier

    couriers = {app: Courier(ledger, app, webhook) for app, webhook in webhooks.items()}
    for courier in couriers.values():
        chores.create_task(courier.run())
        chores.create_task(courier.measure_backlog())

    def on_commit(after: Snapshot, version_before: int) -> None:
        if (app := after.session.app) and app.name in couriers:
            couriers[app.name].changed(after, version_before)

    ledger.on_commit = on_commit
