"""Changing a session's move clock."""

from msgspec.structs import replace

from startable_service.sessions.commands import seats
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.model.log import ClockChanged
from startable_service.sessions.model.refusal import Refusal


def set_clock(draft: Draft, move_seconds: int | None) -> None:
    """Each open decision gets the new time from now, but stays the same decision."""
    session = draft.session
    if session.status == "finished":
        raise Refusal("game_over", "The game is over, so its clock no longer changes.")
    if move_seconds == session.move_seconds:
        return
    seats.check_change_limit(session)
    draft.change(
        ClockChanged(move_seconds, session.move_seconds),
        move_seconds=move_seconds,
        decisions=tuple(replace(d, deadline=draft.after(move_seconds)) for d in session.decisions),
        changes=session.changes + 1,
    )
