import json
from contextlib import ExitStack

import pytest

from harness.processes import Redis
from tests.support.client import Api, Table, ok, people
from tests.support.patched import with_movable_clock

APPS = {"site": {"keys": ["site-key", "site-next"]}, "other": {"keys": ["other-key"]}}


@pytest.fixture(scope="session", params=["redis", "embedded"])
def server(request, tmp_path_factory):
    """A server on each store in turn, with two apps and a clock that tests can put forward."""
    folder, flags = tmp_path_factory.mktemp("tables"), ["--apps", json.dumps(APPS)]
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder / "redis")) if request.param == "redis" else None
        flags += ["--redis-url", redis.url] if redis else []
        server = stack.enter_context(with_movable_clock(folder, *flags))
        server.redis = redis
        yield server


@pytest.fixture(scope="session")
def api(server):
    return Api(server.url)


@pytest.fixture
def create(api):
    def create(game="startups", seats=None, **setup):
        body = {"game": game, "seats": seats or people(3), **setup}
        return Table(api, ok(api.post_setup(body, "site-key"), 201))

    return create
