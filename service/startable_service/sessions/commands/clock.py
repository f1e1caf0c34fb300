"""Changing a session's clock, and pausing it."""

from startable_service.sessions.commands.allowances import spend_change
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import Clock
from startable_service.sessions.model import permissions
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.log import ClockChanged, Paused, Resumed
from startable_service.sessions.model.refusal import Refusal


def set_clock(draft: Draft, by: Viewer, asked: Clock) -> None:
    session = draft.session
    if session.status == "finished":
        raise Refusal("game_over", "The game is over, so its clock no longer changes.")
    new_wait = None if asked.replace_after == session.replace_after else asked.replace_after
    if asked.move_seconds == session.move_seconds and new_wait is None:
        return
    spend_change(draft, by)
    draft.change(
        ClockChanged(asked.move_seconds, session.move_seconds, new_wait, session.replace_after),
        move_seconds=asked.move_seconds,
        replace_after=new_wait or session.replace_after,
    )
    _restart_waits(draft)


def set_pause(draft: Draft, by: Viewer, paused: bool) -> None:
    session = draft.session
    permissions.check_pause(session, by, paused, draft.now)
    if session.status == "lobby":
        raise Refusal("not_started", "A lobby waits without a clock, so it cannot be paused.")
    if session.status == "finished":
        raise Refusal("game_over", "The game is over, so it cannot be paused or resumed.")
    if paused == (session.paused_at is not None):
        return
    if paused:
        spend_change(draft, by)
        draft.change(Paused(draft.now), paused_at=draft.now)
    else:  # this is free, or a pause could last for good
        draft.change(Resumed(), paused_at=None)
    _restart_waits(draft)


def _restart_waits(draft: Draft) -> None:
    """Each stays the same decision, so no move becomes stale and nobody is prompted again."""
    decisions = (draft.timed_from_now(d.seat, d.opened) for d in draft.session.decisions)
    draft.amend(decisions=tuple(decisions))
