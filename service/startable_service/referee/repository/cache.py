"""What this process last knew of the sessions in play. The store is the truth, and this a guess."""

from collections import OrderedDict

from startable_service.referee.repository.snapshot import FEW_ENTRIES, Snapshot
from startable_service.store.protocol import Notification

_SESSIONS = 2048


class SessionCache:
    """Each snapshot may be out of date, or never have been committed. Only its tag can tell."""

    def __init__(self) -> None:
        self._latest: OrderedDict[str, Snapshot] = OrderedDict()

    def keep(self, snapshot: Snapshot) -> None:
        session = snapshot.session
        self._latest.pop(session.id, None)
        if session.waiting and len(snapshot.entries) <= FEW_ENTRIES:
            self._latest[session.id] = snapshot
            if len(self._latest) > _SESSIONS:
                self._latest.popitem(last=False)

    def at(self, id: str, version: int | None) -> Snapshot | None:
        """As if it had been loaded with the entries after that version, of which there are none."""
        if (known := self._latest.get(id)) and known.session.version == version:
            return Snapshot(known.session, known.tags, ())
        return None

    def after(self, previous: Snapshot, notification: Notification) -> Snapshot | None:
        """The next snapshot, if the news is all that it needs."""
        if notification.follows != previous.tag:
            return None
        # A commit that was made here needs no decoding, and has its outline already.
        known = self._latest.get(previous.session.id)
        if known and known.tag == notification.tag and len(known.entries) == len(notification.log):
            return known
        if heard := previous.followed_by(notification):
            self.keep(heard)
        return heard
