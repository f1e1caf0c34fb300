"""Tickets, with which an app puts its users at a table in their own browsers."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta, Struct

from startable_engine.hosting import Strict
from startable_service.api.http.call import Call
from startable_service.api.http.contract import Contract
from startable_service.api.http.parameters import LANGUAGE, PLAYER
from startable_service.api.routes.sessions import SESSION
from startable_service.referee.operations import tickets
from startable_service.sessions.model.permissions import ISSUE_TICKET
from startable_service.sessions.views.view import as_datetime


class TicketRequest(Strict, frozen=True):
    """How long the ticket lasts."""

    seconds: Annotated[int, Meta(ge=60, le=604_800)] = 43_200
    """The ticket's life, counted from now."""


class IssuedTicket(Struct, frozen=True):
    """A ticket for a browser."""

    ticket: str
    """Send it like a token. Give it only to its own player."""
    expires_at: datetime
    """When it stops working."""


@Contract(
    "POST",
    f"{SESSION}/tickets",
    "Apps",
    permission=ISSUE_TICKET,
    parameters=(LANGUAGE, PLAYER),
    status=201,
)
async def create_ticket(call: Call[TicketRequest]) -> IssuedTicket:
    """Make a ticket for a browser.

    With `player`, it works as that player's seat token, but cannot rename the seat. Without, it
    lets a spectator watch, even if the session is private. It ends when it expires, when the seat's
    token is revoked, or when the key that made it is removed. Nothing is stored.
    """
    ticket, expires_at = await tickets.issue(
        call.repository, call.id, call.caller, call.body.seconds
    )
    return IssuedTicket(ticket, as_datetime(expires_at))


ROUTES = [create_ticket]
