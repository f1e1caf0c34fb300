"""Each game has bots of its own."""

import pytest

from tests.support.client import BOT, ok, people, refused

EXPERT = {"bot": "expert"}


def test_startups_takes_the_expert_wherever_a_bot_is_named(create, api):
    assert ok(api.get("/v1/games/startups"))["bots"] == ["random", "standard", "expert"]
    table = create(seats=[*people(1), EXPERT, {}])
    ok(table.post("/start", table.host, EXPERT))
    last = ok(table.set_bot(0, "expert", language="ja"))
    assert (last["status"], "上級" in last["events"][0]["text"]) == ("finished", True)
    assert [seat["bot"] for seat in table.record()["setup"]["seats"]] == [None, "expert", "expert"]


@pytest.mark.parametrize("bot", ["expert", "nobody"])
def test_stella_refuses_a_bot_that_it_lacks_and_names_those_that_it_has(create, api, bot):
    table = create("stella", [*people(1), BOT, {}])
    for response in (
        api.post_setup({"game": "stella", "seats": [BOT, BOT, {"bot": bot}]}, "site-key"),
        table.post("/start", table.host, {"bot": bot}),
        table.set_bot(0, bot),
    ):
        detail = refused(response, 400, "invalid_request")
        assert detail.endswith('bot` must be "random" or "standard".')
    assert table.view()["version"] == 1
