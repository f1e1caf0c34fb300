"""How long the heaviest requests hold the event loop. The app is called in this process."""

import asyncio
from collections.abc import Callable
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import thread_time
from typing import Any

from msgspec import json

from bench.moves.longest import longest_setup
from bench.moves.rows import Row, Rows
from bench.moves.stacks import NO_DISK
from harness.processes import Redis
from startable_service.server.lifecycle import worker_app
from startable_service.settings import Settings

_BOT = {"bot": "standard"}
_LARGEST_CARD = {"description": "絵" * 200, "tags": ["絵" * 40] * 20}
_LARGEST_DECK = {"cards": [{"id": str(number), **_LARGEST_CARD} for number in range(200)]}
_SETUPS: dict[str, Callable[[], bytes]] = {
    "the longest game": longest_setup,
    "a match of seven bots": lambda: json.encode(
        {"game": "startups", "seats": [_BOT] * 7, "options": {"rounds": 4}}
    ),
    "a match of seven experts": lambda: json.encode(
        {"game": "startups", "seats": [{"bot": "expert"}] * 7, "options": {"rounds": 4}}
    ),
    "the largest deck": lambda: json.encode(
        {"game": "stella", "seats": [_BOT] * 6, "options": _LARGEST_DECK}
    ),
}


async def longest_turn() -> Rows:
    turns: dict[str, list[float]] = {}
    with TemporaryDirectory() as folder, Redis(Path(folder), *NO_DISK) as redis:
        app: Any = worker_app(
            Settings(redis_url=redis.url, redis_allow_loss=True, log_level="error")
        )
        orders, replies = asyncio.Queue[Any](), asyncio.Queue[Any]()
        life = asyncio.create_task(app({"type": "lifespan"}, orders.get, replies.put))
        await orders.put({"type": "lifespan.startup"})
        await replies.get()
        for name, setup in [*_SETUPS.items()] * 5:
            held, answer = await _request(app, "POST", "/v1/sessions", setup())
            turns.setdefault(f"creating {name}", []).append(held)
            view = json.decode(answer)["session"]
            last_page = f"/history?seen={max(view['version'] - 100, 0)}&language=ja"
            reads = {"events": "?seen=0&language=ja", "history": last_page, "record": "/record"}
            for what, suffix in reads.items():
                held, _ = await _request(app, "GET", f"/v1/sessions/{view['id']}{suffix}")
                turns.setdefault(f"the {what} of {name}", []).append(held)
        await orders.put({"type": "lifespan.shutdown"})
        await life
    worst, name = max((median(held), name) for name, held in turns.items())
    detail = f"{name}; {median(turns['the history of the longest game']):.0f} ms for a page of "
    yield Row("The longest hold of the event loop", worst, "ms", f"{detail}the longest game", 20)


async def _request(app: Any, method: str, target: str, body: bytes = b"") -> tuple[float, bytes]:
    """The most milliseconds of CPU in one turn of the loop, and the answer."""
    path, _, query = target.partition("?")
    scope = {"type": "http", "method": method, "path": path, "query_string": query.encode()}
    arriving, sent = asyncio.Queue[Any](), asyncio.Queue[Any]()
    arriving.put_nowait({"type": "http.request", "body": body, "more_body": False})
    task = asyncio.create_task(app(scope | {"headers": [], "client": None}, arriving.get, sent.put))
    longest = 0.0
    while not task.done():
        began = thread_time()
        await asyncio.sleep(0)
        longest = max(longest, thread_time() - began)
    status, answer = sent.get_nowait()["status"], sent.get_nowait()["body"]
    if status >= 300:
        raise RuntimeError(answer.decode())
    return longest * 1e3, answer
