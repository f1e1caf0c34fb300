"""Live updates. A process hears or reads a change once, for all who follow it.

Nothing is queued. A follower that falls behind reads what it missed from the log, so a client
that stops reading holds no more memory than one that keeps up, and delays nobody.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from startable_service import metrics
from startable_service.now import now_ms
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.model.refusal import Overloaded, Refusal
from startable_service.store.protocol import Notification, StoreUnavailable

# In case a notification is lost in a way that nothing else notices.
_RECHECK_SECONDS = 20
_OUTAGE_RETRY_SECONDS = 0.5


class _Feed:
    """The latest snapshot of one session."""

    def __init__(self, repository: SessionRepository, first: Snapshot) -> None:
        self.repository = repository
        self.id = first.session.id
        self.latest: Snapshot | None = replace(first, entries=())  # `None`: gone or unreadable
        self.followers: set[Follower] = set()
        self._stale = False
        self._reader: asyncio.Task[None] | None = None
        self._recheck = self._schedule_recheck()

    def hear(self, notification: Notification) -> None:
        """Follow on from the last snapshot if that can be done. After a gap, the log is read."""
        if self.latest and self._reader is None:
            if notification.tag in self.latest.tags:
                return None
            if following := self.repository.cache.after(self.latest, notification):
                return self._announce(following)
        return self.wake()

    def wake(self) -> None:
        self._stale = True
        if self._reader is None:
            self._reader = asyncio.create_task(self._read())

    def stop(self) -> None:
        self._recheck.cancel()
        if self._reader:
            self._reader.cancel()
            self._reader = None  # its traceback leads back here

    async def _read(self) -> None:
        while self._stale:
            self._stale = False
            known = self.latest
            try:
                found = await self.repository.load(
                    self.id, known.session.version if known else None
                )
            except (StoreUnavailable, Overloaded):
                self._stale = True
                await asyncio.sleep(_OUTAGE_RETRY_SECONDS)
                continue
            except Refusal:
                found = None
            if found and known and found.tag == known.tag:
                self.latest = found  # which no longer holds the last change's entries
            else:
                self._announce(found)
        self._reader = None

    def _announce(self, latest: Snapshot | None) -> None:
        self.latest = latest
        for follower in self.followers:
            follower.nudge()

    def _wake_and_reschedule(self) -> None:
        self.wake()
        self._recheck = self._schedule_recheck()

    def _schedule_recheck(self) -> asyncio.TimerHandle:
        # Expiry is the one change that nothing announces.
        life = (self.latest.session.expires_at - now_ms()) / 1000 if self.latest else 0
        delay = min(_RECHECK_SECONDS, max(life + 0.05, _OUTAGE_RETRY_SECONDS))
        return asyncio.get_running_loop().call_later(delay, self._wake_and_reschedule)


class Follower:
    """One stream or long poll."""

    def __init__(self, feed: _Feed, first: Snapshot, patience: float) -> None:
        self.stopped = False
        self.rewound = False  # whether the store had lost what came before the last change
        self._feed = feed
        self._version, self._tag = first.session.version, first.tag
        self._nudged = True
        self._rung = False
        self._sleep: asyncio.Future[None] | None = None
        self._alarm = asyncio.get_running_loop().call_later(patience, self._ring, patience)

    def nudge(self) -> None:
        """The feed has something new."""
        self._nudged = True
        self._rouse()

    def stop(self) -> None:
        self.stopped = True
        self._alarm.cancel()
        self._rouse()

    async def next(self) -> Snapshot | None:
        """The next change, with the entries since the last.

        Returns `None` every `patience` seconds, and once stopped. Raises `Refusal` once the session
        is gone.
        """
        while not (self.stopped or self._rung):
            if not self._nudged:
                self._sleep = asyncio.get_running_loop().create_future()
                await self._sleep
                continue
            self._nudged = False
            try:
                if snapshot := await self._catch_up():
                    self.rewound = snapshot.has_lost(self._tag, self._version)
                    self._version, self._tag = snapshot.session.version, snapshot.tag
                    return snapshot
            except (StoreUnavailable, Overloaded):
                asyncio.get_running_loop().call_later(_OUTAGE_RETRY_SECONDS, self.nudge)
        self._rung = False
        return None

    async def _catch_up(self) -> Snapshot | None:
        snapshot = self._feed.latest
        if snapshot and snapshot.tag == self._tag:
            return None
        if snapshot and 0 < snapshot.session.version - self._version == len(snapshot.entries):
            return snapshot
        snapshot = await self._feed.repository.load(self._feed.id, self._version)
        return None if snapshot.tag == self._tag else snapshot

    def _ring(self, patience: float) -> None:
        self._rung = True
        self._alarm = asyncio.get_running_loop().call_later(patience, self._ring, patience)
        self._rouse()

    def _rouse(self) -> None:
        if self._sleep and not self._sleep.done():
            self._sleep.set_result(None)


class Feeds:
    def __init__(self, repository: SessionRepository, max_followers: int) -> None:
        self._repository = repository
        self._room = max_followers
        self._feeds: dict[str, _Feed] = {}
        self._stopped = False

    def wake(self, id: str, notification: Notification | None = None) -> None:
        if (feed := self._feeds.get(id)) and notification:
            feed.hear(notification)
        elif feed:
            feed.wake()

    def stop(self) -> None:
        """End every stream and long poll, now and from now on."""
        self._stopped = True
        for feed in self._feeds.values():
            for follower in feed.followers:
                follower.stop()

    @contextmanager
    def follow(self, first: Snapshot, patience: float) -> Iterator[Follower]:
        """Follow a session from a snapshot. Leaving awaits nothing, so a cancelled task can."""
        if self._room <= 0:
            raise Overloaded("This server has as many streams and long polls as it allows.")
        id = first.session.id
        if (feed := self._feeds.get(id)) is None:
            feed = self._feeds[id] = _Feed(self._repository, first)
            self._repository.store.watch(id)
        follower = Follower(feed, first, patience)
        del first  # this frame lasts as long as the follower
        follower.stopped = self._stopped
        feed.followers.add(follower)
        self._room -= 1
        metrics.STREAMS.inc()
        try:
            yield follower
        finally:
            follower.stop()
            metrics.STREAMS.dec()
            self._room += 1
            feed.followers.remove(follower)
            if not feed.followers:
                self._feeds.pop(id).stop()
                self._repository.store.unwatch(id)
