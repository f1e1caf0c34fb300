import pytest

from startable_service.store import open_store


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture(params=["redis", "embedded"])
async def store(request, tmp_path):
    url = request.getfixturevalue("own_redis").url if request.param == "redis" else None
    store = open_store(url, tmp_path)
    yield store
    await store.close()
