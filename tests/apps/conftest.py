import json

import pytest

from harness.processes import Server
from tests.support.client import Api

APPS = {"quiz": {"keys": ["quiz-key", "quiz-next"]}, "other": {"keys": ["other-key"]}}


@pytest.fixture(scope="session", params=["redis", "embedded"])
def app_server(request, tmp_path_factory):
    store = {"redis_url": request.getfixturevalue("redis").url} if request.param == "redis" else {}
    settings = {"apps": json.dumps(APPS), "api_keys": "plain-key", **store}
    with Server(tmp_path_factory.mktemp("apps"), **settings) as server:
        yield server


@pytest.fixture(scope="session")
def apps(app_server):
    """A client of a server that has two apps, with no webhooks."""
    return Api(app_server.url)
