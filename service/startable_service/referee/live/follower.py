"""One stream or long poll, and how far it has got.

Nothing is queued for it. A follower that falls behind reads what it missed from the log, so a
client that stops reading holds no more memory than one that keeps up, and delays nobody.
"""

import asyncio

from msgspec import Struct
from msgspec.structs import replace

from startable_service.referee.live.feed import OUTAGE_RETRY_SECONDS, Feed, SharedMessages
from startable_service.referee.renderer import Renderer
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.refusal import Overloaded
from startable_service.sessions.model.session import Session
from startable_service.sessions.views.view import View, render
from startable_service.store.protocol import StoreUnavailable


class Update(Struct, frozen=True):
    """What has happened to a session since the last version that a caller has."""

    renderer: Renderer
    rewound: bool  # whether the store has lost that version
    shared_messages: SharedMessages | None = None  # if a crowd gets this same update

    @staticmethod
    def since(seen: int | None, snapshot: Snapshot) -> "Update":
        """A caller who gives only a number has been rewound if the version is now lower."""
        return Update(Renderer(snapshot), rewound=(seen or 0) > snapshot.session.version)

    @property
    def session(self) -> Session:
        return self.renderer.snapshot.session

    async def view(self, viewer: Viewer) -> View:
        if self.rewound:  # the caller must read the events again from the start
            return replace(render(self.session, viewer), rewound=True)
        return await self.renderer.view(viewer)


class Follower:
    def __init__(self, feed: Feed, first: Snapshot, timeout: float) -> None:
        self.stopped = False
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

    async def next(self) -> Update | None:
        """Wait for the next change.

        Returns `None` every `timeout` seconds, and once it is stopped. Raises `Refusal` once the
        session is gone.
        """
        while not (self.stopped or self._timed_out):
            if not self._may_be_behind:
                self._waiter = asyncio.get_running_loop().create_future()
                await self._waiter
            elif update := await self._catch_up():
                return update
        self._timed_out = False
        return None

    async def _catch_up(self) -> Update | None:
        self._may_be_behind = False
        renderer, messages = self._feed.renderer, self._feed.messages
        if renderer is None or not self._can_continue_from(renderer.snapshot):
            try:
                loaded = await self._feed.repository.load(self._feed.id, self._version)
            except (StoreUnavailable, Overloaded):
                asyncio.get_running_loop().call_later(OUTAGE_RETRY_SECONDS, self.notify)
                return None
            renderer, messages = Renderer(loaded), None
        snapshot = renderer.snapshot
        if snapshot.tag == self._tag:
            return None
        version = snapshot.session.version
        rewound = snapshot.tags.prove_lost(self._tag, versions_ago=version - self._version)
        self._version, self._tag = version, snapshot.tag
        return Update(renderer, rewound, None if rewound else messages)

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
