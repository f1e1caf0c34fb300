"""An app's honest slip is refused, or else gives what it meant."""

from uuid import uuid4

import pytest

from tests.support.apps import AppTable, players
from tests.support.client import ok, refused


@pytest.mark.parametrize(
    ("name", "nearest"),
    [("playerId", "player"), ("Player", "player"), ("player[]", "player"), ("lang", "language")],
)
def test_an_unknown_parameter_never_makes_a_player_the_host(apps, name, nearest):
    table, query = AppTable(apps, "quiz-key", players("aya", "ben", "cho")), {name: "ben"}
    for response in (
        table.post("/seats/0/vacate", table.key, **query),
        apps.request("DELETE", table.path, table.key, **query),
        table.get(table.key, **query),
        apps.get(f"{table.path}/stream", table.key, **query),
        apps.get(f"{table.path}/record", table.key, **query),
        apps.post_setup({"game": "stella", "seats": [{}] * 3}, table.key, **query),
    ):
        assert f"nearest is `{nearest}`" in refused(response, 400, "invalid_request")
    assert table.seen_by()["version"] == 1


def test_another_routes_parameter_and_a_cache_breaker_are_let_through(apps):
    table = AppTable(apps, "quiz-key", players("aya", "ben", "cho"))
    assert table.seen_by("ben", limit=5, _=123)["you"] == 1
    ok(apps.get("/v1/games", utm_source="chat"))


def test_a_token_that_is_sent_as_a_name_is_not_repeated(apps):
    table = AppTable(apps, "quiz-key", players("aya", "ben", "cho"))
    assert table.host not in refused(table.get(**{table.host: ""}), 400, "invalid_request")


def test_the_order_of_metadata_does_not_make_another_request(apps):
    def create(**metadata):
        setup = {"game": "stella", "seats": [{}] * 3, "app": {"metadata": metadata}}
        return apps.post_setup(setup, "quiz-key", key=key)

    key = str(uuid4())
    assert ok(create(b="2", a="1"), 201) == ok(create(a="1", b="2"), 201)
    refused(create(a="2", b="1"), 422, "idempotency_mismatch")
