import pytest
from redis import Redis as Client

from harness.processes import Redis
from startable_service.store import open_store


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(scope="session")
def spare_redis(tmp_path_factory):
    """A Redis that no server uses."""
    with Redis(tmp_path_factory.mktemp("spare-redis")) as process:
        yield process


@pytest.fixture
def empty_redis(spare_redis):
    with Client(port=spare_redis.port) as client:
        client.flushall()
    return spare_redis


@pytest.fixture(params=["redis", "embedded"])
async def store(request, tmp_path):
    url = request.getfixturevalue("empty_redis").url if request.param == "redis" else None
    store = open_store(url, tmp_path)
    yield store
    await store.close()
