"""Load shedding."""

import asyncio
from collections import Counter, deque
from contextlib import ExitStack, contextmanager

import pytest

from startable_service.api.middleware import load_shedding
from startable_service.server.listener import allow_many_connections
from tests.support.client import Api, ok, refused
from tests.support.metrics import metric
from tests.support.wire import Wire, head, sized


def verdicts(monkeypatch, arrivals, cost):
    """Requests come at these times and take `cost` each. Give the waits of the served and shed."""
    now, waits = 0.0, {True: [], False: []}
    monkeypatch.setattr(load_shedding, "monotonic", lambda: now)

    async def request(door, came):
        nonlocal now
        served = door.try_admit() or await door.wait()
        waits[served].append(now - came)
        now += cost * served

    async def run():
        nonlocal now
        door, coming = load_shedding.AdmissionQueue(), deque(arrivals)
        async with asyncio.TaskGroup() as requests:
            while coming:
                while coming and coming[0] <= now:
                    requests.create_task(request(door, coming.popleft()))
                await asyncio.sleep(0)
                now += cost / 10

    asyncio.run(run())
    return waits[True], waits[False]


def steadily(rate, seconds):
    return [number / rate for number in range(rate * seconds)]


@pytest.mark.parametrize(("burst", "cost"), [(64, 1), (500, 0.1), (1500, 0.0003)])
def test_a_burst_is_served_even_on_a_slow_machine(monkeypatch, burst, cost):
    served, _ = verdicts(monkeypatch, [0] * burst, cost)
    assert len(served) == burst


@pytest.mark.parametrize("times_capacity", [2, 4, 10])
def test_under_lasting_overload_all_hear_soon_and_the_work_goes_on(monkeypatch, times_capacity):
    served, shed = verdicts(monkeypatch, steadily(1000 * times_capacity, 3), 0.001)
    assert len(served) > 2800
    assert max(served + shed) < 0.6
    assert max(served[-1000:] + shed[-1000:]) < 0.15


def test_after_an_overload_a_burst_is_served_again(monkeypatch):
    overload = steadily(4000, 2)
    _, before = verdicts(monkeypatch, [*overload, 4], 0.001)
    _, after = verdicts(monkeypatch, [*overload, *[4] * 500], 0.001)
    assert len(after) == len(before) > 0


@contextmanager
def all_at_once(server, requests):
    """Each on a new connection, and all waiting in the kernel before the server sees the first."""
    allow_many_connections()
    with ExitStack() as stack:
        with server.frozen():
            wires = [stack.enter_context(Wire(server, request)) for request in requests]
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
