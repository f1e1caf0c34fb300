"""Each route runs inside its litestar handler, so whatever is added to the app applies to it."""

import re

import pytest
from litestar import Litestar
from litestar.testing import RequestFactory

from startable_service.api.http.call import Call
from startable_service.api.http.parameters import Parameter
from startable_service.api.routes import ROUTES
from startable_service.decoding import BadInput
from startable_service.sessions.model.permissions import PUBLIC
from tests.support.client import Api, ok, refused
from tests.support.patched import patched

ADDITIONS = """
from functools import partial
from litestar import Response
from litestar.exceptions import PermissionDeniedException
from startable_service.api import app

def guard(connection, handler):
    if "x-refuse" in connection.headers:
        raise PermissionDeniedException

async def before_request(request):
    return Response("hook", status_code=202) if "x-hook" in request.headers else None

def middleware(app):
    async def run(scope, receive, send):
        if (b"x-middleware", b"1") not in scope["headers"]:
            return await app(scope, receive, send)
        await send({"type": "http.response.start", "status": 203, "headers": []})
        await send({"type": "http.response.body"})
    return run

app.Litestar = partial(
    app.Litestar, guards=[guard], before_request=before_request, middleware=[middleware]
)
"""


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    with patched(tmp_path_factory.mktemp("guarded"), ADDITIONS) as server:
        yield Api(server.url)


@pytest.mark.parametrize(
    ("header", "status"), [("X-Refuse", 403), ("X-Hook", 202), ("X-Middleware", 203)]
)
def test_a_guard_a_hook_and_a_middleware_on_the_app_each_run_on_every_route(api, header, status):
    statuses = {}
    for route in Litestar(ROUTES, openapi_config=None, logging_config=None).routes:
        path = re.sub(r"\{.*?\}", "0", route.path)
        for method in route.methods:
            statuses[method, path] = api.request(method, path, headers={header: "1"}).status_code
    assert ("POST", "/v1/sessions/0/actions") in statuses
    assert statuses == dict.fromkeys(statuses, status)


def test_a_guards_refusal_is_a_problem_and_changes_nothing(api):
    table = api.create()
    refused(table.act(0, {"type": "draw"}, headers={"X-Refuse": "1"}), 403, "forbidden")
    assert ok(table.act(0, {"type": "draw"}))["version"] == 2


@pytest.mark.parametrize("place", ["header", "query"])
def test_a_required_parameter_must_be_given(place):
    needed = Parameter("count", place, int, "", required=True)
    requests = RequestFactory()
    requests.app.state["referee"] = None
    given = Call(requests.get(headers={"count": "3"}, query_params={"count": "3"}), PUBLIC)
    given.read((needed,))
    assert given[needed] == 3
    with pytest.raises(BadInput, match="`count` must be a whole number"):
        Call(requests.get(), PUBLIC).read((needed,))
