"""Managing a table: its lobby, its seats and its clock."""

from typing import Any

from msgspec import Struct

from startable_service.api.http.call import Call
from startable_service.api.http.contract import Contract
from startable_service.api.http.parameters import LANGUAGE, PLAYER, SECRET_KEY
from startable_service.api.routes.sessions import SESSION
from startable_service.referee.operations import changes
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.commands import clock, seats
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.commands.requests import (
    BotChoice,
    Clock,
    Join,
    NewName,
    NewPlayer,
    Start,
)
from startable_service.sessions.model.callers import Viewer
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.views.view import AnyView

_SEAT = f"{SESSION}/seats/{{seat:int}}"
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


async def _change(call: Call[Any], decide: changes.Decide) -> Snapshot:
    after, _ = await changes.change(call.repository, call.id, call.caller, decide)
    return after


@Contract(
    "POST",
    f"{SESSION}/seats",
    "Seats",
    roles=("invite",),
    parameters=(SECRET_KEY, LANGUAGE),
    status=201,
    refusals=("already_seated", "session_full", "too_many_changes"),
)
async def join(call: Call[Join]) -> Joined:
    """Take a seat.

    You get the lowest open seat of the lobby. Taking the last one starts the game.
    """
    view, token, replayed = await changes.join(
        call.repository, call.id, call.caller, call.body, call.idempotency_key(SECRET_KEY)
    )
    call.mark_replayed(replayed)
    return Joined(view, token)


@Contract(
    "POST",
    f"{SESSION}/start",
    "Seats",
    roles=("host",),
    parameters=(LANGUAGE,),
    refusals=("already_started", "too_few_players"),
)
async def start_game(call: Call[Start]) -> AnyView:
    """Start without waiting.

    Open seats go to the named bot. With no bot they are dropped, and the numbering closes up.
    """
    after = await _change(call, lambda draft, _: seats.start(draft, call.body.bot))
    return await after.view_for(call.caller)


@Contract(
    "PUT",
    f"{_SEAT}/bot",
    "Seats",
    roles=("seat", "host"),
    parameters=(LANGUAGE, PLAYER),
    refusals=("no_player", *_SEAT_REFUSALS),
)
async def set_bot(call: Call[BotChoice]) -> AnyView:
    """Hand a seat to a bot, or take it back.

    The seat's person keeps their name and token. With `replace_after`, another player may hand the
    seat to the `standard` bot once it has kept the table waiting for that long.
    """
    seat, bot = call.path["seat"], call.body.bot
    after = await _change(call, lambda draft, by: seats.set_bot(draft, by, seat, bot))
    return await after.view_for(call.caller)


@Contract(
    "PUT",
    f"{_SEAT}/name",
    "Seats",
    roles=("seat", "host"),
    parameters=(LANGUAGE, PLAYER),
    refusals=("no_player", "name_taken", *_SEAT_REFUSALS),
)
async def rename_seat(call: Call[NewName]) -> AnyView:
    """Correct a name.

    Nothing else about the seat changes, and everyone is told. A ticket cannot do this.
    """

    def decide(draft: Draft, by: Viewer) -> None:
        if call.caller.ticket:  # or a site's user could pose as another of its users
            raise Refusal("forbidden", "A ticket cannot rename its seat. The app's key can.")
        seats.rename(draft, by, call.path["seat"], call.body.name)

    after = await _change(call, decide)
    return await after.view_for(call.caller)


@Contract(
    "POST",
    f"{_SEAT}/vacate",
    "Seats",
    roles=("seat", "host"),
    parameters=(LANGUAGE, PLAYER),
    status=204,
    refusals=_SEAT_REFUSALS,
)
async def vacate_seat(call: Call[None]) -> None:
    """Leave a seat.

    Its token is revoked. In the lobby the seat opens; in a game the `standard` bot takes it.
    """
    await _change(call, lambda draft, by: seats.vacate(draft, by, call.path["seat"]))


@Contract(
    "POST",
    f"{_SEAT}/token",
    "Seats",
    roles=("host",),
    parameters=(LANGUAGE,),
    refusals=("already_seated", *_SEAT_REFUSALS),
)
async def replace_token(call: Call[NewPlayer]) -> SeatToken:
    """Give a seat a new token.

    For a lost token or a substitute. The old token is revoked, a bot steps aside, and everyone is
    told.
    """
    seat, token = call.path["seat"], changes.new_token("seat")
    await _change(call, lambda draft, by: seats.replace_token(draft, by, seat, call.body, token))
    return SeatToken(token)


@Contract(
    "POST",
    f"{SESSION}/invite",
    "Seats",
    roles=("host",),
    parameters=(LANGUAGE,),
    refusals=("too_many_changes",),
)
async def replace_invite(call: Call[None]) -> Invite:
    """Make a new invite.

    The old one is void.
    """
    invite = changes.new_token("invite")
    await _change(call, lambda draft, _: seats.replace_invite(draft, invite))
    return Invite(invite)


@Contract(
    "PUT",
    f"{SESSION}/clock",
    "Seats",
    roles=("host",),
    parameters=(LANGUAGE,),
    refusals=_SEAT_REFUSALS,
)
async def set_clock(call: Call[Clock]) -> AnyView:
    """Change the clock, or pause it.

    Each open decision's time starts again from now, and no move becomes stale. To pause, send
    `null`, and later the old time.
    """
    after = await _change(call, lambda draft, _: clock.set_clock(draft, call.body.move_seconds))
    return await after.view_for(call.caller)


ROUTES = [
    join,
    start_game,
    set_bot,
    rename_seat,
    vacate_seat,
    replace_token,
    replace_invite,
    set_clock,
]
