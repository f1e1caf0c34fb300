"""Who sits where: the lobby, bots, and tokens that are lost or given away."""

from typing import Any

from msgspec.structs import replace

from startable_engine._common import with_item
from startable_service.sessions.draft import Draft
from startable_service.sessions.log import SeatChanged
from startable_service.sessions.refusal import Refusal
from startable_service.sessions.session import Seat, Session
from startable_service.sessions.tokens import Caller, digest

MAX_CHANGES = 1000


def bot_name(number: int) -> str:
    return f"Bot {number + 1}"


def join(draft: Draft, name: str, token: str) -> None:
    if draft.session.status != "lobby":
        raise Refusal("session_full", "The game has begun. Its host can still give you a seat.")
    number = next(number for number, seat in enumerate(draft.session.seats) if seat.open)
    _reseat(draft, number, Seat(name, token=digest(token)))


def set_bot(draft: Draft, caller: Caller, number: int, bot: str | None) -> None:
    seat = _changeable_seat(draft.session, caller, number)
    if bot is None and seat.token is None:
        raise Refusal("no_player", f"Nobody holds seat {number}'s token. The host can issue one.")
    _reseat(draft, number, replace(seat, name=seat.name or bot_name(number), bot=bot))


def vacate(draft: Draft, caller: Caller, number: int) -> None:
    seat = _changeable_seat(draft.session, caller, number)
    in_lobby = draft.session.status == "lobby"
    _reseat(draft, number, Seat() if in_lobby else Seat(seat.name, bot="standard"))


def replace_token(draft: Draft, caller: Caller, number: int, name: str | None, token: str) -> None:
    seat = _changeable_seat(draft.session, caller, number)
    name = name or seat.name or f"Player {number + 1}"
    _reseat(draft, number, Seat(name, token=digest(token)), token_replaced=True)


def replace_invite(draft: Draft, token: str) -> None:
    draft.change(invite=digest(token), changes=_one_more_change(draft.session))


def start(draft: Draft, bot: str | None) -> None:
    session = draft.session
    if session.status != "lobby":
        raise Refusal("already_started", "The game has already started.")
    empty = [number for number, seat in enumerate(session.seats) if seat.open]
    if bot:
        seats = tuple(
            Seat(bot_name(number), bot) if seat.open else seat
            for number, seat in enumerate(session.seats)
        )
        draft.start(*(SeatChanged(n, bot_name(n), bot, False, None) for n in empty), seats=seats)
        return
    taken, needed = len(session.seats) - len(empty), session.rules.INFO.min_players
    if taken < needed:
        raise Refusal(
            "too_few_players",
            f"The game needs {needed} players and has {taken}. Wait, or name a `bot` for the rest.",
        )
    draft.start()


def _changeable_seat(session: Session[Any], caller: Caller, number: int) -> Seat:
    if not 0 <= number < len(session.seats):
        raise Refusal("not_found", f"The seats are numbered 0 to {len(session.seats) - 1}.")
    if caller.role != "host" and caller.seat != number:
        raise Refusal("forbidden", f"This needs the token of seat {number}, or the host token.")
    if session.status == "finished":
        raise Refusal("game_over", "The game is over, so its seats no longer change.")
    return session.seats[number]


def _reseat(draft: Draft, number: int, seat: Seat, *, token_replaced: bool = False) -> None:
    session = draft.session
    before = session.seats[number]
    if seat != before:
        note = SeatChanged(number, seat.name, seat.bot, token_replaced, before.name)
        seats = with_item(session.seats, number, seat)
        draft.change(note, seats=seats, changes=_one_more_change(session))


def _one_more_change(session: Session[Any]) -> int:
    if session.changes >= MAX_CHANGES:
        raise Refusal("too_many_changes", f"A session allows {MAX_CHANGES} seat or invite changes.")
    return session.changes + 1
