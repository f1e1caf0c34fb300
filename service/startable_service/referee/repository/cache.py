"""The latest snapshot that this process has made or heard of, for each game in progress."""

from collections import OrderedDict

from startable_service.referee.repository.snapshot import (
    FEW_ENTRIES,
    Snapshot,
    needs_bot_finished_seats,
)
from startable_service.sessions.model import codec
from startable_service.sessions.model.refusal import Refusal
from startable_service.store.protocol import Notification

_MAX_SESSIONS = 2048


class SessionCache:
    """A cached snapshot may be out of date, or may belong to a commit that failed.

    Two different commits can have the same version, so only a matching tag proves one right.
    """

    def __init__(self) -> None:
        self._latest: OrderedDict[str, Snapshot] = OrderedDict()

    def keep(self, snapshot: Snapshot) -> None:
        session = snapshot.session
        self._latest.pop(session.id, None)
        if session.decisions and len(snapshot.entries) <= FEW_ENTRIES:
            self._latest[session.id] = snapshot
            if len(self._latest) > _MAX_SESSIONS:
                self._latest.popitem(last=False)

    def at(self, id: str, version: int | None) -> Snapshot | None:
        """The cached session, with no log entries, if it is at this version."""
        if (cached := self._latest.get(id)) and cached.session.version == version:
            return Snapshot(cached.session, cached.tags)
        return None

    def after(self, previous: Snapshot, notification: Notification) -> Snapshot | None:
        """The snapshot that follows `previous`, or `None` if the store must be read for it."""
        if notification.follows != previous.tag:
            return None
        # A commit that this process made needs no decoding.
        cached = self._latest.get(previous.session.id)
        tag, entries = notification.tag, len(notification.log)
        if cached and cached.tag == tag and len(cached.entries) == entries:
            return cached
        if decoded := _decoded(previous, notification):
            self.keep(decoded)
        return decoded


def _decoded(previous: Snapshot, notification: Notification) -> Snapshot | None:
    try:
        session = codec.unpack_session(notification.head)
        entries = [codec.unpack_entry(session.game_id, entry) for entry in notification.log]
    except Refusal:
        return None
    if needs_bot_finished_seats(session, entries):
        return None
    return Snapshot(session, previous.tags.followed_by(notification.tag), entries)
