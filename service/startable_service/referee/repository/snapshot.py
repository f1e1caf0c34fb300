"""A session at one moment, with the end of its log."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, field

from startable_engine import Event
from startable_engine.hosting import BaseOptions, Language
from startable_service.referee.pacing import in_slices
from startable_service.sessions.model import codec
from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.idempotency import Receipt
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session
from startable_service.sessions.views.events import newest_events_first
from startable_service.sessions.views.view import View, outline, render
from startable_service.store.protocol import TAG_BYTES, TAGS_KEPT, Notification

# More entries than this take over a millisecond or two to read.
LONG_LOG = 300
# As many as a move and the bots' replies usually make.
FEW_ENTRIES = 16


class Snapshot(Struct, frozen=True):
    session: Session
    tags: bytes  # of the latest commits, newest first
    entries: Sequence[Entry]
    bot_finished_seats: Sequence[
        int
    ] = ()  # whose game a bot finished; known if `entries` hold the end
    options: BaseOptions | None = None
    receipt: Receipt | None = None
    # Made once for all who share this snapshot.
    outlines: dict[Language | None, View] = field(default_factory=dict)
    event_cache: list[tuple[object, list[Event]]] = field(default_factory=list)

    @property
    def tag(self) -> bytes:
        return self.tags[:TAG_BYTES]

    async def view(self, viewer: Viewer, until: int | None = None) -> View:
        """With the events of all the entries, or of those up to a version."""
        session, seat, language = self.session, viewer.seat, viewer.language
        told = newest_events_first(
            session, self.entries, seat, language or "en", self.bot_finished_seats, until
        )
        if len(self.entries) > FEW_ENTRIES:
            events = (await in_slices(told))[::-1]
        else:
            # Most moves hide nothing, and seats that may know the same are told the same.
            facts = [fact for entry in self.entries for fact in entry.facts]
            known = [session.rules.redact(session.dealt, fact, seat) for fact in facts]
            events = self._once((known, len(self.entries), language, until), told)
        if (outlined := self.outlines.get(language)) is None:
            outlined = self.outlines[language] = outline(session, language)
        return render(session, viewer, events, outlined)

    def _once(self, asked: object, told: Iterator[Event]) -> list[Event]:
        for earlier, events in self.event_cache:
            if earlier == asked:
                return events
        self.event_cache.append((asked, events := [*told][::-1]))
        return events

    async def view_for(self, caller: Caller) -> View:
        """The View for a token, which is checked against this very snapshot."""
        return await self.view(identify(self.session, caller))

    def followed_by(self, notification: Notification) -> "Snapshot | None":
        """`None` if it takes more than the news to make it."""
        try:
            session = codec.unpack_session(notification.head)
            entries = [codec.unpack_entry(session.game, entry) for entry in notification.log]
        except Refusal:
            return None
        if needs_bot_finished_seats(session, entries):
            return None
        return Snapshot(session, self.tags_after(notification.tag), entries)

    def tags_after(self, tag: bytes) -> bytes:
        return (tag + self.tags)[: TAG_BYTES * TAGS_KEPT]

    def has_lost(self, tag: bytes, version: int) -> bool:
        """Whether the store no longer has the commit that made a version, as far as tags tell."""
        if tag in self.tags:
            return False
        kept = len(self.tags) // TAG_BYTES
        # Each commit makes a version or more. So its tag would be here, had it been kept.
        return self.session.version - version < kept or 1 < kept < TAGS_KEPT


def needs_bot_finished_seats(session: Session, entries: Sequence[Entry]) -> bool:
    """Only the whole log tells whose game a bot finished, and only if seats ever changed."""
    return not session.waiting and session.changes > 0 and any(entry.final for entry in entries)
