"""Calls to Startable, repeated until a replica answers."""

import time
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

import httpx

_PAUSES = (0.1, 0.2, 0.5, 1, 2, 4)


class Refused(Exception):
    """Startable refused a request. The message is its reason, written for the player."""


class Api:
    def __init__(self, http: httpx.Client, language: str, cause: str) -> None:
        """`cause` is the id of the command or webhook that is being handled."""
        self._http, self._language, self._cause = http, language, cause

    def get(self, path: str, **query: Any) -> Any:
        return self._call("GET", path, query)

    def sessions(self, **query: Any) -> Iterator[Any]:
        page = self.get("sessions", **query)
        yield from page["sessions"]
        if page["next"]:
            yield from self.sessions(**query | {"cursor": page["next"]})

    def post(self, path: str, body: Any, **query: Any) -> Any:
        # A repeated command gets the same key, so its change is made only once.
        key = sha256(repr((self._cause, path, body)).encode()).hexdigest()
        return self._call("POST", path, query, json=body, headers={"Idempotency-Key": key})

    def put(self, path: str, body: Any) -> Any:
        return self._call("PUT", path, {}, json=body)

    def _call(self, method: str, path: str, query: dict[str, Any], **rest: Any) -> Any:
        query = {"language": self._language, **query}
        for pause in _PAUSES:
            with suppress(httpx.TransportError):
                answer = self._http.request(method, f"/v1/{path}", params=query, **rest)
                if answer.is_success:
                    return answer.json()
                if answer.status_code == 401:  # the operator's mistake, so it must be logged
                    raise PermissionError("Startable does not accept the app's key.")
                if answer.is_client_error:
                    raise Refused(answer.json()["detail"])
            time.sleep(pause)
        raise ConnectionError("Startable does not answer.")
