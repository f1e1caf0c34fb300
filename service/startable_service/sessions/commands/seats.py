"""Who sits where: the lobby, bots, and tokens that are lost or given away."""

from msgspec.structs import replace

from startable_engine.hosting import with_item
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import Join, NewPlayer
from startable_service.sessions.model.callers import Viewer, needs_an_app
from startable_service.sessions.model.log import Reseated
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Seat, Session
from startable_service.sessions.model.tokens import digest
from startable_service.sessions.words import saying

MAX_CHANGES = 1000


def bot_name(number: int) -> str:
    return f"Bot {number + 1}"


def join(draft: Draft, by: Viewer, who: Join, token: str) -> None:
    seats, player = draft.session.seats, who.player or None
    _check_player(by, player, seats)
    if draft.session.status != "lobby":
        raise Refusal("session_full", "The game has begun. Its host can still give you a seat.")
    number = next(number for number, seat in enumerate(seats) if seat.open)
    _change(draft, number, Seat(who.name, token=digest(token), player=player))


def set_bot(draft: Draft, by: Viewer, number: int, bot: str | None) -> None:
    seat = _changeable_seat(draft.session, by, number)
    if bot is None and seat.token is None:
        raise Refusal("no_player", f"Nobody holds seat {number}'s token. The host can issue one.")
    _change(draft, number, replace(seat, name=seat.name or bot_name(number), bot=bot))


def vacate(draft: Draft, by: Viewer, number: int) -> None:
    seat = _changeable_seat(draft.session, by, number)
    # In a game the app's id for the player stays, so that nobody can hide a loss by leaving.
    left = Seat(seat.name, bot="standard", player=seat.player)
    _change(draft, number, Seat() if draft.session.status == "lobby" else left)


def replace_token(draft: Draft, by: Viewer, number: int, who: NewPlayer, token: str) -> None:
    seat = _changeable_seat(draft.session, by, number)
    _check_player(by, who.player, with_item(draft.session.seats, number, Seat()))
    name = who.name or seat.name or f"Player {number + 1}"
    _change(draft, number, Seat(name, token=digest(token), player=who.player), token_replaced=True)


def replace_invite(draft: Draft, token: str) -> None:
    _check_changes(draft.session)
    draft.change(invite=digest(token), changes=draft.session.changes + 1)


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
        draft.start(*(Reseated(n, bot_name(n), bot, False, None) for n in empty), seats=seats)
        return
    taken, needed = len(session.seats) - len(empty), session.rules.INFO.min_players
    if taken < needed:
        raise Refusal(
            "too_few_players",
            f"The game needs {needed} players and has {taken}. Wait, or name a `bot` for the rest.",
            for_player=saying("too_few_players", needed=needed, taken=taken),
        )
    draft.start()


def count_timeouts(draft: Draft, number: int, in_a_row: int) -> None:
    """Store a seat's run of time-outs. When it reaches `bot_after_timeouts`, a bot takes over."""
    session = draft.session
    if session.bot_after_timeouts is None or session.status != "active":
        return
    seat = replace(session.seats[number], timeouts=in_a_row)
    if in_a_row < session.bot_after_timeouts:
        draft.session = replace(session, seats=with_item(session.seats, number, seat))
    else:
        _reseat(draft, number, replace(seat, bot="standard"))


def check_number(session: Session, number: int) -> None:
    if not 0 <= number < len(session.seats):
        raise Refusal("not_found", f"The seats are numbered 0 to {len(session.seats) - 1}.")


def _changeable_seat(session: Session, by: Viewer, number: int) -> Seat:
    check_number(session, number)
    if by.role != "host" and by.seat != number:
        detail = f"This needs the token of seat {number}, or the host token."
        raise Refusal("forbidden", detail, for_player=saying("own_seat"))
    if session.status == "finished":
        raise Refusal("game_over", "The game is over, so its seats no longer change.")
    return session.seats[number]


def _check_player(by: Viewer, player: str | None, others: tuple[Seat, ...]) -> None:
    if player and not by.app:
        raise needs_an_app("`player`")
    if player and any(seat.player == player for seat in others):
        raise Refusal("already_seated", "That `player` already has a seat in this session.")


def _check_changes(session: Session) -> None:
    if session.changes >= MAX_CHANGES:
        raise Refusal("too_many_changes", f"A session allows {MAX_CHANGES} seat or invite changes.")


def _change(draft: Draft, number: int, seat: Seat, *, token_replaced: bool = False) -> None:
    """Apply a change that somebody asked for, within the limit. A repeat changes nothing."""
    if seat != draft.session.seats[number]:
        _check_changes(draft.session)
        _reseat(draft, number, seat, token_replaced)


def _reseat(draft: Draft, number: int, seat: Seat, token_replaced: bool = False) -> None:
    session = draft.session
    note = Reseated(number, seat.name, seat.bot, token_replaced, session.seats[number].name)
    seats = with_item(session.seats, number, replace(seat, timeouts=0))
    draft.change(note, seats=seats, changes=session.changes + 1)
