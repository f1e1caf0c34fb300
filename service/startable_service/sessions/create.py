"""New sessions: from a Setup, or as the rematch of a finished one."""

from typing import Any

from msgspec import Struct

from startable_engine import GAMES, InvalidSetup
from startable_service.sessions.draft import Draft
from startable_service.sessions.refusal import Refusal
from startable_service.sessions.requests import Setup
from startable_service.sessions.seats import bot_name
from startable_service.sessions.session import Seat, Session
from startable_service.sessions.tokens import Tokens, digest, mint


class Chance(Struct, frozen=True):
    """The random values that a new session needs, passed in like the time."""

    id: str
    seed: str
    salt: bytes


def first_tokens(setup: Setup, secret: str, salt: bytes) -> Tokens:
    seats = tuple(
        mint("seat", secret, salt, number) if seat.name and not seat.bot else None
        for number, seat in enumerate(setup.seats)
    )
    return Tokens(mint("host", secret, salt), mint("invite", secret, salt), seats)


def create(setup: Setup, tokens: Tokens, chance: Chance, now: int, *, trusted: bool) -> Draft:
    seats = tuple(
        Seat(seat.name or bot_name(number), seat.bot)
        if seat.bot
        else Seat(seat.name, token=digest(token) if token else None)
        for number, (seat, token) in enumerate(zip(setup.seats, tokens.seats, strict=True))
    )
    _check(setup, seats)
    session = Session[Any](
        game=setup.game,
        id=chance.id,
        seats=seats,
        host=digest(tokens.host),
        invite=digest(tokens.invite),
        salt=chance.salt,
        seed=setup.seed or chance.seed,
        seed_supplied=setup.seed is not None,
        first_seat=setup.first_seat,
        move_seconds=setup.move_seconds,
        trusted=trusted,
    )
    draft = Draft(session, now, setup.options)
    draft.change()
    for index, move in enumerate(setup.moves):
        try:
            draft.move(move.seat, move.action)
        except Refusal as refusal:
            detail = f"`moves[{index}]` is illegal ({refusal.code}): {refusal.detail}"
            raise Refusal("invalid_setup", detail) from None
    return draft


def rematch(old: Session[Any], options: Any, chance: Chance, now: int) -> Draft:
    session = Session[Any](
        game=old.game,
        id=chance.id,
        seats=old.seats,
        host=old.host,
        invite=old.invite,
        salt=chance.salt,
        seed=chance.seed,
        seed_supplied=False,
        first_seat=(old.first_seat + 1) % len(old.seats),
        move_seconds=old.move_seconds,
        trusted=old.trusted,
    )
    draft = Draft(session, now, options)
    draft.start()
    return draft


def _check(setup: Setup, seats: tuple[Seat, ...]) -> None:
    if setup.moves and (setup.seed is None or any(seat.open for seat in seats)):
        raise Refusal("invalid_setup", "`moves` needs a `seed`, and no open seat.")
    try:
        # A trial deal, so that a lobby never fills for a game that cannot start.
        GAMES[setup.game].start(len(seats), "", setup.options, setup.first_seat)
    except InvalidSetup as error:
        raise Refusal("invalid_setup", str(error)) from None
