"""Clears up after expired sessions, and reports the webhooks that they never delivered."""

from collections.abc import Iterable

import structlog

from startable_service import metrics
from startable_service.logs import short_id
from startable_service.sessions.model.indexes import index
from startable_service.store.protocol import Store

_log = structlog.get_logger()


class ExpiredSessions:
    def __init__(self, store: Store, apps: Iterable[str] = ()) -> None:
        self._store = store
        self._app_by_outbox = {index(app): app for app in apps}
        # Each counter starts at 0, so that an alert on its increase sees the first drop.
        for app in self._app_by_outbox.values():
            metrics.WEBHOOK_DROPPED.labels(app)

    async def remove(self, id: str) -> None:
        if outbox := await self._store.delete(id):
            # The app may be missing from this replica's settings.
            app = self._app_by_outbox.get(outbox, "(unknown)")
            metrics.WEBHOOK_DROPPED.labels(app).inc()
            _log.warning("webhook_dropped", app=app, session=short_id(id))
