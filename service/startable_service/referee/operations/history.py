"""Pages of a session's past Views."""

from collections.abc import Iterator

from msgspec.structs import replace

from startable_service.referee.repository.repository import SessionRepository
from startable_service.referee.repository.snapshot import LONG_LOG, Snapshot
from startable_service.sessions.commands.seats import check_number
from startable_service.sessions.model.callers import Caller, Viewer
from startable_service.sessions.model.permissions import WATCH, admit, check_reading_a_seat
from startable_service.sessions.views.events import newest_events_first
from startable_service.sessions.views.history import past
from startable_service.sessions.views.view import View, render

# Making a View takes about as long as replaying this many moves.
_VIEW_COST_IN_MOVES = 8


async def history(
    repository: SessionRepository, id: str, caller: Caller, seat: int | None, seen: int, limit: int
) -> list[View]:
    whole = await repository.load(id, after=0, options=True)
    viewer = admit(whole.session, caller, WATCH)
    if seat is not None:
        check_reading_a_seat(whole.session)
        check_number(whole.session, seat)
        viewer = replace(viewer, seat=seat)
    version = whole.session.version
    if seen >= version:
        return []
    steps = _steps(whole, viewer, seen, limit)
    if version + _VIEW_COST_IN_MOVES * min(limit, version - seen) > LONG_LOG:
        return [view for view in await repository.heavy_work.do(steps) if view]
    return [view for view in steps if view]


def _steps(whole: Snapshot, viewer: Viewer, seen: int, limit: int) -> Iterator[View | None]:
    """Replay the log one version at a time. A version before the page gives `None`."""
    assert whole.options is not None
    for session in past(whole.session, whole.entries, whole.options):
        if session.version <= seen:
            yield None
            continue
        entry = whole.entries[session.version - 1]
        language = viewer.language or "en"
        events = newest_events_first(
            session, [entry], viewer.seat, language, whole.bot_finished_seats
        )
        yield render(session, viewer, [*events][::-1])
        if (limit := limit - 1) == 0:
            return
