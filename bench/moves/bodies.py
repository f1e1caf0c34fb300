"""The CPU that the costliest bodies of 1 MiB take to read or refuse."""

import json
from contextlib import suppress
from time import process_time

from bench.moves.rows import Row, Rows
from startable_service.decoding import BadInput, decode
from startable_service.sessions.commands.requests import AnySetup

_MIB = 2**20


def _filled(before: str, unit: str, after: str, times: int = _MIB) -> str:
    """With `game` last, which makes the parser pass over it all once more."""
    before, after = "{" + before, after + ',"game":"stella"}'
    return before + unit * min(times, (_MIB - len(before + after)) // len(unit.encode())) + after


def _fullest(first_seat: object) -> str:
    card = {"description": "d" * 200, "image_url": "http://" + "u" * 493, "tags": ["t" * 40] * 20}
    options = {"cards": [{"id": str(n), **card} for n in range(200)], "words": ["w" * 40] * 500}
    moves = [{"seat": 0, "action": {"position": 1, "type": "reveal"}}] * 2400
    setup = {"seats": [{}] * 3, "options": options, "moves": moves, "first_seat": first_seat}
    return json.dumps({**setup, "game": "stella"})


_TEXTS = {
    "the fullest legal setup": _fullest(0),
    "the same, with a null": _fullest(None),
    "integers": _filled('"seats":[', "1,", "1]"),
    "floats": _filled('"seats":[', "1e308,", "1]"),
    "as many floats as may be": _filled('"seats":[', "1e18,", "1]", 19_990),
    "as many hard floats": _filled(
        '"seats":[', "2.225073858507201136057409796709e-308,", "1]", 19_990
    ),
    "long floats": _filled('"seats":[', f"{'7' * 399}.{'7' * 399}e-700,", "1]"),
    "long integers": _filled("", f'"first_seat":{"7" * 399},', '"x":1'),
    "longer integers": _filled("", f'"first_seat":{"7" * 4300},', '"x":1'),
    "objects": _filled('"seats":[', "{},", "{}]"),
    "as many objects as may be": _filled('"seats":[', "{},", "{}]", 9_990),
    "as many words": _filled('"options":{"words":[', f'"{"w" * 40}",', '"w"]}', 19_990),
    "as many actions": _filled(
        '"moves":[', '{"seat":0,"action":{"positions":[1],"type":"select"}},', "1]", 3_300
    ),
    "as many keys": "{" + "".join(f'"{n:040}":"",' for n in range(19_990)) + '"game":"stella"}',
    "one key, repeated": _filled("", f'"seed":"{"s" * 128}",', '"x":1'),
    "nesting": _filled('"seats":[', "[" * 500 + "]" * 500 + ",", "1]", 39),
    "a long text": _filled('"seed":"', "綾", '"'),
    "a long key": _filled('"x` - at `$', ".seats[0]", '":1'),
    "escapes": _filled('"seed":"', '\\"', '"'),
    "backslashes": _filled('"seed":"', "\\\\", '"'),
    "quotes": '"' * _MIB,
    "spaces": _filled("", " ", '"x":1'),
}
BODIES = {name: text.encode() for name, text in _TEXTS.items()}
BODIES["UTF-16"] = _filled('"seed":"', "綾", '"', _MIB // 2 - 30).encode("utf-16")


def _milliseconds(body: bytes) -> float:
    began = process_time()
    with suppress(BadInput):
        decode(body, AnySetup)
    return (process_time() - began) * 1000


async def costliest_body() -> Rows:
    costs = {name: min(_milliseconds(body) for _ in range(5)) for name, body in BODIES.items()}
    worst = max(costs, key=costs.__getitem__)
    yield Row(
        f"Reading or refusing the costliest of {len(costs)} bodies", costs[worst], "ms", worst
    )
