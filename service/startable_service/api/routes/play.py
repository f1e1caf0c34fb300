"""Reading a game, moving in it, and looking back."""

from collections.abc import Sequence
from typing import Annotated

from litestar.types import ASGIApp
from msgspec import Meta, Struct

from startable_service.api.http import streams
from startable_service.api.http.call import Call
from startable_service.api.http.contract import STREAM, Contract
from startable_service.api.http.identity import read_caller
from startable_service.api.http.parameters import (
    ACCESS_TOKEN,
    KEY,
    LANGUAGE,
    PLAYER,
    SEEN,
    Parameter,
    Version,
)
from startable_service.api.http.problems import GAME_CODES
from startable_service.api.routes.sessions import SESSION, PageSize
from startable_service.referee.live.follower import Update
from startable_service.referee.operations import changes
from startable_service.referee.operations.history import history
from startable_service.sessions.commands.posted_move import PostedMove
from startable_service.sessions.commands.requests import SeatNumber
from startable_service.sessions.model.permissions import MOVE, WATCH, admit
from startable_service.sessions.views.record import AnyRecord, record
from startable_service.sessions.views.view import AnyView

_WAIT = Parameter[float](
    "wait",
    "query",
    Annotated[float, Meta(ge=0, le=30)],
    "With `seen`, wait up to this many seconds for another version.",
)
_LAST_EVENT_ID = Parameter[int](
    "Last-Event-ID", "header", Version, "Overrides `seen`. An `EventSource` sends it by itself."
)
_AFTER = Parameter[int]("seen", "query", Version, "The last version that you have. Default: 0.")
_LIMIT = Parameter[int]("limit", "query", PageSize, "The most Views in one answer. Default: 100.")
_SEAT = Parameter[int](
    "seat", "query", SeatNumber, "Once the game is finished, show this seat's Views to anyone."
)
_OUT_OF_TURN = ("not_started", "game_over", "not_your_turn", "stale_view", "wrong_phase")


class History(Struct, frozen=True):
    """A View for each version, oldest first. Ask again with the last version for more."""

    views: Sequence[AnyView]


@Contract("GET", SESSION, "Play", permission=WATCH, parameters=(SEEN, _WAIT, LANGUAGE, PLAYER))
async def get_state(call: Call[None]) -> AnyView:
    """Read a session.

    A seat's token shows that seat's secrets and moves; anyone else sees what a spectator sees.
    With `seen` and `wait` this is a long poll: it answers as soon as the version is not `seen`.
    """
    seen, wait = call[SEEN], call[_WAIT]
    snapshot = await call.repository.load(call.id, seen)
    if wait and seen == snapshot.session.version and call.scope["method"] != "HEAD":
        call.scope["state"]["long_poll"] = True
        update = await streams.long_poll(call.referee, snapshot, call.caller, wait, call.receive)
    else:
        update = Update.since(seen, snapshot)
    return await update.view(admit(update.session, call.caller, WATCH))


@Contract(
    "POST",
    f"{SESSION}/actions",
    "Play",
    permission=MOVE,
    parameters=(SEEN, KEY, LANGUAGE, PLAYER),
    refusals=(*_OUT_OF_TURN, *GAME_CODES),
)
async def act(call: Call[PostedMove]) -> AnyView:
    """Make a move.

    Post one of the View's `legal_actions`, or the move that its `pick` describes. The answer holds
    the bots' replies. With `seen`, a move chosen for an earlier decision is refused.
    """
    view, replayed = await changes.act(
        call.repository, call.id, call.caller, call.body, call.idempotency_key(KEY), call[SEEN]
    )
    call.mark_replayed(replayed)
    return view


@Contract(
    "GET",
    f"{SESSION}/stream",
    "Play",
    permission=WATCH,
    parameters=(SEEN, _LAST_EVENT_ID, ACCESS_TOKEN, LANGUAGE, PLAYER),
    media={STREAM: AnyView},
)
async def stream_views(call: Call[None]) -> ASGIApp:
    """Follow a session.

    Server-sent events, each `id: <version>` and `data: <View>`; the first comes at once. Every
    event arrives exactly once, across reconnects too. The stream ends when the session is deleted
    or expires, its token is revoked, or the server stops.
    """
    resumed = call[_LAST_EVENT_ID]
    seen = call[SEEN] if resumed is None else resumed
    return streams.stream(call.referee, call.id, call.caller, seen)


@Contract(
    "GET",
    f"{SESSION}/history",
    "Play",
    permission=WATCH,
    parameters=(_AFTER, _LIMIT, _SEAT, LANGUAGE, PLAYER),
    refusals=("not_finished",),
)
async def get_history(call: Call[None]) -> History:
    """Get past Views.

    Each is the View that your seat had at that version, with that version's events, from the deal
    on. Draw them in turn to animate or replay a game. Past versions have no `deadline` and
    no `replaceable_at`.
    """
    seen, limit = call[_AFTER] or 0, call[_LIMIT] or 100
    return History(await history(call.repository, call.id, call.caller, call[_SEAT], seen, limit))


@Contract(
    "GET",
    f"{SESSION}/record",
    "Play",
    permission=WATCH,
    reads_own_caller=True,
    parameters=(LANGUAGE,),
    refusals=("not_finished",),
)
async def get_record(call: Call[None]) -> AnyRecord:
    """Get a finished game's record.

    `startable verify` replays it with no server. Credentials are ignored unless the session is
    private.
    """
    whole = await call.repository.load(call.id, after=0, options=True)
    if whole.session.private:
        admit(whole.session, read_caller(call), WATCH)
    assert whole.options is not None
    return record(whole.session, whole.entries, whole.options)


ROUTES = [get_state, act, stream_views, get_history, get_record]
