"""Who sits where: the lobby, bots, and tokens that are lost or given away."""

from msgspec.structs import replace

from startable_engine.hosting import AnyGame, listed, with_item
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import Join, NewPlayer
from startable_service.sessions.model.callers import Viewer, needs_an_app
from startable_service.sessions.model.log import Renamed, Reseated
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Seat, Session
from startable_service.sessions.model.tokens import digest
from startable_service.sessions.words import saying
from startable_service.sessions.words.labels import looks_like_another_seat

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
    session = draft.session
    check_bot(session.game, bot)
    if _replaces_absent_player(draft, by, number, bot):
        # Exempt from the limit on changes, as is the return, or a table could be stuck for good.
        return _reseat(draft, number, replace(session.seats[number], bot=bot, replaced=True))
    if session.replace_after and not _is_own_seat_or_host(by, number):
        check_number(session, number)
        raise _cannot_replace(session.replace_after)
    seat = _changeable_seat(session, by, number)
    if bot is None and seat.token is None:
        raise Refusal("no_player", f"Nobody holds seat {number}'s token. The host can issue one.")
    if bot is None and seat.replaced:
        return _reseat(draft, number, replace(seat, bot=None, replaced=False))
    return _change(draft, number, replace(seat, name=seat.name or bot_name(number), bot=bot))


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
    check_change_limit(session)
    draft.change(
        Renamed(number, name, seat.bot, seat.name),
        seats=with_item(session.seats, number, replace(seat, name=name)),
        changes=session.changes + 1,
    )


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
    check_change_limit(draft.session)
    draft.change(invite=digest(token), changes=draft.session.changes + 1)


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
        draft.start(*(Reseated(n, bot_name(n), bot, False, None) for n in empty), seats=seats)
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
        draft.session = replace(session, seats=with_item(session.seats, number, seat))
    else:
        _reseat(draft, number, replace(seat, bot="standard"))


def check_number(session: Session, number: int) -> None:
    if not 0 <= number < len(session.seats):
        raise Refusal("not_found", f"The seats are numbered 0 to {len(session.seats) - 1}.")


def check_bot(game: AnyGame, bot: str | None, field: str = "bot") -> None:
    if bot is not None and bot not in game.BOTS:
        bots = listed([f'"{name}"' for name in game.BOTS], "or")
        raise Refusal("invalid_request", f"`{field}` must be {bots}.")


def check_change_limit(session: Session) -> None:
    if session.changes >= MAX_CHANGES:
        detail = f"A session allows {MAX_CHANGES} changes to its seats, invite and clock."
        raise Refusal("too_many_changes", detail)


def _replaces_absent_player(draft: Draft, by: Viewer, number: int, bot: str | None) -> bool:
    """Whether `replace_after` entitles the caller to this change."""
    decision = draft.session.decision_of(number)
    if not (decision and decision.replaceable_at and decision.replaceable_at <= draft.now):
        return False
    is_present = by.seat is None or draft.session.seats[by.seat].bot is None
    return bot == "standard" and by.seat != number and is_present


def _cannot_replace(replace_after: int) -> Refusal:
    return Refusal(
        "forbidden",
        f"Another player's seat can be handed only to the `standard` bot, once its decision has "
        f"been open for {replace_after} seconds, and not while a bot is playing your own seat.",
        for_player=saying("cannot_replace"),
    )


def _is_own_seat_or_host(by: Viewer, number: int) -> bool:
    return by.seat == number or by.role == "host"


def _changeable_seat(session: Session, by: Viewer, number: int) -> Seat:
    check_number(session, number)
    if not _is_own_seat_or_host(by, number):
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


def _change(draft: Draft, number: int, seat: Seat, *, token_replaced: bool = False) -> None:
    """Apply a change that somebody asked for, within the limit. A repeat changes nothing."""
    if seat != draft.session.seats[number]:
        check_change_limit(draft.session)
        _reseat(draft, number, seat, token_replaced)


def _reseat(draft: Draft, number: int, seat: Seat, token_replaced: bool = False) -> None:
    session = draft.session
    note = Reseated(number, seat.name, seat.bot, token_replaced, session.seats[number].name)
    seats = with_item(session.seats, number, replace(seat, timeouts=0))
    decisions = tuple(
        # Whoever has just been given a seat gets the whole wait before they can be replaced.
        replace(decision, replaceable_at=draft.after(session.replace_after))
        if token_replaced and decision.seat == number
        else decision
        for decision in session.decisions
    )
    draft.change(note, seats=seats, decisions=decisions, changes=session.changes + 1)
