"""Managing a table: its lobby, its seats, its clock and its pauses."""

from typing import Any

from msgspec import Struct

from startable_service.api.http.call import Call
from startable_service.api.http.contract import Contract
from startable_service.api.http.identity import client_address
from startable_service.api.http.parameters import LANGUAGE, PLAYER, SECRET_KEY
from startable_service.api.routes.sessions import SESSION
from startable_service.referee.operations import changes
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.commands import clock, seats
from startable_service.sessions.commands.requests import (
    BotChoice,
    Clock,
    Join,
    NewName,
    NewPlayer,
    Pause,
    Start,
)
from startable_service.sessions.model.permissions import CHANGE_SEAT, JOIN, MANAGE, PAUSE, RENAME
from startable_service.sessions.views.view import AnyView

_SEAT = f"{SESSION}/seats/{{seat:int}}"
_SEAT_REFUSALS = ("game_over", "too_many_changes")


class Joined(Struct, frozen=True):
    """The session as the new seat sees it, and that seat's token."""

    session: AnyView
    token: str
    """It shows the seat's secrets and makes its moves. Keep it, since it is not shown again."""


class SeatToken(Struct, frozen=True):
    """A seat's new token."""

    token: str
    """Give it only to the seat's person. The seat's earlier token no longer works."""


class Invite(Struct, frozen=True):
    """The session's new invite."""

    invite: str
    """Whoever has it may watch, and take an open seat. The earlier invite no longer works."""


async def _change(call: Call[Any], command: changes.Command) -> Snapshot:
    return await changes.change(call.repository, call.id, call.caller, call.permission, command)


async def _view_after(call: Call[Any], command: changes.Command) -> AnyView:
    return await changes.view_for(await _change(call, command), call.caller)


@Contract(
    "POST",
    f"{SESSION}/seats",
    "Seats",
    permission=JOIN,
    parameters=(SECRET_KEY, LANGUAGE),
    status=201,
    refusals=("already_seated", "session_full", "rate_limited"),
)
async def join(call: Call[Join]) -> Joined:
    """Take a seat.

    You get the lowest open seat of the lobby. Taking the last one starts the game.
    """
    if (key := call.idempotency_key(SECRET_KEY)) and not call.caller.app:
        await call.referee.limits.count_keyed_join(client_address(call), call.id)
    view, token, replayed = await changes.join(
        call.repository, call.id, call.caller, call.body, key
    )
    call.mark_replayed(replayed)
    return Joined(view, token)


@Contract(
    "POST",
    f"{SESSION}/start",
    "Seats",
    permission=MANAGE,
    parameters=(LANGUAGE,),
    refusals=("already_started", "too_few_players"),
)
async def start_game(call: Call[Start]) -> AnyView:
    """Start without waiting.

    Open seats go to the named bot. With no bot they are dropped, and the numbering closes up.
    """
    return await _view_after(call, lambda draft, _: seats.start(draft, call.body.bot))


@Contract(
    "PUT",
    f"{_SEAT}/bot",
    "Seats",
    permission=CHANGE_SEAT,
    parameters=(LANGUAGE, PLAYER),
    refusals=("no_player", *_SEAT_REFUSALS),
)
async def set_bot(call: Call[BotChoice]) -> AnyView:
    """Hand a seat to a bot, or take it back.

    The seat's person keeps their name and token. With `replace_after`, another player may hand the
    seat to the `standard` bot once it has kept the table waiting for that long.
    """
    seat, bot = call.path["seat"], call.body.bot
    return await _view_after(call, lambda draft, by: seats.set_bot(draft, by, seat, bot))


@Contract(
    "PUT",
    f"{_SEAT}/name",
    "Seats",
    permission=RENAME,
    parameters=(LANGUAGE, PLAYER),
    refusals=("no_player", "name_taken", *_SEAT_REFUSALS),
)
async def rename_seat(call: Call[NewName]) -> AnyView:
    """Correct a name.

    Nothing else about the seat changes, and everyone is told. A ticket cannot do this.
    """
    seat, name = call.path["seat"], call.body.name
    return await _view_after(call, lambda draft, by: seats.rename(draft, by, seat, name))


@Contract(
    "POST",
    f"{_SEAT}/vacate",
    "Seats",
    permission=CHANGE_SEAT,
    parameters=(LANGUAGE, PLAYER),
    status=204,
    refusals=_SEAT_REFUSALS,
)
async def vacate_seat(call: Call[None]) -> None:
    """Leave a seat.

    Its token is revoked. In the lobby the seat opens; in a game the `standard` bot takes it.
    When the host removes a person from a private game, the invite is revoked too.
    """
    await _change(call, lambda draft, by: seats.vacate(draft, by, call.path["seat"]))


@Contract(
    "POST",
    f"{_SEAT}/token",
    "Seats",
    permission=MANAGE,
    parameters=(LANGUAGE,),
    refusals=("already_seated", *_SEAT_REFUSALS),
)
async def replace_token(call: Call[NewPlayer]) -> SeatToken:
    """Give a seat a new token.

    For a lost token or a substitute. The old token is revoked, a bot steps aside, and everyone is
    told. If a person had the seat in a private game, the invite is revoked too.
    """
    seat, token = call.path["seat"], changes.new_token("seat")
    await _change(call, lambda draft, by: seats.replace_token(draft, by, seat, call.body, token))
    return SeatToken(token)


@Contract(
    "POST",
    f"{SESSION}/invite",
    "Seats",
    permission=MANAGE,
    parameters=(LANGUAGE,),
    refusals=("too_many_changes",),
)
async def replace_invite(call: Call[None]) -> Invite:
    """Make a new invite.

    The old one is void.
    """
    invite = changes.new_token("invite")
    await _change(call, lambda draft, by: seats.replace_invite(draft, by, invite))
    return Invite(invite)


@Contract(
    "PUT",
    f"{SESSION}/clock",
    "Seats",
    permission=MANAGE,
    parameters=(LANGUAGE,),
    refusals=_SEAT_REFUSALS,
)
async def set_clock(call: Call[Clock]) -> AnyView:
    """Change the clock.

    Each open decision's time, and the wait before its player can be replaced, start again from now.
    No move becomes stale. Sending the present values changes nothing.
    """
    return await _view_after(call, lambda draft, by: clock.set_clock(draft, by, call.body))


@Contract(
    "PUT",
    f"{SESSION}/pause",
    "Seats",
    permission=PAUSE,
    parameters=(LANGUAGE, PLAYER),
    refusals=("not_started", *_SEAT_REFUSALS),
)
async def set_pause(call: Call[Pause]) -> AnyView:
    """Pause the game, or resume it.

    During a pause nobody times out, is reminded or can be replaced, and moves are still accepted.
    Resuming starts both waits again. Only the host may pause, but after an hour any person at the
    table may resume. Sending the present value changes nothing.
    """
    return await _view_after(call, lambda draft, by: clock.set_pause(draft, by, call.body.paused))


ROUTES = [
    join,
    start_game,
    set_bot,
    rename_seat,
    vacate_seat,
    replace_token,
    replace_invite,
    set_clock,
    set_pause,
]
