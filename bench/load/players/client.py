"""A player's connection. It recovers as a good client does, but counts every failure."""

import random
import secrets
import time
from collections.abc import Generator
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from typing import Any
from urllib.parse import urlsplit

from locust import FastHttpUser
from msgspec import Struct, json

from bench.load.report.figures import PLAY

TIMEOUT_SECONDS = 40  # longer than a long poll, and than a stream's heartbeat
_POLL_SECONDS = 25
_RETRY_SECONDS = 1
_WORTH_A_RETRY = {0, 429, 503}  # 0 is Locust's status for no answer
_SESSION = "/v1/sessions/{id}"


class Pick(Struct):
    type: str
    field: str
    options: list[int]
    min: int
    max: int


class View(Struct):
    """The part of a View that a player who moves at random needs."""

    game: str
    status: str
    version: int
    you: int
    waiting_on: list[int]
    legal_actions: list[dict[str, Any]]
    pick: Pick | None


class Joined(Struct):
    session: View
    token: str


class Refused(Exception):
    """An answer that no retry would change."""


class Client:
    def __init__(self, user: FastHttpUser) -> None:
        self._http = user.client
        self._environment = user.environment
        self._repeats: float = user.environment.parsed_options.repeats
        self._origin = urlsplit(user.host or "")
        self._id = self._token = ""

    def create(self, setup: object, api_key: str) -> tuple[str, str]:
        """Return the session's id and its invite."""
        created = json.decode(self._post("/v1/sessions", "", api_key, setup))
        return created["session"]["id"], created["tokens"]["invite"]

    def join(self, id: str, invite: str) -> View:
        """Take a seat. All later calls use that seat's token."""
        self._id = id
        answer = self._post(f"{_SESSION}/seats", "", invite, {"name": "Player"})
        joined = json.decode(answer, type=Joined)
        self._token = joined.token
        return joined.session

    def act(self, action: object, seen: int) -> View:
        answer = self._post(f"{_SESSION}/actions", f"?seen={seen}", self._token, action)
        return json.decode(answer, type=View)

    def poll(self, seen: int) -> View:
        query = f"?seen={seen}&wait={_POLL_SECONDS}"
        return json.decode(self._send("GET", _SESSION, query, _bearer(self._token)), type=View)

    def stream(self, seen: int) -> Generator[View, None, None]:
        """Yield Views until the caller closes this. A stream that ends sooner is a failure."""
        route = f"{_SESSION}/stream"
        connect = HTTPSConnection if self._origin.scheme == "https" else HTTPConnection
        while True:
            try:
                with closing(connect(self._origin.netloc, timeout=TIMEOUT_SECONDS)) as connection:
                    for line in self._open(connection, route, seen):
                        if line.startswith(b"data:") and line.endswith(b"\n"):
                            view = json.decode(line.removeprefix(b"data:"), type=View)
                            seen = view.version
                            yield view
                raise HTTPException("the stream ended")
            except (HTTPException, OSError) as error:
                self._report_stream(route, None, error)
                time.sleep(_RETRY_SECONDS)

    def measure(self, name: str, since: float) -> None:
        """Add to a row of the report that is not a request, and so stays out of the total."""
        self._environment.stats.get(name, PLAY).log(_milliseconds(since), 0)

    def _post(self, route: str, query: str, token: str, body: object) -> bytes:
        headers = _bearer(token) | {"Idempotency-Key": secrets.token_hex(16)}
        answer = self._send("POST", route, query, headers, json.encode(body))
        if random.random() < self._repeats:  # as if the answer had been lost
            return self._send("POST", route, query, headers, json.encode(body), repeat=True)
        return answer

    def _send(
        self,
        method: str,
        route: str,
        query: str,
        headers: dict[str, str],
        body: bytes = b"",
        *,
        repeat: bool = False,
    ) -> bytes:
        url = route.format(id=self._id) + query
        while True:
            with self._http.request(
                method, url, route, body.decode(), catch_response=True, headers=headers
            ) as response:
                status = response.status_code
                if status < 400 and response.request_meta["exception"]:  # its body was cut short
                    status = 0
                if "wait=" in query:  # its time is the others' thinking, not the server's
                    response.request_meta["response_time"] = None
                if status in (200, 201):
                    if repeat and "Idempotent-Replayed" not in (response.headers or {}):
                        response.failure("a repeat was taken for a new request")
                    return response.content or b""
                # Locust's own message would hold the URL, and make a row for each session.
                response.failure(f"status {status}" if status else "no answer")
            time.sleep(_RETRY_SECONDS)
            if status not in _WORTH_A_RETRY:
                raise Refused(f"{method} {route}: {response.text}")

    def _open(self, connection: HTTPConnection, route: str, seen: int) -> HTTPResponse:
        began = time.perf_counter()
        url = f"{route.format(id=self._id)}?seen={seen}"
        connection.request("GET", url, headers=_bearer(self._token))
        response = connection.getresponse()
        if response.status != 200:
            raise HTTPException(f"status {response.status}")
        self._report_stream(route, _milliseconds(began), None)
        return response

    def _report_stream(self, route: str, ms: float | None, error: Exception | None) -> None:
        self._environment.events.request.fire(
            request_type="GET", name=route, response_time=ms, response_length=0, exception=error
        )


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def _milliseconds(since: float) -> float:
    return (time.perf_counter() - since) * 1000
