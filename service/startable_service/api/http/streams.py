"""The two ways to wait for a change: a stream, and a long poll."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from litestar.types import ASGIApp, HTTPResponseBodyEvent, Receive, Scope, Send
from msgspec.structs import replace

from startable_service.api.http.responses import NO_STORE, encode
from startable_service.now import now_ms
from startable_service.referee.live.feed import SharedMessages
from startable_service.referee.live.feeds import Feeds
from startable_service.referee.live.follower import Follower
from startable_service.referee.referee import Referee
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.model.callers import Caller, Viewer, identify
from startable_service.sessions.model.refusal import Refusal

_HEARTBEAT_SECONDS = 15
# The loop's timers can fire a little early, when a ticket would not yet count as expired.
_TIMER_SLACK_MS = 50
_STREAM_HEADERS = (
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"x-accel-buffering", b"no"),  # nginx would otherwise hold messages back
    NO_STORE,
)


async def long_poll(
    referee: Referee, first: Snapshot, caller: Caller, seconds: float, receive: Receive
) -> Snapshot:
    identify(first.session, caller)
    with _following(referee.feeds, first, caller, receive, timeout=seconds) as follower:
        changed = await follower.next()
    if caller.ticket:
        caller.ticket.check_expiry(now_ms())
    # Even if nothing changed, read again, so that the token is checked against the present.
    return changed or await referee.repository.load(first.session.id, first.session.version)


async def stream(feeds: Feeds, first: Snapshot, caller: Caller, rewound: bool = False) -> ASGIApp:
    # Held in lists and popped, so that an open stream does not keep them in memory.
    snapshots, messages = [first], [await _message(first, identify(first.session, caller), rewound)]

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        with _following(feeds, snapshots.pop(), caller, receive, _HEARTBEAT_SECONDS) as follower:
            headers = list(_STREAM_HEADERS)
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send(_chunk(messages.pop()))
            # In a task of its own, each message need not resume every coroutine of litestar's.
            await asyncio.create_task(_relay(follower, caller, send))
        await send(_chunk(b""))

    return respond


async def _relay(follower: Follower, caller: Caller, send: Send) -> None:
    """Send a message for each change, until the stream ends or the caller may no longer watch."""
    viewer, seats, invite = Viewer(), None, None
    with suppress(Refusal):  # the session is gone, or the caller's token no longer works
        while not follower.stopped:
            if (snapshot := await follower.next()) is None:
                if not follower.stopped:
                    await send(_chunk(b": keep-alive\n\n"))
                continue
            if caller.ticket:
                caller.ticket.check_expiry(now_ms())
            # A token can be revoked, or move to another seat, only if one of these has changed.
            if snapshot.session.seats != seats or snapshot.session.invite != invite:
                viewer = identify(snapshot.session, caller)
            seats, invite = snapshot.session.seats, snapshot.session.invite
            if (shared := follower.shared_messages(snapshot)) is None:
                message = await _message(snapshot, viewer, follower.rewound)
            else:
                message = shared.get(viewer) or await _share_message(snapshot, viewer, shared)
            await send(_chunk(message))
            del snapshot, shared, message  # or they would stay in memory during the next wait


async def _share_message(snapshot: Snapshot, viewer: Viewer, shared: SharedMessages) -> bytes:
    async with shared.lock:
        if viewer not in shared:
            shared[viewer] = await _message(snapshot, viewer, rewound=False)
        return shared[viewer]


async def _message(snapshot: Snapshot, viewer: Viewer, rewound: bool) -> bytes:
    view = await snapshot.view(viewer)
    if rewound:
        view = replace(view, rewound=True, events=())
    return b"id: %d\ndata: %b\n\n" % (view.version, encode(view))


def _chunk(body: bytes) -> HTTPResponseBodyEvent:
    """An empty chunk ends the stream."""
    return {"type": "http.response.body", "body": body, "more_body": bool(body)}


@contextmanager
def _following(
    feeds: Feeds, first: Snapshot, caller: Caller, receive: Receive, timeout: float
) -> Iterator[Follower]:
    """Follow a session until the client hangs up, or its ticket expires."""
    with feeds.follow(first, timeout) as follower:
        del first  # or it would stay in memory for as long as the stream is open
        ticket = caller.ticket
        seconds = (ticket.expires_at + _TIMER_SLACK_MS - now_ms()) / 1000 if ticket else None
        watcher = asyncio.create_task(_stop_on_disconnect(follower, receive, seconds))
        try:
            yield follower
        finally:
            watcher.cancel()


async def _stop_on_disconnect(follower: Follower, receive: Receive, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while (await receive())["type"] != "http.disconnect":
                pass
    follower.stop()
