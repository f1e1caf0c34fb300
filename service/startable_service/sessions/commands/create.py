"""New sessions: from a Setup, or as the rematch of a finished one."""

from collections.abc import Iterator, Sequence

from msgspec import UNSET, Struct
from msgspec.structs import replace

from startable_engine import InvalidSetup
from startable_engine.hosting import GAMES, BaseOptions, fresh_options
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import AppSetup, Move, Rematch, Setup
from startable_service.sessions.commands.seats import bot_name, check_bot
from startable_service.sessions.model.idempotency import fingerprint_of
from startable_service.sessions.model.log import Rematched
from startable_service.sessions.model.permissions import check_app
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import App, Seat, Session
from startable_service.sessions.model.tokens import Tokens, digest, mint


class Randomness(Struct, frozen=True):
    """The random values that a new session needs. They are passed in, to keep this code pure."""

    id: str
    seed: str
    salt: bytes


def fingerprint(setup: Setup, by_app: bool) -> bytes:
    """The same for all the ways of writing one Setup."""
    return fingerprint_of(replace(setup, private=setup.is_private(by_app)))


def fingerprint_before_format_4(setup: Setup) -> bytes:
    """What a receipt in an earlier format holds for this Setup."""
    return fingerprint_of(replace(setup, private=setup.private or UNSET), sort_keys=False)


def first_tokens(setup: Setup, secret: str, salt: bytes) -> Tokens:
    seats = tuple(
        mint("seat", secret, salt, number) if seat.name and not seat.bot else None
        for number, seat in enumerate(setup.seats)
    )
    return Tokens(mint("host", secret, salt), mint("invite", secret, salt), seats)


def create(
    setup: Setup,
    tokens: Tokens,
    randomness: Randomness,
    now: int,
    *,
    trusted: bool = False,
    app: str | None = None,
) -> Draft:
    """Make a session's first version. The Setup's moves are played by `supplied_moves`."""
    seats = tuple(
        Seat(seat.name or bot_name(number), seat.bot)
        if seat.bot
        else Seat(seat.name, token=digest(token) if token else None, player=seat.player or None)
        for number, (seat, token) in enumerate(zip(setup.seats, tokens.seats, strict=True))
    )
    for number, seat in enumerate(setup.seats):
        check_bot(GAMES[setup.game], seat.bot, f"seats[{number}].bot")
    if setup.app or any(seat.player for seat in setup.seats):
        check_app(app is not None, "`app`" if setup.app else "`player`")
    if reason := _why_invalid(setup, seats):
        raise Refusal("invalid_setup", reason)
    asked = setup.app or AppSetup()
    session = Session(
        game_id=setup.game,
        id=randomness.id,
        seats=seats,
        host=digest(tokens.host),
        invite=digest(tokens.invite),
        salt=randomness.salt,
        seed=setup.seed or randomness.seed,
        seed_supplied=setup.seed is not None,
        first_seat=setup.first_seat,
        move_seconds=setup.move_seconds,
        trusted=trusted,
        bot_after_timeouts=setup.bot_after_timeouts or None,
        app=App(app, asked.group, asked.metadata or {}, asked.language, asked.remind_seconds)
        if app
        else None,
        created_at=now,
        private=setup.is_private(by_app=app is not None),
        replace_after=setup.replace_after or None,
    )
    # With a seed the options are dealt as sent, so that a record reopens as it was played.
    draft = Draft(session, now, setup.options if setup.seed else session.game.tidy(setup.options))
    draft.change()
    return draft


def supplied_moves(draft: Draft, moves: Sequence[Move]) -> Iterator[None]:
    """Play a Setup's moves. It yields after each move, so that other requests can run."""
    for index, move in enumerate(moves):
        try:
            draft.move(move.seat, move.action)
        except Refusal as refusal:
            detail = f"`moves[{index}]` is illegal ({refusal.code}): {refusal.detail}"
            raise Refusal("invalid_setup", detail) from None
        yield


def rematch(
    old: Session, options: BaseOptions, randomness: Randomness, now: int, asked: Rematch
) -> Draft:
    seats = tuple(
        Seat(seat.name, None if asked.return_seats else seat.bot, seat.token, seat.player)
        if seat.token
        else Seat(seat.name, seat.bot)  # whoever left it has no part in this game
        for seat in old.seats
    )
    session = Session(
        game_id=old.game_id,
        id=randomness.id,
        seats=seats,
        host=old.host,
        invite=old.invite,
        salt=randomness.salt,
        seed=randomness.seed,
        seed_supplied=False,
        first_seat=(old.first_seat + 1) % len(seats),
        move_seconds=old.move_seconds,
        trusted=old.trusted,
        bot_after_timeouts=old.bot_after_timeouts,
        app=old.app,
        created_at=now,
        private=old.private,
        replace_after=old.replace_after,
    )
    if asked.fresh:
        options = fresh_options(old.game, options, old.seed)
    draft = Draft(session, now, old.game.tidy(options))
    draft.start()
    return draft


def link_to_rematch(draft: Draft, id: str) -> None:
    if draft.session.rematch is None:
        draft.change(Rematched(id), rematch=id)


def _why_invalid(setup: Setup, seats: tuple[Seat, ...]) -> str | None:
    """Why the Setup's fields do not fit each other, or `None` if they do."""
    if setup.moves and (setup.seed is None or any(seat.open for seat in seats)):
        return "`moves` needs a `seed`, and no open seat."
    if setup.bot_after_timeouts and not setup.move_seconds:
        return "`bot_after_timeouts` needs `move_seconds`."
    if setup.app and (remind := setup.app.remind_seconds) and remind >= (setup.move_seconds or 0):
        return "`app.remind_seconds` needs a `move_seconds` that is longer."
    for number, seat in enumerate(setup.seats):
        if seat.player and (seat.bot or not seat.name):
            return f"`seats[{number}].player` needs a `name`, and no `bot`."
        if seat.player and any(seat.player == other.player for other in setup.seats[:number]):
            return f"`seats[{number}].player` is the same as an earlier seat's."
    try:
        # A trial deal, so that a lobby never fills for a game that cannot start.
        GAMES[setup.game].start(len(seats), "", setup.options, setup.first_seat)
    except InvalidSetup as error:
        return str(error)
    return None
