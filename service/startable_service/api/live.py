"""The two ways to wait for a change: a stream, and a long poll."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from litestar.types import ASGIApp, HTTPResponseBodyEvent, Receive, Scope, Send

from startable_service.api.answers import NO_STORE, encode
from startable_service.referee.feeds import Feeds, Follower
from startable_service.referee.ledger import Snapshot
from startable_service.referee.referee import Referee
from startable_service.sessions.refusal import Refusal
from startable_service.sessions.tokens import identify

_HEARTBEAT_SECONDS = 15
_STREAM_HEADERS = (
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # nginx would otherwise hold messages back
    NO_STORE,
)


async def long_poll(
    referee: Referee, first: Snapshot, token: str | None, seconds: float, receive: Receive
) -> Snapshot:
    identify(first.session, token)
    with _following(referee.feeds, first, receive, patience=seconds) as follower:
        changed = await follower.next()
    # Even with no news, read again: the token is checked against the present.
    return changed or await referee.ledger.load(first.session.id, first.session.version)


def stream(feeds: Feeds, first: Snapshot, token: str | None) -> ASGIApp:
    identify(first.session, token)

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        with _following(feeds, first, receive, patience=_HEARTBEAT_SECONDS) as follower:
            headers = list(_STREAM_HEADERS)
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send(_chunk(_message(first, token)))
            # In a task of its own, a message does not resume each of litestar's layers.
            await asyncio.create_task(_relay(follower, token, send))
        await send(_chunk(b""))

    return respond


async def _relay(follower: Follower, token: str | None, send: Send) -> None:
    with suppress(Refusal):  # the session is gone, or the token revoked
        while not follower.stopped:
            if snapshot := await follower.next():
                await send(_chunk(_message(snapshot, token)))
            elif not follower.stopped:
                await send(_chunk(b": keep-alive\n\n"))


def _message(snapshot: Snapshot, token: str | None) -> bytes:
    return b"id: %d\ndata: %b\n\n" % (snapshot.session.version, encode(snapshot.view(token)))


def _chunk(body: bytes) -> HTTPResponseBodyEvent:
    """An empty one ends the stream."""
    return {"type": "http.response.body", "body": body, "more_body": bool(body)}


@contextmanager
def _following(
    feeds: Feeds, first: Snapshot, receive: Receive, patience: float
) -> Iterator[Follower]:
    """Follow a session until the client hangs up."""
    with feeds.follow(first, patience) as follower:
        watcher = asyncio.create_task(_stop_on_disconnect(follower, receive))
        try:
            yield follower
        finally:
            watcher.cancel()


async def _stop_on_disconnect(follower: Follower, receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    follower.stop()
