"""Who sits where: the lobby, bots, and tokens that are lost or given away."""

from msgspec.structs import replace

from startable_engine.hosting import AnyGame, listed, with_item
from startable_service.sessions.commands.allowances import spend_change
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import Join, NewPlayer
from startable_service.sessions.model import permissions
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.log import Renamed, Reseated
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Seat, Session
from startable_service.sessions.model.tokens import digest
from startable_service.sessions.words import saying
from startable_service.sessions.words.labels import looks_like_another_seat


def bot_name(number: int) -> str:
    return f"Bot {number + 1}"


def join(draft: Draft, by: Viewer, who: Join, token: str) -> None:
    """This spends no allowance, since a seat is open again only after a change that did."""
    seats, player = draft.session.seats, who.player or None
    _check_player(by, player, seats)
    if draft.session.status != "lobby":
        raise Refusal("session_full", "The game has begun. Its host can still give you a seat.")
    number = next(number for number, seat in enumerate(seats) if seat.open)
    _reseat(draft, number, Seat(who.name, token=digest(token), player=player))


def set_bot(draft: Draft, by: Viewer, number: int, bot: str | None) -> None:
    session = draft.session
    check_bot(session.game, bot)
    check_number(session, number)
    # Replacing an absent player is free, as is their return, or a table could be stuck for good.
    if permissions.may_replace(session, by, number, bot, draft.now):
        return _reseat(draft, number, replace(session.seats[number], bot=bot, replaced=True))
    permissions.check_hand_over(session, by, number)
    seat = _changeable_seat(session, by, number)
    if bot is None and seat.token is None:
        raise Refusal("no_player", f"Nobody holds seat {number}'s token. The host can issue one.")
    if bot is None and seat.replaced:
        return _reseat(draft, number, replace(seat, bot=None, replaced=False))
    return _change(draft, by, number, replace(seat, name=seat.name or bot_name(number), bot=bot))


def rename(draft: Draft, by: Viewer, number: int, name: str) -> None:
    session = draft.session
    seat = _changeable_seat(session, by, number)
    if seat.name is None:
        detail = f"Seat {number} is open, so it has no name to change."
        raise Refusal("no_player", detail, for_player=saying("open_seat_has_no_name"))
    if name == seat.name:
        return
    if looks_like_another_seat(name, number, session.names):
        raise Refusal("name_taken", "Another seat's label reads the same as this name.")
    spend_change(draft, by)
    draft.change(
        Renamed(number, name, seat.bot, seat.name),
        seats=with_item(session.seats, number, replace(seat, name=name)),
    )


def vacate(draft: Draft, by: Viewer, number: int) -> None:
    seat = _changeable_seat(draft.session, by, number)
    _shut_out(draft, by, seat)
    # In a game the app's id for the player stays, so that nobody can hide a loss by leaving.
    left = Seat(seat.name, bot="standard", player=seat.player)
    _change(draft, by, number, Seat() if draft.session.status == "lobby" else left)


def replace_token(draft: Draft, by: Viewer, number: int, who: NewPlayer, token: str) -> None:
    seat = _changeable_seat(draft.session, by, number)
    _check_player(by, who.player, with_item(draft.session.seats, number, Seat()))
    _shut_out(draft, by, seat)
    # The newcomer gets the whole wait before they can be replaced, but the clock runs on.
    decisions = (
        replace(draft.timed_from_now(number, d.opened), deadline=d.deadline)
        if d.seat == number
        else d
        for d in draft.session.decisions
    )
    draft.amend(decisions=tuple(decisions))
    name = who.name or seat.name or f"Player {number + 1}"
    newcomer = Seat(name, token=digest(token), player=who.player)
    _change(draft, by, number, newcomer, token_replaced=True)


def replace_invite(draft: Draft, by: Viewer, token: str) -> None:
    spend_change(draft, by)
    draft.change(invite=digest(token))


def start(draft: Draft, bot: str | None) -> None:
    session = draft.session
    check_bot(session.game, bot)
    if session.status != "lobby":
        raise Refusal("already_started", "The game has already started.")
    empty = [number for number, seat in enumerate(session.seats) if seat.open]
    if bot:
        seats = tuple(
            Seat(bot_name(number), bot) if seat.open else seat
            for number, seat in enumerate(session.seats)
        )
        draft.change(*(Reseated(n, bot_name(n), bot, False, None) for n in empty), seats=seats)
        return
    taken, needed = len(session.seats) - len(empty), session.game.INFO.min_players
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
        draft.amend(seats=with_item(session.seats, number, seat))
    else:
        _reseat(draft, number, replace(seat, bot="standard"))


def check_number(session: Session, number: int) -> None:
    if not 0 <= number < len(session.seats):
        raise Refusal("not_found", f"The seats are numbered 0 to {len(session.seats) - 1}.")


def check_bot(game: AnyGame, bot: str | None, field: str = "bot") -> None:
    if bot is not None and bot not in game.BOTS:
        bots = listed([f'"{name}"' for name in game.BOTS], "or")
        raise Refusal("invalid_request", f"`{field}` must be {bots}.")


def _changeable_seat(session: Session, by: Viewer, number: int) -> Seat:
    check_number(session, number)
    permissions.check_own_seat(by, number)
    if session.status == "finished":
        raise Refusal("game_over", "The game is over, so its seats no longer change.")
    return session.seats[number]


def _check_player(by: Viewer, player: str | None, others: tuple[Seat, ...]) -> None:
    if player:
        permissions.check_app(by.app, "`player`")
        if any(seat.player == player for seat in others):
            raise Refusal("already_seated", "That `player` already has a seat in this session.")


def _shut_out(draft: Draft, by: Viewer, seat: Seat) -> None:
    """A person whom the host takes out of a private game could watch on through the invite.

    A lobby keeps its invite, since others are still to join by it.
    """
    session = draft.session
    if by.role == "host" and seat.token and session.private and session.status == "active":
        draft.amend(invite=None)


def _change(
    draft: Draft, by: Viewer, number: int, seat: Seat, *, token_replaced: bool = False
) -> None:
    """Apply a change that somebody asked for. A repeat changes nothing, and costs nothing."""
    if seat != draft.session.seats[number]:
        spend_change(draft, by)
        _reseat(draft, number, seat, token_replaced)


def _reseat(draft: Draft, number: int, seat: Seat, token_replaced: bool = False) -> None:
    session = draft.session
    draft.change(
        Reseated(number, seat.name, seat.bot, token_replaced, session.seats[number].name),
        seats=with_item(session.seats, number, replace(seat, timeouts=0)),
        seat_changes=session.seat_changes + 1,
    )
