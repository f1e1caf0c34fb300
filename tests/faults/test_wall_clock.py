"""A server whose own clock is wrong goes by Redis's."""

import time
from datetime import datetime

import pytest

from harness.processes import wait_until
from tests.support.client import DRAW, Api, Table, ok, people, types
from tests.support.crowd import PatientApi
from tests.support.patched import with_movable_clock
from tests.support.server_log import logged

HOUR, DAY = 3600, 86400
# The other tests need the correction turned off, to move time on.
WITH_CORRECTION = "import importlib; importlib.reload(now)"


def seconds_until(moment):
    return datetime.fromisoformat(moment).timestamp() - time.time()


def test_a_clock_that_is_slow_or_fast_loses_no_session_and_times_nobody_out(
    own_redis, owned, tmp_path
):
    slow_from_the_start = f"{WITH_CORRECTION}; ahead.write_text('{-8 * DAY}')"
    server = owned(
        with_movable_clock(tmp_path, "--redis-url", own_redis.url, code=slow_from_the_start)
    )
    api = PatientApi(server.url)
    setup = {"game": "startups", "seats": people(3), "move_seconds": 600}
    table = Table(api, ok(api.post_setup(setup, key="k" * 16), 201))
    assert seconds_until(table.view()["deadline"]) == pytest.approx(600, abs=30)

    server.skip(8 * DAY + HOUR)
    wait_until(lambda: len(logged(server, "clock_corrected")) == 2)
    moved = ok(table.act(0, DRAW, key="k", seen=1))
    assert types(moved["events"]) == ["drew"]
    assert seconds_until(moved["deadline"]) == pytest.approx(600, abs=30)
    corrections = [line["seconds"] for line in logged(server, "clock_corrected")]
    assert corrections == pytest.approx([8 * DAY, -8 * DAY - HOUR], abs=5)

    clocked = Api(server.url).create(move_seconds=1)
    assert types(clocked.view(seen=1, wait=10)["events"])[0] == "timed_out"
    assert table.view()["version"] == 2
