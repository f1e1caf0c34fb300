"""A webhook receiver on loopback, for the benchmarks and the tests. It misbehaves on request."""

import asyncio
import json
import secrets
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from aiohttp import web

from harness.processes import free_port


def new_secret() -> str:
    return f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"


@dataclass(frozen=True)
class Answer:
    status: int | None = 204  # `None` closes the connection with no reply
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes = b""
    after: float = 0  # seconds


@dataclass
class Attempt:
    at: float  # `time.time()` when it had arrived whole
    path: str
    headers: dict[str, str]  # with names in lower case
    body: bytes
    answer: Answer = Answer()

    @property
    def id(self) -> str:
        return self.headers["webhook-id"]

    @cached_property
    def message(self) -> Any:
        return json.loads(self.body)

    @property
    def session(self) -> Any:
        return self.message["data"]["session"]

    @property
    def events(self) -> Any:
        return self.message["data"]["events"]


class Receiver:
    """Serves in a thread, and keeps every attempt. Set `answer` to choose how each is answered."""

    def __init__(self) -> None:
        self.port, self.secret = free_port(), new_secret()
        self.url = f"http://127.0.0.1:{self.port}/hook"
        self.attempts: list[Attempt] = []
        self.answer: Callable[[Attempt], Answer] = lambda attempt: Answer()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self.start()

    def app(self, key: str) -> dict[str, Any]:
        """One app's part of `STARTABLE_APPS`."""
        return {"keys": [key], "webhook": {"url": self.url, "secrets": [self.secret]}}

    def of(self, session_id: str) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.session["id"] == session_id]

    def events(self, session_id: str) -> list[Any]:
        """A session's events, leaving out messages that were repeated."""
        firsts: dict[str, Attempt] = {}
        for attempt in self.of(session_id):
            firsts.setdefault(attempt.id, attempt)
        return [event for attempt in firsts.values() for event in attempt.events]

    @property
    def connections(self) -> int:
        return len(self._runner.server.connections) if self._runner.server else 0

    def start(self) -> None:
        async def listen() -> None:
            server = web.Server(self._receive, handler_cancellation=True)
            self._runner = web.ServerRunner(server, shutdown_timeout=0.01)
            await self._runner.setup()
            await web.TCPSite(self._runner, "127.0.0.1", self.port, backlog=1024).start()

        self._run(listen())

    def stop(self) -> None:
        """Drop every connection, and refuse new ones until `start`."""
        self._run(self._runner.cleanup())

    def _run(self, work: Coroutine[None, None, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, self._loop).result()

    async def _receive(self, request: web.BaseRequest) -> web.Response:
        body = await request.content.read()
        headers = {name.lower(): value for name, value in request.headers.items()}
        attempt = Attempt(time.time(), request.raw_path, headers, body)
        attempt.answer = answer = self.answer(attempt)
        self.attempts.append(attempt)
        if answer.after:
            await asyncio.sleep(answer.after)
        if answer.status is None and request.transport:
            request.transport.abort()
        return web.Response(status=answer.status or 500, headers=answer.headers, body=answer.body)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.stop()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
