"""The sessions that this process follows. It hears each change once, for all their followers."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from startable_service import metrics
from startable_service.referee.live.feed import Feed
from startable_service.referee.live.follower import Follower
from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.model.refusal import Overloaded
from startable_service.store.protocol import Notification


class Feeds:
    def __init__(self, repository: SessionRepository, max_followers: int) -> None:
        self._repository = repository
        self._max_followers = max_followers
        self._feeds: dict[str, Feed] = {}
        self._followers: set[Follower] = set()
        self._stopped = False

    def on_change(self, id: str, notification: Notification | None = None) -> None:
        """The store calls this when a session may have changed."""
        if feed := self._feeds.get(id):
            feed.on_change(notification)

    def stop(self) -> None:
        """End every stream and long poll, and any that is opened later."""
        self._stopped = True
        for follower in self._followers:
            follower.stop()

    def follow(self, first: Snapshot, timeout: float) -> AbstractContextManager[Follower]:
        """Follow a session from a snapshot. Enter the result at once.

        Leaving it never awaits, so that is safe in a task that is being cancelled.
        """
        if len(self._followers) >= self._max_followers:
            raise Overloaded("This server has as many streams and long polls as it allows.")
        id = first.session.id
        if (feed := self._feeds.get(id)) is None:
            feed = self._feeds[id] = Feed(self._repository, first)
            self._repository.store.watch(id)
        return self._listening(feed, Follower(feed, first, timeout))

    @contextmanager
    def _listening(self, feed: Feed, follower: Follower) -> Iterator[Follower]:
        follower.stopped = self._stopped
        feed.listeners[follower.notify] = None
        self._followers.add(follower)
        metrics.STREAMS.inc()
        try:
            yield follower
        finally:
            follower.stop()
            metrics.STREAMS.dec()
            self._followers.remove(follower)
            del feed.listeners[follower.notify]
            if not feed.listeners:
                self._feeds.pop(feed.id).close()
                self._repository.store.unwatch(feed.id)
