"""Creating, reading, playing and ending a session."""

from litestar import delete, get, post, route
from litestar.params import FromPath
from litestar.types import ASGIApp
from msgspec import Struct

from startable_service.api import live
from startable_service.api.answers import answer, no_content
from startable_service.api.contract import contract
from startable_service.api.inputs import (
    ACCESS_TOKEN,
    KEY,
    LAST_EVENT_ID,
    SECRET_KEY,
    SEEN,
    WAIT,
    Request,
    bearer,
    client_address,
    idempotency_key,
    read_body,
    receive_body,
    referee_of,
)
from startable_service.referee import changes
from startable_service.sessions.record import AnyRecord, record
from startable_service.sessions.requests import AnyAction, AnySetup
from startable_service.sessions.tokens import Tokens, identify
from startable_service.sessions.view import AnyView

SESSION = "/v1/sessions/{id:str}"
_ANYONE = (None, "seat", "host", "invite")
_MOVE_REFUSALS = (
    *("not_started", "game_over", "not_your_turn", "stale_view", "wrong_phase"),
    *("cannot_afford", "no_such_card", "anti_monopoly", "not_in_hand", "just_taken"),
    *("not_marked", "already_revealed"),
)


class Created(Struct, frozen=True):
    """A new session as a spectator sees it, and its tokens. Keep them: they are not shown again."""

    session: AnyView
    tokens: Tokens


@post(
    "/v1/sessions",
    opt=contract(
        tag="Play",
        tokens=(None, "api_key"),
        parameters=(SECRET_KEY,),
        body=AnySetup,
        status=201,
        answer=Created,
        refusals=("not_found", "invalid_setup", "rate_limited"),
    ),
)
async def create_session(request: Request) -> ASGIApp:
    """Create a session.

    Give each person their seat's token. The game starts as soon as no seat is open, and bots move
    at once. An API key is needed only if the operator has set some.
    """
    creator = referee_of(request).creator
    api_key = creator.admit(bearer(request))
    key = idempotency_key(request, SECRET_KEY)
    setup = await read_body(request, AnySetup)
    view, tokens, replayed = await creator.create(setup, api_key, key, client_address(request))
    return answer(Created(view, tokens), 201, replayed=replayed, location=f"/v1/sessions/{view.id}")


@get(SESSION, opt=contract(tag="Play", tokens=_ANYONE, parameters=(SEEN, WAIT), answer=AnyView))
async def get_state(request: Request, id: FromPath[str]) -> ASGIApp:
    """Read a session.

    A seat's token shows that seat's secrets and moves; anyone else sees what a spectator sees.
    With `seen` and `wait` this is a long poll: it answers as soon as the version is not `seen`.
    """
    referee, token = referee_of(request), bearer(request)
    seen, wait = SEEN.read(request), WAIT.read(request)
    snapshot = await referee.ledger.load(id, seen)
    if wait and seen == snapshot.session.version:
        request.state["long_poll"] = True
        snapshot = await live.long_poll(referee, snapshot, token, wait, request.receive)
    return answer(snapshot.view(token))


@post(
    f"{SESSION}/actions",
    opt=contract(
        tag="Play",
        tokens=("seat",),
        parameters=(SEEN, KEY),
        body=AnyAction,
        answer=AnyView,
        refusals=_MOVE_REFUSALS,
    ),
)
async def act(request: Request, id: FromPath[str]) -> ASGIApp:
    """Make a move.

    Post one of the View's `legal_actions`, or the move that its `pick` describes. The answer holds
    the bots' replies. With `seen`, a move chosen for an earlier decision is refused.
    """
    token, key, seen = bearer(request), idempotency_key(request, KEY), SEEN.read(request)
    action = await read_body(request, AnyAction)
    view, replayed = await changes.act(referee_of(request).ledger, id, token, action, key, seen)
    return answer(view, replayed=replayed)


@get(
    f"{SESSION}/stream",
    opt=contract(
        tag="Play",
        tokens=_ANYONE,
        parameters=(SEEN, LAST_EVENT_ID, ACCESS_TOKEN),
        media_types=("text/event-stream",),
        answer=str,
    ),
)
async def stream_views(request: Request, id: FromPath[str]) -> ASGIApp:
    """Follow a session.

    Server-sent events, each `id: <version>` and `data: <View>`; the first comes at once. Every
    event arrives exactly once, across reconnects too. The stream ends when the session is deleted
    or expires, its token is revoked, or the server stops.
    """
    referee = referee_of(request)
    token = bearer(request) or ACCESS_TOKEN.read(request)
    seen, resumed = SEEN.read(request), LAST_EVENT_ID.read(request)
    first = await referee.ledger.load(id, seen if resumed is None else resumed)
    return live.stream(referee.feeds, first, token)


@get(f"{SESSION}/record", opt=contract(tag="Play", answer=AnyRecord, refusals=("not_finished",)))
async def get_record(request: Request, id: FromPath[str]) -> ASGIApp:
    """Get a finished game's record.

    `startable verify` replays it with no server.
    """
    whole = await referee_of(request).ledger.load(id, after=0, options=True)
    return answer(record(whole.session, whole.entries, whole.options))


@post(
    f"{SESSION}/rematch",
    opt=contract(
        tag="Play", tokens=("host",), answer=AnyView, refusals=("not_finished", "rate_limited")
    ),
)
async def create_rematch(request: Request, id: FromPath[str]) -> ASGIApp:
    """Play again.

    Makes one new session, however often it is called, with the same seats, tokens, options and
    clock. The deal is fresh, and the first seat moves one to the left.
    """
    await receive_body(request)
    creator = referee_of(request).creator
    return answer(await creator.rematch(id, bearer(request), client_address(request)))


@delete(SESSION, status_code=200, opt=contract(tag="Play", tokens=("host",), status=204))
async def delete_session(request: Request, id: FromPath[str]) -> ASGIApp:
    """Delete a session.

    Its record goes with it, and its streams end.
    """
    await receive_body(request)
    ledger = referee_of(request).ledger
    identify((await ledger.load(id)).session, bearer(request), "host")
    await ledger.store.delete(id)
    return no_content()


@route(SESSION, http_method="OPTIONS")
async def list_methods() -> ASGIApp:
    """Litestar's own answer names only the first of a path's methods."""
    return no_content(headers=[(b"allow", b"DELETE, GET, OPTIONS")])


ROUTES = [
    list_methods,
    create_session,
    get_state,
    act,
    stream_views,
    get_record,
    create_rematch,
    delete_session,
]
