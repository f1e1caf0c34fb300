"""One session's latest state, which all its followers in this process share."""

import asyncio
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from startable_service.now import now_ms
from startable_service.referee.renderer import Renderer
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.refusal import Overloaded, Refusal
from startable_service.store.protocol import Notification, StoreUnavailable

OUTAGE_RETRY_SECONDS = 0.5
# The session is reloaded this often, in case a notification was lost and nothing else noticed.
_RECHECK_SECONDS = 20
# With fewer followers than this, most are seats, and each seat has a View of its own.
_CROWD = 10
# A crowd is woken this many at a time, so that other requests get to run between the batches.
_BATCH = 100


class SharedMessages(dict[Viewer, bytes]):
    """The Views of one snapshot that have been encoded so far."""

    def __init__(self) -> None:
        # A long message takes several turns of the event loop to make, and the others must wait.
        self.lock = asyncio.Lock()


class Feed:
    def __init__(self, repository: SessionRepository, first: Snapshot) -> None:
        self.repository = repository
        self.id = first.session.id
        # Of the latest snapshot. It is `None` if the session is gone or unreadable.
        self.renderer: Renderer | None = Renderer(replace(first, entries=()))
        self.messages: SharedMessages | None = None
        # Called when `latest` changes. A dict keeps them in the order in which they came.
        self.listeners: dict[Callable[[], None], None] = {}
        self._stale = False
        self._loader: asyncio.Task[None] | None = None
        self._recheck = self._schedule_recheck()

    @property
    def latest(self) -> Snapshot | None:
        return self.renderer.snapshot if self.renderer else None

    def on_change(self, notification: Notification | None) -> None:
        """Apply a notification that carries the very next commit. Otherwise, read the store.

        The store is also read if there are too many followers for one batch. Waking them takes
        several turns of the loop, and `latest` must not move on meanwhile: the followers that had
        not run yet would miss a version, and each would have to read the log for itself.
        """
        if notification and (latest := self.latest) and self._loader is None:
            if notification.tag in latest.tags:
                return None
            following = self.repository.cache.after(latest, notification)
            if following and len(self.listeners) <= _BATCH:
                self._set_latest(following)
                return _call_each(self.listeners)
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
            self._set_latest(found)  # even if nothing changed, this frees the last change's entries
            if not (found and known and found.tag == known.tag):
                await self._wake_in_batches()
        self._loader = None

    def _set_latest(self, latest: Snapshot | None) -> None:
        self.renderer = Renderer(latest) if latest else None
        self.messages = SharedMessages() if len(self.listeners) >= _CROWD else None

    async def _wake_in_batches(self) -> None:
        listeners = list(self.listeners)
        for start in range(0, len(listeners), _BATCH):
            _call_each(listeners[start : start + _BATCH])
            await asyncio.sleep(0)

    def _reload_and_reschedule(self) -> None:
        self._reload()
        self._recheck = self._schedule_recheck()

    def _schedule_recheck(self) -> asyncio.TimerHandle:
        # No notification is sent when a session expires, so look again just after that.
        seconds_left = (self.latest.session.expires_at - now_ms()) / 1000 if self.latest else 0
        delay = min(_RECHECK_SECONDS, max(seconds_left + 0.05, OUTAGE_RETRY_SECONDS))
        return asyncio.get_running_loop().call_later(delay, self._reload_and_reschedule)


def _call_each(listeners: Iterable[Callable[[], None]]) -> None:
    for listener in listeners:
        listener()
