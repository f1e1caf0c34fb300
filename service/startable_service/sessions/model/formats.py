"""Which sessions need stored format 3, because release 1.1 would misread them."""

from collections.abc import Iterable

from startable_engine import stella
from startable_engine.hosting import BaseOptions
from startable_service.sessions.model.log import ClockChanged, Note, Renamed
from startable_service.sessions.model.session import Session

_LONGEST_CLOCK_IN_1_1 = 259_200
_BOTS_IN_1_1 = (None, "random", "standard")


def needs_format_3(session: Session, notes: Iterable[Note], options: BaseOptions | None) -> bool:
    """Whether a new version of a session, with these notes, uses anything that 1.1 lacks."""
    clock, reminder = session.move_seconds, session.app and session.app.remind_seconds
    return bool(
        session.private
        or session.replace_after
        or (clock and clock > _LONGEST_CLOCK_IN_1_1)
        # A rematch inherits this from a clock change. 1.1 would send each reminder at once.
        or (clock and reminder and reminder >= clock)
        or any(seat.bot not in _BOTS_IN_1_1 for seat in session.seats)
        or any(isinstance(note, ClockChanged | Renamed) for note in notes)
        or (isinstance(options, stella.Options) and options.avoid)
    )
