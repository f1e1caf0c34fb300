import pytest

from tests.support.client import BOT, refused

PATHS = [
    *("/healthz", "/readyz", "/v1/games", "/v1/games/stella", "/v1/games/stella/decks/base-1"),
    *("/v1/games/stella/cards/sky-whale", "/v1/games/stella/grid.jpg?cards=sky-whale"),
    *("{}", "{}/record", "{}/history", "{}?seen={version}&wait=30", "/v1/sessions/none"),
]


@pytest.mark.parametrize("path", PATHS)
def test_head_is_get_with_no_body_and_no_wait(api, path):
    table = api.create(seats=[BOT] * 3)
    path = path.format(table.path, version=table.created["version"])
    head, got = api.request("HEAD", path), api.get(path.replace("&wait=30", ""))
    assert (head.status_code, head.content) == (got.status_code, b"")
    assert head.headers["content-length"] == str(len(got.content))
    assert head.headers["content-type"] == got.headers["content-type"]
    assert head.elapsed.total_seconds() < 30


def test_each_path_names_all_its_methods(api):
    path = api.create().path
    assert api.request("OPTIONS", path).headers["allow"] == "DELETE, GET, HEAD, OPTIONS"
    assert api.request("OPTIONS", "/v1/sessions").headers["allow"] == "GET, HEAD, OPTIONS, POST"
    refused(api.request("PUT", path), 405, "method_not_allowed")
    assert api.request("HEAD", f"{path}/stream").status_code == 405
