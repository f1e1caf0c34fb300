from contextlib import ExitStack

import pytest

from harness.processes import Redis, Server

pytest.register_assert_rewrite("tests.support")

from tests.support.client import Api  # noqa: E402


@pytest.fixture(scope="session")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as process:
        yield process


@pytest.fixture(scope="session")
def replicas(redis, tmp_path_factory):
    """Two server processes on one real Redis."""
    folder = tmp_path_factory.mktemp("replicas")
    settings = {"redis_url": redis.url, "creates_per_minute": 0}
    with Server(folder, **settings) as first, Server(folder, **settings) as second:
        yield first, second


@pytest.fixture(scope="session")
def embedded(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("embedded"), creates_per_minute=0) as server:
        yield server


@pytest.fixture(scope="session")
def api(replicas):
    """A client that alternates between the two replicas."""
    return Api(*(replica.url for replica in replicas))


@pytest.fixture(scope="session", params=["redis", "embedded"])
def either(request):
    """A client for each store in turn."""
    if request.param == "redis":
        return request.getfixturevalue("api")
    return Api(request.getfixturevalue("embedded").url)


@pytest.fixture
def owned():
    """Call this with a process, to have it killed when the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def serve(owned, tmp_path):
    """Call this with settings, to start a server for one test."""
    return lambda **settings: owned(Server(tmp_path, **settings))


@pytest.fixture
def own_redis(owned, tmp_path):
    """A Redis that the test may break."""
    return owned(Redis(tmp_path / "redis"))
