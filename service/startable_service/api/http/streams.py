"""The two ways to wait for a change: a stream, and a long poll."""

import asyncio
from contextlib import ExitStack, suppress

from litestar.types import ASGIApp, HTTPResponseBodyEvent, Receive, Scope, Send

from startable_service.api.http.responses import encode
from startable_service.now import now_ms
from startable_service.referee.live.follower import Follower, Update
from startable_service.referee.referee import Referee
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.sessions.model.callers import Caller, Viewer
from startable_service.sessions.model.permissions import WATCH, admit
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session

_HEARTBEAT_SECONDS = 15
# The loop's timers can fire a little early, when a ticket would not yet count as expired.
_TIMER_SLACK_MS = 50
_STREAM_HEADERS = (
    (b"content-type", b"text/event-stream; charset=utf-8"),
    # Without these, nginx and compressing middleware would hold messages back.
    (b"x-accel-buffering", b"no"),
    (b"cache-control", b"no-store, no-transform"),
)
# JSON leaves these as they are, but some readers of lines break at them.
_LINE_BREAKS = {char.encode(): b"\\u%04x" % ord(char) for char in "\x85\u2028\u2029"}


async def long_poll(
    referee: Referee, first: Snapshot, caller: Caller, seconds: float, receive: Receive
) -> Update:
    admit(first.session, caller, WATCH)
    with ExitStack() as stack:
        follower = stack.enter_context(referee.feeds.follow(first, seconds))
        stack.callback(_stop_when_gone(follower, caller, receive).cancel)
        update = await follower.next()
    if caller.ticket:
        caller.ticket.check_expiry(now_ms())
    # Even if nothing changed, read again, so that the token is checked against the present.
    id, seen = first.session.id, first.session.version
    return update or Update.since(seen, await referee.repository.load(id, seen))


def stream(referee: Referee, id: str, caller: Caller, seen: int | None) -> ASGIApp:
    """A stream may be open for days, so what it sends is made in functions that soon return."""

    async def begin(stack: ExitStack, send: Send) -> Follower:
        first = await referee.repository.load(id, seen)
        viewer = admit(first.session, caller, WATCH)
        message = await _message(Update.since(seen, first), viewer)
        follower = stack.enter_context(referee.feeds.follow(first, _HEARTBEAT_SECONDS))
        await send({"type": "http.response.start", "status": 200, "headers": [*_STREAM_HEADERS]})
        await send(_chunk(message))
        return follower

    async def respond(scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as stack:
            follower = await begin(stack, send)
            stack.callback(_stop_when_gone(follower, caller, receive).cancel)
            # In a task of its own, each message need not resume every coroutine of litestar's.
            await asyncio.create_task(_Relay(follower, caller, send).run())
        await send(_chunk(b""))

    return respond


class _Relay:
    """Sends a message for each change, until the stream ends or the caller may no longer watch."""

    def __init__(self, follower: Follower, caller: Caller, send: Send) -> None:
        self._follower, self._caller, self._send = follower, caller, send
        self._viewer = Viewer()
        self._checked_against: object = None

    async def run(self) -> None:
        with suppress(Refusal):  # the session is gone, or the caller's token no longer works
            while not self._follower.stopped:
                await self._send_next()

    async def _send_next(self) -> None:
        if update := await self._follower.next():
            self._check_caller(update.session)
            await self._send(_chunk(await _shared_message(update, self._viewer)))
        elif not self._follower.stopped:
            await self._send(_chunk(b": keep-alive\n\n"))

    def _check_caller(self, session: Session) -> None:
        if self._caller.ticket:
            self._caller.ticket.check_expiry(now_ms())
        # A token can be revoked, or move to another seat, only if one of these has changed.
        if (token_holders := (session.seats, session.invite)) != self._checked_against:
            self._viewer = admit(session, self._caller, WATCH)
        self._checked_against = token_holders


async def _shared_message(update: Update, viewer: Viewer) -> bytes:
    if (shared := update.shared_messages) is None:
        return await _message(update, viewer)
    if viewer not in shared:
        async with shared.lock:
            if viewer not in shared:
                shared[viewer] = await _message(update, viewer)
    return shared[viewer]


async def _message(update: Update, viewer: Viewer) -> bytes:
    data = encode(await update.view(viewer))
    if not data.isascii():
        for line_break, escaped in _LINE_BREAKS.items():
            data = data.replace(line_break, escaped)
    return b"id: %d\ndata: %b\n\n" % (update.session.version, data)


def _chunk(body: bytes) -> HTTPResponseBodyEvent:
    """An empty chunk ends the stream."""
    return {"type": "http.response.body", "body": body, "more_body": bool(body)}


def _stop_when_gone(follower: Follower, caller: Caller, receive: Receive) -> asyncio.Task[None]:
    """Stop a follower once its client hangs up, or its ticket expires."""
    ticket = caller.ticket
    seconds = (ticket.expires_at + _TIMER_SLACK_MS - now_ms()) / 1000 if ticket else None

    async def watch() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while (await receive())["type"] != "http.disconnect":
                    pass
        follower.stop()

    return asyncio.create_task(watch())
