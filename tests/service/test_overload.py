"""Load shedding. `bench/overload.py` measures it."""

import asyncio
import resource
import signal
from collections import Counter
from contextlib import ExitStack, contextmanager

import pytest

from startable_service.api import gate
from tests.support.client import Api, ok, refused
from tests.support.metrics import metric
from tests.support.wire import Wire, head, sized


def verdicts(monkeypatch, arrivals, seconds_a_turn):
    """Let this many requests arrive in each turn. Give the waits of the served and of the shed."""
    clock, waits = [0.0], {True: [], False: []}
    monkeypatch.setattr(gate, "monotonic", lambda: clock[0])

    async def request(door):
        came = clock[0]
        served = door.enter() or await door.wait()
        waits[served].append(clock[0] - came)

    async def run():
        door, tasks = gate.Gate(), []
        for count in arrivals:
            tasks += [asyncio.create_task(request(door)) for _ in range(count)]
            await asyncio.sleep(0)
            clock[0] += seconds_a_turn
        assert all(task.done() for task in tasks)

    asyncio.run(run())
    return waits[True], waits[False]


@pytest.mark.parametrize(("burst", "seconds_a_turn"), [(64, 10), (500, 1), (1500, 0.005)])
def test_a_burst_is_served_even_on_a_slow_machine(monkeypatch, burst, seconds_a_turn):
    served, _ = verdicts(monkeypatch, [burst, *[0] * 100], seconds_a_turn)
    assert len(served) == burst


@pytest.mark.parametrize("times_capacity", [2, 4, 10])
def test_under_lasting_overload_all_hear_soon_and_none_is_idle(monkeypatch, times_capacity):
    served, shed = verdicts(monkeypatch, [16 * times_capacity] * 300 + [0] * 20, 0.01)
    assert len(served) >= 16 * 300
    assert max(served + shed) < 0.6
    assert max(served[-2000:] + shed[-2000:]) < 0.15


def test_after_an_overload_a_burst_is_served_again(monkeypatch):
    overload = [64] * 100 + [0] * 150
    _, before = verdicts(monkeypatch, overload, 0.01)
    _, after = verdicts(monkeypatch, [*overload, 500, *[0] * 50], 0.01)
    assert len(after) == len(before) > 0


@contextmanager
def all_at_once(server, requests):
    """Each on a new connection, and all waiting in the kernel before the server sees the first."""
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 8192), hard))
    with ExitStack() as stack:
        server.signal(signal.SIGSTOP)
        wires = [stack.enter_context(Wire(server, request)) for request in requests]
        server.signal(signal.SIGCONT)
        yield [wire.answer() for wire in wires]


def test_a_replica_takes_a_burst_and_sheds_a_flood_but_no_probe_or_preflight(serve):
    server = serve(creates_per_minute=0)
    table = Api(server.url).create()
    with all_at_once(server, [head(f"GET {table.path}/stream")] * 400) as answers:
        assert {answer.status_code for answer in answers} == {200}

    setup = b'{"game": "stella", "seats": [{"name": "Aya"}, %b, %b]}'
    create = sized("POST /v1/sessions", setup % ((b'{"bot": "standard"}',) * 2))
    preflight = ("Origin: https://example.com", "Access-Control-Request-Method: HEAD")
    urgent = [head("GET /healthz"), head("GET /readyz"), head("OPTIONS /v1/games", *preflight)]
    with all_at_once(server, [create] * 3000 + urgent) as answers:
        assert [answer.status_code for answer in answers[-3:]] == [200, 200, 204]
    counts = Counter(answer.status_code for answer in answers[:-3])
    assert counts.keys() == {201, 503}
    shed = answers[-4]
    assert "Nothing was changed" in refused(shed, 503, "overloaded")
    assert shed.headers["retry-after"] == "1"
    assert shed.headers["access-control-allow-origin"] == "*"
    assert "Retry-After" in shed.headers["access-control-expose-headers"]

    assert metric(server, "startable_sessions_created_total") == 1 + counts[201]
    assert metric(server, "startable_requests_total", status="503") == counts[503]
    ok(table.get())
