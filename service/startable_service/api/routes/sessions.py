"""Creating, listing and ending sessions."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from startable_engine.hosting import GAMES
from startable_service.api.http.call import Call
from startable_service.api.http.contract import Contract
from startable_service.api.http.identity import client_address
from startable_service.api.http.parameters import LANGUAGE, SECRET_KEY, Parameter
from startable_service.decoding import BadInput
from startable_service.referee.operations import listing
from startable_service.sessions.commands.requests import AnySetup, AppDefinedId, Rematch
from startable_service.sessions.model.permissions import CREATE, LIST, MANAGE, admit
from startable_service.sessions.model.session import Status
from startable_service.sessions.model.tokens import Tokens
from startable_service.sessions.views.view import AnyView

SESSION = "/v1/sessions/{id:str}"
PageSize = Annotated[int, Meta(ge=1, le=100)]

_GROUP = Parameter[str]("group", "query", AppDefinedId, "Only the sessions of this `app.group`.")
_PLAYER = Parameter[str](
    "player", "query", AppDefinedId, "Only where this player has a seat. Each View is then theirs."
)
_STATUS = Parameter[Status]("status", "query", Status, "Only the sessions with this status.")
_Literal: Any = Literal  # the games are known only at run time
_GAME = Parameter[str]("game", "query", _Literal[tuple(GAMES)], "Only the sessions of this game.")
_WAITING = Parameter[bool]("waiting", "query", bool, "If true, only where `player` must move.")
_LIMIT = Parameter[int]("limit", "query", PageSize, "The most on one page. Default: 20.")
_CURSOR = Parameter[str](
    "cursor",
    "query",
    Annotated[str, Meta(pattern=listing.CURSOR)],
    "The `next` of the page before.",
    "the `next` of an earlier page",
)
# Generated clients take these by position, so a new one goes last.
_LISTING_PARAMETERS = (_GROUP, _PLAYER, _STATUS, _WAITING, _LIMIT, _CURSOR, LANGUAGE, _GAME)


class Created(Struct, frozen=True):
    """A new session as a spectator sees it, and its tokens. Keep them: they are not shown again."""

    session: AnyView
    tokens: Tokens


class Listing(Struct, frozen=True):
    """A page of an app's sessions. It may be short, or empty, while `next` is not `null`."""

    sessions: Sequence[AnyView]
    """The newest first, with no events."""
    next: str | None
    """The `cursor` of the next page, or `null` after the last."""


@Contract(
    "POST",
    "/v1/sessions",
    "Play",
    permission=CREATE,
    parameters=(SECRET_KEY, LANGUAGE),
    status=201,
    refusals=("forbidden", "not_found", "invalid_setup", "rate_limited"),
)
async def create_session(call: Call[AnySetup]) -> Created:
    """Create a session.

    Give each person their seat's token. The game starts as soon as no seat is open, and bots move
    at once. A key is needed only if the operator has set some. With an app's key, the session is
    that app's, and is private unless you say otherwise.
    """
    view, tokens, replayed = await call.referee.creator.create(
        call.body, call.caller, call.idempotency_key(SECRET_KEY), client_address(call)
    )
    call.mark_replayed(replayed)
    call.response_headers.append((b"location", f"/v1/sessions/{view.id}".encode()))
    return Created(view, tokens)


@Contract(
    "GET",
    "/v1/sessions",
    "Apps",
    permission=LIST,
    parameters=_LISTING_PARAMETERS,
    refusals=("forbidden",),
)
async def list_sessions(call: Call[None]) -> Listing:
    """List an app's sessions.

    The newest come first, with no events. Paging gives each session that matched throughout
    exactly once. An unknown parameter is refused, unless its name starts with `_`.
    """
    call.refuse_unknown(list_sessions.contract.query_names)  # or a wrong filter would list them all
    if call[_WAITING] and not call[_PLAYER]:
        raise BadInput("`waiting` needs a `player`.")
    filters = listing.Filters(
        call[_GROUP], call[_PLAYER], call[_STATUS], call[_GAME], bool(call[_WAITING])
    )
    return Listing(
        *await listing.page(
            call.repository, call.caller, filters, call[_CURSOR], call[_LIMIT] or 20
        )
    )


@Contract(
    "POST",
    f"{SESSION}/rematch",
    "Play",
    permission=MANAGE,
    parameters=(LANGUAGE,),
    refusals=("not_finished", "rate_limited"),
)
async def create_rematch(call: Call[Rematch]) -> AnyView:
    """Play again.

    Makes one new session, however often it is called, with the same seats, tokens, options and
    clock. It is shuffled anew, and the first seat moves one to the left. The first request's body
    decides.
    """
    return await call.referee.creator.rematch(call.id, call.caller, call.body, client_address(call))


@Contract("DELETE", SESSION, "Play", permission=MANAGE, parameters=(LANGUAGE,), status=204)
async def delete_session(call: Call[None]) -> None:
    """Delete a session.

    Its record goes with it, and its streams end.
    """
    await call.repository.delete(call.id, lambda session: admit(session, call.caller, MANAGE))


ROUTES = [create_session, list_sessions, create_rematch, delete_session]
