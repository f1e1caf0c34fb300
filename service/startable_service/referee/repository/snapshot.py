"""A session at one moment, with the end of its log."""

from collections.abc import Sequence

from msgspec import Struct

from startable_engine.hosting import BaseOptions
from startable_service.referee.repository.tags import Tags
from startable_service.sessions.model.idempotency import Receipt
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.session import Session

# A log with more entries than this takes over a millisecond or two to read.
LONG_LOG = 300
# A move and the bots' replies usually make no more entries than this.
FEW_ENTRIES = 16


class Snapshot(Struct, frozen=True):
    session: Session
    tags: Tags  # of the commit that made it, and of those before
    entries: Sequence[Entry] = ()  # the end of the log, up to the session's version
    bot_finished_seats: Sequence[int] = ()  # known only if `entries` include the game's end
    options: BaseOptions | None = None
    receipt: Receipt | None = None  # shows that the request in hand repeats an earlier one

    @property
    def tag(self) -> bytes:
        return self.tags.newest


def needs_bot_finished_seats(session: Session, entries: Sequence[Entry]) -> bool:
    """Whether these entries end a game that a bot may have finished for someone.

    Only the whole log can tell, so it is read only if the seats have ever changed.
    """
    is_over = not session.decisions
    return is_over and session.seat_changes > 0 and any(entry.final for entry in entries)
