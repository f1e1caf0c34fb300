import json
from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace

import pytest

from harness.processes import Redis, Server
from harness.receiver import Receiver, new_secret
from tests.support.client import Api, at_once
from tests.support.hooks import App


@pytest.fixture(scope="session")
def hosts(tmp_path_factory):
    """Two apps, served by two replicas on Redis and by a server on the embedded store."""
    folder = tmp_path_factory.mktemp("webhooks")
    with ExitStack() as stack:
        quiz, other, proxy = (stack.enter_context(Receiver()) for _ in range(3))
        apps = {"quiz": quiz.app("quiz-key"), "other": other.app("other-key")}
        apps["quiz"]["webhook"]["url"] += "/in?sig=a%2Fb"
        apps["quiz"]["webhook"]["secrets"].insert(0, next_secret := new_secret())
        settings = {"apps": json.dumps(apps)}
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("http_proxy", proxy.url)
            patch.setenv("no_proxy", "")
            redis = stack.enter_context(Redis(folder))
            stores = [{"redis_url": redis.url}] * 2 + [{}]
            servers = at_once(partial(Server, folder, **settings, **store) for store in stores)
            *replicas, embedded = map(stack.enter_context, servers)
        yield SimpleNamespace(
            replicas=replicas, embedded=embedded, quiz=quiz, other=other, next_secret=next_secret
        )
        assert proxy.attempts == []


def app_on(name, hosts, servers):
    receiver = getattr(hosts, name)
    receiver.attempts.clear()
    return App(name, Api(*(server.url for server in servers)), receiver)


@pytest.fixture
def app(hosts):
    return app_on("quiz", hosts, hosts.replicas)


@pytest.fixture
def other_app(hosts):
    return app_on("other", hosts, hosts.replicas)


@pytest.fixture
def app_on_each_store(hosts):
    """For tests that mostly wait, and so run on both at once."""
    return app_on("quiz", hosts, [hosts.embedded]), app_on("other", hosts, hosts.replicas)


@pytest.fixture(params=["redis", "embedded"])
def either_app(request, hosts):
    return app_on("quiz", hosts, hosts.replicas if request.param == "redis" else [hosts.embedded])
