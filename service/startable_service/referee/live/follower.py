"""One stream or long poll, and how far it has got.

Nothing is queued for it. A follower that falls behind reads what it missed from the log, so a
client that stops reading holds no more memory than one that keeps up, and delays nobody.
"""

import asyncio

from startable_service.referee.live.feed import OUTAGE_RETRY_SECONDS, Feed
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.refusal import Overloaded
from startable_service.store.protocol import StoreUnavailable


class Follower:
    def __init__(self, feed: Feed, first: Snapshot, timeout: float) -> None:
        self.stopped = False
        self.rewound = False  # whether the store had lost the version before the last change
        self._feed = feed
        self._version, self._tag = first.session.version, first.tag
        self._may_be_behind = True
        self._timed_out = False
        self._waiter: asyncio.Future[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(timeout, self._on_timeout, timeout)

    def notify(self) -> None:
        """The feed may have something new."""
        self._may_be_behind = True
        self._wake()

    def stop(self) -> None:
        self.stopped = True
        self._timer.cancel()
        self._wake()

    async def next(self) -> Snapshot | None:
        """Wait for the next change, and return it with the log entries since the last one.

        Returns `None` every `timeout` seconds, and once it is stopped. Raises `Refusal` once the
        session is gone.
        """
        while not (self.stopped or self._timed_out):
            if not self._may_be_behind:
                self._waiter = asyncio.get_running_loop().create_future()
                await self._waiter
                continue
            self._may_be_behind = False
            try:
                if snapshot := await self._catch_up():
                    self.rewound = snapshot.has_lost(self._tag, self._version)
                    self._version, self._tag = snapshot.session.version, snapshot.tag
                    return snapshot
            except (StoreUnavailable, Overloaded):
                asyncio.get_running_loop().call_later(OUTAGE_RETRY_SECONDS, self.notify)
        self._timed_out = False
        return None

    def shared_messages(self, snapshot: Snapshot) -> dict[Viewer, bytes]:
        """Where to keep the encoded Views of a snapshot from `next`, for other followers to use."""
        return self._feed.messages if snapshot is self._feed.latest and not self.rewound else {}

    async def _catch_up(self) -> Snapshot | None:
        """Use the feed's snapshot if it has just the entries that are missing here."""
        snapshot = self._feed.latest
        if snapshot and snapshot.tag == self._tag:
            return None
        if snapshot and 0 < snapshot.session.version - self._version == len(snapshot.entries):
            return snapshot
        snapshot = await self._feed.repository.load(self._feed.id, self._version)
        return None if snapshot.tag == self._tag else snapshot

    def _on_timeout(self, timeout: float) -> None:
        self._timed_out = True
        self._timer = asyncio.get_running_loop().call_later(timeout, self._on_timeout, timeout)
        self._wake()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
