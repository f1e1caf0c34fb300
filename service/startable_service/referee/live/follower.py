"""One stream or long poll, and how far it has got.

Nothing is queued for it. A follower that falls behind reads what it missed from the log, so a
client that stops reading holds no more memory than one that keeps up, and delays nobody.
"""

import asyncio

from startable_service.referee.live.feed import OUTAGE_RETRY_SECONDS, Feed, SharedMessages
from startable_service.referee.repository.snapshot import Snapshot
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
            snapshot = self._feed.latest
            if snapshot is None or not self._can_continue_from(snapshot):
                try:
                    snapshot = await self._feed.repository.load(self._feed.id, self._version)
                except (StoreUnavailable, Overloaded):
                    asyncio.get_running_loop().call_later(OUTAGE_RETRY_SECONDS, self.notify)
                    continue
            if snapshot.tag != self._tag:
                self.rewound = snapshot.has_lost(self._tag, self._version)
                self._version, self._tag = snapshot.session.version, snapshot.tag
                return snapshot
            del snapshot  # or it would stay in memory during the wait
        self._timed_out = False
        return None

    def shared_messages(self, snapshot: Snapshot) -> SharedMessages | None:
        """The encoded Views of a snapshot from `next`, if it has a crowd that can share them."""
        return self._feed.messages if snapshot is self._feed.latest and not self.rewound else None

    def _can_continue_from(self, snapshot: Snapshot) -> bool:
        """Whether the feed's snapshot has just the entries that this follower lacks."""
        missing = snapshot.session.version - self._version
        return 0 < missing == len(snapshot.entries) or snapshot.tag == self._tag

    def _on_timeout(self, timeout: float) -> None:
        self._timed_out = True
        self._timer = asyncio.get_running_loop().call_later(timeout, self._on_timeout, timeout)
        self._wake()

    def _wake(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)
