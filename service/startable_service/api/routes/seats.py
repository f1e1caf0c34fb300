"""The lobby, and who holds each seat."""

from collections.abc import Callable

from litestar import post, put
from litestar.params import FromPath
from litestar.types import ASGIApp
from msgspec import Struct

from startable_service.api.answers import answer, no_content
from startable_service.api.contract import contract
from startable_service.api.inputs import (
    SECRET_KEY,
    Request,
    bearer,
    idempotency_key,
    read_body,
    receive_body,
    referee_of,
)
from startable_service.api.routes.sessions import SESSION
from startable_service.referee import changes
from startable_service.referee.ledger import Snapshot
from startable_service.sessions import seats
from startable_service.sessions.draft import Draft
from startable_service.sessions.requests import BotChoice, Join, NewPlayer, Start
from startable_service.sessions.tokens import Caller, Role
from startable_service.sessions.view import AnyView

_SEAT = f"{SESSION}/seats/{{seat:int}}"
_HOST: tuple[Role, ...] = ("host",)
_SEAT_OR_HOST: tuple[Role, ...] = ("seat", "host")
_SEAT_REFUSALS = ("game_over", "too_many_changes")


class Joined(Struct, frozen=True):
    """The session as the new seat sees it, and that seat's token."""

    session: AnyView
    token: str


class SeatToken(Struct, frozen=True):
    """A seat's new token."""

    token: str


class Invite(Struct, frozen=True):
    """The session's new invite."""

    invite: str


async def _change(
    request: Request, id: str, roles: tuple[Role, ...], decide: Callable[[Draft, Caller], None]
) -> Snapshot:
    after, _ = await changes.change(referee_of(request).ledger, id, bearer(request), roles, decide)
    return after


@post(
    f"{SESSION}/seats",
    opt=contract(
        tag="Seats",
        tokens=("invite",),
        parameters=(SECRET_KEY,),
        body=Join,
        status=201,
        answer=Joined,
        refusals=("session_full", "too_many_changes"),
    ),
)
async def join(request: Request, id: FromPath[str]) -> ASGIApp:
    """Take a seat.

    You get the lowest open seat of the lobby. Taking the last one starts the game.
    """
    invite, key = bearer(request), idempotency_key(request, SECRET_KEY)
    body = await read_body(request, Join)
    view, token, replayed = await changes.join(referee_of(request).ledger, id, invite, body, key)
    return answer(Joined(view, token), 201, replayed=replayed)


@post(
    f"{SESSION}/start",
    opt=contract(
        tag="Seats",
        tokens=_HOST,
        body=Start,
        answer=AnyView,
        refusals=("already_started", "too_few_players"),
    ),
)
async def start_game(request: Request, id: FromPath[str]) -> ASGIApp:
    """Start without waiting.

    Open seats go to the named bot. With no bot they are dropped, and the numbering closes up.
    """
    body = await read_body(request, Start)
    after = await _change(request, id, _HOST, lambda draft, _: seats.start(draft, body.bot))
    return answer(after.view(bearer(request)))


@put(
    f"{_SEAT}/bot",
    opt=contract(
        tag="Seats",
        tokens=_SEAT_OR_HOST,
        body=BotChoice,
        answer=AnyView,
        refusals=("no_player", *_SEAT_REFUSALS),
    ),
)
async def set_bot(request: Request, id: FromPath[str], seat: FromPath[int]) -> ASGIApp:
    """Hand a seat to a bot, or take it back.

    The seat's person keeps their name and token.
    """
    body = await read_body(request, BotChoice)
    after = await _change(
        request, id, _SEAT_OR_HOST, lambda draft, by: seats.set_bot(draft, by, seat, body.bot)
    )
    return answer(after.view(bearer(request)))


@post(
    f"{_SEAT}/vacate",
    opt=contract(tag="Seats", tokens=_SEAT_OR_HOST, status=204, refusals=_SEAT_REFUSALS),
)
async def vacate_seat(request: Request, id: FromPath[str], seat: FromPath[int]) -> ASGIApp:
    """Leave a seat.

    Its token is revoked. In the lobby the seat opens; in a game the `standard` bot takes it.
    """
    await receive_body(request)
    await _change(request, id, _SEAT_OR_HOST, lambda draft, by: seats.vacate(draft, by, seat))
    return no_content()


@post(
    f"{_SEAT}/token",
    opt=contract(
        tag="Seats", tokens=_HOST, body=NewPlayer, answer=SeatToken, refusals=_SEAT_REFUSALS
    ),
)
async def replace_token(request: Request, id: FromPath[str], seat: FromPath[int]) -> ASGIApp:
    """Give a seat a new token.

    For a lost token or a substitute. The old token is revoked, a bot steps aside, and everyone is
    told.
    """
    body, token = await read_body(request, NewPlayer), changes.new_token("seat")
    await _change(
        request, id, _HOST, lambda draft, by: seats.replace_token(draft, by, seat, body.name, token)
    )
    return answer(SeatToken(token))


@post(
    f"{SESSION}/invite",
    opt=contract(tag="Seats", tokens=_HOST, answer=Invite, refusals=("too_many_changes",)),
)
async def replace_invite(request: Request, id: FromPath[str]) -> ASGIApp:
    """Make a new invite.

    The old one is void.
    """
    await receive_body(request)
    invite = changes.new_token("invite")
    await _change(request, id, _HOST, lambda draft, _: seats.replace_invite(draft, invite))
    return answer(Invite(invite))


ROUTES = [join, start_game, set_bot, vacate_seat, replace_token, replace_invite]
