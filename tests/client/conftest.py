import pytest

from harness.processes import Redis, Server
from tests.browser.conftest import browser  # noqa: F401
from tests.client.runtimes import Node, Tab
from tests.client.surroundings import BufferingProxy, StaticSite
from tests.support.client import Api


@pytest.fixture(scope="session")
def store(tmp_path_factory):
    durable = ("--appendonly", "yes", "--appendfsync", "always")
    with Redis(tmp_path_factory.mktemp("store"), *durable) as redis:
        yield redis


@pytest.fixture(scope="session")
def server(tmp_path_factory, store):
    """A server that tests may restart."""
    settings = {"redis_url": store.url, "creates_per_minute": 0}
    with Server(tmp_path_factory.mktemp("server"), **settings) as server:
        yield server


@pytest.fixture
def referee(server):
    return Api(server.url)


@pytest.fixture(scope="session")
def proxy(tmp_path_factory, server):
    with BufferingProxy(tmp_path_factory.mktemp("proxy"), server.port) as proxy:
        yield proxy


@pytest.fixture
def site(tmp_path):
    """Another origin, which serves the test's `tmp_path`."""
    with StaticSite(tmp_path) as site:
        yield site


@pytest.fixture
def context(browser):  # noqa: F811
    """A browser's profile. An uncaught error in any of its pages fails the test."""
    errors = []
    with browser.new_context() as context:
        context.on("weberror", lambda raised: errors.append(raised.error))
        yield context
    assert errors == []


@pytest.fixture
def node(server):
    with Node(server.url) as node:
        yield node


@pytest.fixture
def new_tab(context, site, server):
    return lambda: Tab(context.new_page(), site.url, server.url)


@pytest.fixture(params=["node", "browser"])
def js(request):
    """Runs a test in Node, and again in a page on another origin."""
    if request.param == "node":
        return request.getfixturevalue("node")
    return request.getfixturevalue("new_tab")()
