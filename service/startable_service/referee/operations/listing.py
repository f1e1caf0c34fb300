"""Lists an app's sessions: an index gives the candidates, and each is loaded and filtered."""

import asyncio

from msgspec import Struct

from startable_service.referee.heavy_work import in_slices
from startable_service.referee.repository.repository import SessionRepository
from startable_service.sessions.model.callers import Caller, Viewer, seat_of
from startable_service.sessions.model.indexes import index
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session, Status
from startable_service.sessions.views.view import View, render
from startable_service.store.protocol import IndexPosition

CURSOR = r"^[0-9]{1,14}-[0-9a-f]{34}$"
# A page ends short after looking at this many sessions, so that a rare filter stays cheap.
_MAX_READ = 200
_READ_AT_ONCE = 25  # they are all decoded in one turn of the event loop


class Filters(Struct, frozen=True):
    group: str | None
    player: str | None
    status: Status | None
    game: str | None
    waiting: bool

    def viewer(self, session: Session, caller: Caller) -> Viewer | None:
        """Whose View of this session to list, or `None` if the session does not match."""
        app, seat = session.app, seat_of(session, self.player) if self.player else None
        matches = (
            app is not None
            and app.name == caller.app
            and self.group in (None, app.group)
            and self.status in (None, session.status)
            and self.game in (None, session.game_id)
            and (self.player is None or seat is not None)
            and (not self.waiting or any(decision.seat == seat for decision in session.decisions))
        )
        return Viewer(seat=seat, app=True, language=caller.language) if matches else None


async def page(
    repository: SessionRepository, caller: Caller, filters: Filters, cursor: str | None, limit: int
) -> tuple[list[View], str | None]:
    """The Views, and the cursor of the next page."""
    assert caller.app
    narrowest = index(
        caller.app, group=None if filters.player else filters.group, player=filters.player
    )
    filtered = (
        filters.status or filters.game or filters.waiting or (filters.group and filters.player)
    )
    most = _MAX_READ if filtered else limit
    positions = await repository.store.listed(narrowest, _cursor_position(cursor), most + 1)
    found: list[tuple[Session, Viewer]] = []
    read = 0
    while batch := positions[read : min(read + limit - len(found), read + _READ_AT_ONCE, most)]:
        for session in await asyncio.gather(*(_session(repository, id) for _, id in batch)):
            if session and (viewer := filters.viewer(session, caller)):
                found.append((session, viewer))
        read += len(batch)
    views = await in_slices(render(session, viewer) for session, viewer in found)
    return views, "{}-{}".format(*positions[read - 1]) if read < len(positions) else None


def _cursor_position(cursor: str | None) -> IndexPosition | None:
    if cursor is None:
        return None
    created_at, _, id = cursor.strip().partition("-")
    return int(created_at), id


async def _session(repository: SessionRepository, id: str) -> Session | None:
    try:
        return (await repository.load(id)).session
    except Refusal:  # it has just expired, or is unreadable, which must not hide the others
        return None
