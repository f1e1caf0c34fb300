"""A session at one moment, with the end of its log."""

from collections.abc import Sequence

from msgspec import Struct

from startable_engine.hosting import BaseOptions
from startable_service.referee.pacing import in_slices
from startable_service.sessions.callers import Caller, Viewer, identify
from startable_service.sessions.events import newest_events_first
from startable_service.sessions.log import Entry
from startable_service.sessions.retries import Receipt
from startable_service.sessions.session import Session
from startable_service.sessions.view import View, render
from startable_service.store.protocol import TAG_BYTES, TAGS_KEPT

# More entries than this take over a millisecond or two to read or to tell.
LONG_LOG = 300


class Snapshot(Struct, frozen=True):
    session: Session
    tags: bytes  # of the latest commits, newest first
    entries: Sequence[Entry]
    stand_ins: Sequence[int] = ()  # whose game a bot finished; known if `entries` hold the end
    options: BaseOptions | None = None
    receipt: Receipt | None = None

    @property
    def tag(self) -> bytes:
        return self.tags[:TAG_BYTES]

    async def view(self, viewer: Viewer, until: int | None = None) -> View:
        """With the events of all the entries, or of those up to a version."""
        language = viewer.language or "en"
        told = newest_events_first(
            self.session, self.entries, viewer.seat, language, self.stand_ins, until
        )
        events = await in_slices(told) if len(self.entries) > LONG_LOG else list(told)
        events.reverse()
        return render(self.session, viewer, events)

    async def view_for(self, caller: Caller) -> View:
        """The View for a token, which is checked against this very snapshot."""
        return await self.view(identify(self.session, caller))

    def has_lost(self, tag: bytes, version: int) -> bool:
        """Whether the store no longer has the commit that made a version, as far as tags tell."""
        if tag in self.tags:
            return False
        kept = len(self.tags) // TAG_BYTES
        # Each commit makes a version or more. So its tag would be here, had it been kept.
        return self.session.version - version < kept or 1 < kept < TAGS_KEPT
