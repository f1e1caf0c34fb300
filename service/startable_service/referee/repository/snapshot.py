"""A session at one moment, with the end of its log."""

from collections.abc import Awaitable, Iterable, Iterator, Sequence

from msgspec import Struct, field

from startable_engine import Event
from startable_engine.hosting import BaseOptions, Language
from startable_service.referee.heavy_work import in_slices
from startable_service.sessions.model import codec
from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.idempotency import Receipt
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session
from startable_service.sessions.views.events import redacted, worded
from startable_service.sessions.views.view import View, render, shared_part
from startable_service.store.protocol import TAG_BYTES, TAGS_KEPT, Notification

# A log with more entries than this takes over a millisecond or two to read.
LONG_LOG = 300
# A move and the bots' replies usually make no more entries than this.
FEW_ENTRIES = 16


class Snapshot(Struct, frozen=True):
    session: Session
    tag: bytes  # of the commit that made it
    tags: bytes  # of that commit and those before it, newest first
    entries: Sequence[Entry]  # the end of the log, up to the session's version
    bot_finished_seats: Sequence[int] = ()  # known only if `entries` include the game's end
    options: BaseOptions | None = None
    receipt: Receipt | None = None
    # Many streams may share one snapshot, so what is the same for them is made only once.
    shared_part_cache: dict[Language | None, View] = field(default_factory=dict)
    event_cache: list[tuple[object, list[Event]]] = field(default_factory=list)

    async def view(self, viewer: Viewer, until: int | None = None) -> View:
        """The View, with the events of all the entries, or of those up to the version `until`."""
        session, language = self.session, viewer.language
        visible = redacted(session, self.entries, viewer.seat)
        if len(self.entries) > FEW_ENTRIES:
            events = (await in_slices(self._worded(visible, language, until)))[::-1]
        else:
            events = self._cached_events(list(visible), language, until)
        if (shared := self.shared_part_cache.get(language)) is None:
            shared = self.shared_part_cache[language] = shared_part(session, language)
        return render(session, viewer, events, shared)

    def _cached_events(
        self, visible: list[list[Event]], language: Language | None, until: int | None
    ) -> list[Event]:
        """Most moves hide nothing, and seats that may know the same facts get the same events."""
        key = visible, language, until
        for cached_key, events in self.event_cache:
            if cached_key == key:
                return events
        events = list(self._worded(visible, language, until))[::-1]
        self.event_cache.append((key, events))
        return events

    def _worded(
        self, visible: Iterable[list[Event]], language: Language | None, until: int | None
    ) -> Iterator[Event]:
        return worded(
            self.session, self.entries, visible, language or "en", self.bot_finished_seats, until
        )

    def view_for(self, caller: Caller) -> Awaitable[View]:
        """The caller's View. Their token is checked against this same snapshot."""
        return self.view(identify(self.session, caller))

    def followed_by(self, notification: Notification) -> "Snapshot | None":
        """The next snapshot, or `None` if the notification is not enough to make it."""
        try:
            session = codec.unpack_session(notification.head)
            entries = [codec.unpack_entry(session.game_id, entry) for entry in notification.log]
        except Refusal:
            return None
        if needs_bot_finished_seats(session, entries):
            return None
        return Snapshot(session, notification.tag, self.tags_after(notification.tag), entries)

    def tags_after(self, tag: bytes) -> bytes:
        return (tag + self.tags)[: TAG_BYTES * TAGS_KEPT]

    def has_lost(self, tag: bytes, version: int) -> bool:
        """Whether the store has lost the commit with this tag and version, as in a failover."""
        if tag in self.tags:
            return False
        kept = len(self.tags) // TAG_BYTES
        # The tag may only be too old for the list. That is ruled out if the version is recent,
        # since each commit makes at least one version, or if the list is not yet full.
        return self.session.version - version < kept or 1 < kept < TAGS_KEPT


def needs_bot_finished_seats(session: Session, entries: Sequence[Entry]) -> bool:
    """Whether these entries end a game that a bot may have finished for someone.

    Only the whole log can tell, so it is read only if the seats have ever changed.
    """
    return not session.decisions and session.changes > 0 and any(entry.final for entry in entries)
