"""Moves, by people and by the clock."""

from functools import partial

from startable_engine.hosting import BaseAction
from startable_service.sessions.commands import seats
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.model.log import RanOut
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.views import text


def act(draft: Draft, seat: int, action: BaseAction, seen: int | None) -> None:
    session = draft.session
    if session.status == "lobby":
        raise Refusal("not_started", "The game starts when no seat is open, or the host starts it.")
    # With no decision open, the rules say why: the game is over, or it is another seat's turn.
    decision = session.decision_of(seat)
    if seen is not None and decision and not decision.opened <= seen <= session.version:
        raise Refusal(
            "stale_view",
            f"`seen` must be from {decision.opened}, when your decision opened, to "
            f"{session.version}, the present version. Read the state, and choose again.",
        )
    try:
        draft.move(seat, action)
    except Refusal as refusal:
        refusal.for_player = partial(text.illegal_move, session, seat, action, refusal.code)
        raise
    seats.count_timeouts(draft, seat, 0)


def time_out(draft: Draft) -> None:
    """Make one move for each seat whose time has run out."""
    while (seat := _late_seat(draft)) is not None:
        draft.move_by_bot(seat, "standard", RanOut(seat))
        seats.count_timeouts(draft, seat, draft.session.seats[seat].timeouts + 1)


def _late_seat(draft: Draft) -> int | None:
    decisions = draft.session.decisions
    return next((d.seat for d in decisions if d.deadline and d.deadline <= draft.now), None)
