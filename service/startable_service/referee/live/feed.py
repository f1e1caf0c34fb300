"""One session's latest state, which all its followers in this process share."""

import asyncio
from collections.abc import Callable

from msgspec.structs import replace

from startable_service.now import now_ms
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.model.refusal import Overloaded, Refusal
from startable_service.store.protocol import Notification, StoreUnavailable

OUTAGE_RETRY_SECONDS = 0.5
# The session is reloaded this often, in case a notification was lost and nothing else noticed.
_RECHECK_SECONDS = 20


class Feed:
    def __init__(self, repository: SessionRepository, first: Snapshot) -> None:
        self.repository = repository
        self.id = first.session.id
        self.latest: Snapshot | None = replace(first, entries=())  # `None`: gone or unreadable
        self.listeners: set[Callable[[], None]] = set()  # called when `latest` changes
        self._stale = False
        self._loader: asyncio.Task[None] | None = None
        self._recheck = self._schedule_recheck()

    def on_change(self, notification: Notification | None) -> None:
        """Apply a notification that carries the very next commit. Otherwise, read the store."""
        if notification and self.latest and self._loader is None:
            if notification.tag in self.latest.tags:
                return None
            if following := self.repository.cache.after(self.latest, notification):
                return self._publish(following)
        return self._reload()

    def close(self) -> None:
        self._recheck.cancel()
        if self._loader:
            self._loader.cancel()
            self._loader = None  # or the task's traceback would make a reference cycle

    def _reload(self) -> None:
        self._stale = True
        if self._loader is None:
            self._loader = asyncio.create_task(self._load_until_fresh())

    async def _load_until_fresh(self) -> None:
        while self._stale:
            self._stale = False
            known = self.latest
            try:
                found = await self.repository.load(
                    self.id, known.session.version if known else None
                )
            except (StoreUnavailable, Overloaded):
                self._stale = True
                await asyncio.sleep(OUTAGE_RETRY_SECONDS)
                continue
            except Refusal:
                found = None
            if found and known and found.tag == known.tag:
                self.latest = found  # nothing changed, and this frees the last change's entries
            else:
                self._publish(found)
        self._loader = None

    def _publish(self, latest: Snapshot | None) -> None:
        self.latest = latest
        for listener in self.listeners:
            listener()

    def _reload_and_reschedule(self) -> None:
        self._reload()
        self._recheck = self._schedule_recheck()

    def _schedule_recheck(self) -> asyncio.TimerHandle:
        # No notification is sent when a session expires, so look again just after that.
        seconds_left = (self.latest.session.expires_at - now_ms()) / 1000 if self.latest else 0
        delay = min(_RECHECK_SECONDS, max(seconds_left + 0.05, OUTAGE_RETRY_SECONDS))
        return asyncio.get_running_loop().call_later(delay, self._reload_and_reschedule)
