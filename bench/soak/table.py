"""One game: play it, check its record, stream and webhooks, and delete it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from msgspec import convert, json

from bench.moves.games import Script
from bench.soak.client import BrokenPromise, Client
from bench.soak.observers import Event, Receiver, View, compare, follow, read_view

API_KEY, APP_KEY = "soak-api-key", "soak-app-key"
# Long enough for a webhook whose server is killed in several attempts running.
_TIMEOUT_SECONDS = 180

T = TypeVar("T")


@dataclass
class Table:
    script: Script
    streamed_seat: int | None
    of_app: bool
    id: str = ""
    _host: str = ""
    _events: list[Event] = field(default_factory=list)  # as acknowledged
    _outcome: Any = None
    _stream: asyncio.Task[list[Event]] | None = None

    @property
    def path(self) -> str:
        return f"/v1/sessions/{self.id}"

    async def play(self, client: Client, counts: Counter[str]) -> None:
        tokens, moves = await _in_time("its creation", self._create(client)), self.script.moves
        if self.streamed_seat is not None:
            self._stream = asyncio.create_task(
                follow(client, self.path, tokens[self.streamed_seat], len(moves) + 1)
            )
        for seen, (seat, action) in enumerate(moves, 1):
            line, token = f"POST {self.path}/actions?seen={seen}", tokens[seat]
            if self.of_app:
                line, token = f"{line}&player=P{seat}", APP_KEY
            try:
                view = read_view(await _in_time(f"move {seen}", client.ask(line, token, action)))
            except BrokenPromise:
                stored = await self._stored_version(client)
                counts["lost"] += max(0, seen - stored)
                raise
            if view.version != seen + 1:
                raise BrokenPromise(f"move {seen} made version {view.version}, not {seen + 1}")
            self._events += view.events
            self._outcome = view.outcome
            counts["moves"] += 1

    async def check(self, client: Client, receiver: Receiver, counts: Counter[str]) -> None:
        if self._stream:
            compare("its stream", await _in_time("its stream's end", self._stream), self._events)
            counts["streams"] += 1
        if self.of_app:
            told = await _in_time("its last webhook", receiver.events(self.id))
            compare("its webhooks", told, self._events)
            counts["app tables"] += 1
        asked = client.ask(f"GET {self.path}/record", self._host)
        record = json.decode(await _in_time("its record", asked))
        sent = [{"seat": seat, "action": json.decode(action)} for seat, action in self.script.moves]
        compare("its record", [*record["moves"], record["outcome"]], [*sent, self._outcome])
        counts["records"] += 1
        await _in_time("its deletion", client.ask(f"DELETE {self.path}", self._host))

    def abandon(self) -> None:
        if self._stream:
            self._stream.cancel()

    async def _stored_version(self, client: Client) -> int:
        """A session that is gone has lost all its moves, like one that is back at version 1."""
        with suppress(BrokenPromise):
            asked = client.ask(f"GET {self.path}", self._host)
            return read_view(await _in_time("its View", asked)).version
        return 1

    async def _create(self, client: Client) -> list[str]:
        setup = json.decode(self.script.setup)
        if self.of_app:
            setup["seats"] = [{**seat, "player": f"P{n}"} for n, seat in enumerate(setup["seats"])]
        key = APP_KEY if self.of_app else API_KEY
        made = json.decode(await client.ask("POST /v1/sessions", key, json.encode(setup)))
        view = convert(made["session"], View)
        self.id, self._events, self._host = view.id, view.events, made["tokens"]["host"]
        return list(made["tokens"]["seats"])


async def _in_time(what: str, work: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(_TIMEOUT_SECONDS):
            return await work
    except TimeoutError:
        raise BrokenPromise(f"{what} did not come in {_TIMEOUT_SECONDS} s") from None
