"""What a stream and the webhooks say of a game, to be compared with what was acknowledged."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import aclosing
from itertools import zip_longest
from typing import Any

from aiohttp import web
from msgspec import Struct, json

from bench.soak.client import BrokenPromise, Client


class Event(Struct, frozen=True):
    """The part of an event that every viewer is told alike."""

    version: int
    type: str
    text: str


class View(Struct):
    id: str
    version: int
    events: list[Event]
    outcome: Any
    rewound: bool = False


class _Data(Struct):
    session: View
    events: list[Event]


class _Message(Struct):
    data: _Data


read_view = json.Decoder(View).decode
_read_message = json.Decoder(_Message).decode


def compare(source: str, told: Sequence[object], acknowledged: Sequence[object]) -> None:
    for number, (one, other) in enumerate(zip_longest(told, acknowledged, fillvalue="nothing")):
        if one != other:
            raise BrokenPromise(
                f"{source} gave {len(told)} for the {len(acknowledged)} acknowledged: "
                f"number {number} is {one}, not {other}"
            )


async def follow(client: Client, path: str, token: str, last: int) -> list[Event]:
    """Every event that a stream gives up to the `last` version, reconnecting as it must."""
    events: list[Event] = []
    seen = 0
    while True:
        async with aclosing(client.stream(path, token, seen)) as messages:
            async for message in messages:
                view = read_view(message)
                if view.rewound:  # it had shown a move that was never acknowledged, and is lost
                    client.counts["rewound"] += 1
                    events, seen = [], 0
                    break
                events += view.events
                if (seen := view.version) >= last:
                    return events


class Inbox:
    """One session's webhooks, as kept by a receiver that remembers ids."""

    def __init__(self) -> None:
        self.attempts: list[tuple[str, list[Event]]] = []
        self.ended = asyncio.Event()

    def add(self, id: str, events: list[Event]) -> None:
        self.attempts.append((id, events))
        if any(event.type == "finished" for event in events):
            self.ended.set()

    def events(self) -> list[Event]:
        firsts: dict[str, list[Event]] = {}
        for id, events in self.attempts:
            if firsts.setdefault(id, events) != events:
                raise BrokenPromise(f"its webhook {id} came again with other events")
        return [event for events in firsts.values() for event in events]


class Receiver:
    """Keeps a session's webhooks only until they have been checked, so that memory is bounded."""

    def __init__(self, counts: Counter[str]) -> None:
        self.inboxes: defaultdict[str, Inbox] = defaultdict(Inbox)
        self._checked: dict[str, set[int]] = {}  # the hashes of each session's ids
        self._counts = counts
        self.strays: list[str] = []  # sessions that got a new message after their last

    async def receive(self, request: web.BaseRequest) -> web.Response:
        data, id = _read_message(await request.content.read()).data, request.headers["webhook-id"]
        if (known := self._checked.get(data.session.id)) is None:
            self.inboxes[data.session.id].add(id, data.events)
        elif hash(id) not in known:
            self.strays.append(data.session.id)
        return web.Response(status=204)

    async def events(self, session: str) -> list[Event]:
        """All that a session's webhooks told, once they have told its end."""
        await self.inboxes[session].ended.wait()
        inbox = self.inboxes.pop(session)
        self._checked[session] = ids = {hash(id) for id, _ in inbox.attempts}
        self._counts.update(webhooks=len(ids), redelivered=len(inbox.attempts) - len(ids))
        return inbox.events()
