"""Where chance comes from, and what a repeat is told of it."""

from hashlib import sha256

import pytest

from startable_engine import GAMES
from tests.support.client import BOT, ok, people


def test_every_session_and_rematch_has_a_seed_of_its_own(api):
    tables = [api.create(seats=[BOT] * 3) for _ in range(3)]
    tables.append(api.create(seats=[BOT] * 3, seed="mine"))
    rematches = [ok(table.post("/rematch", table.host)) for table in tables]
    deals = [view["deal"] for view in [table.created for table in tables[:3]] + rematches]
    assert len({"mine", *(deal["seed"] for deal in deals)}) == 8
    for deal in deals:
        assert len(deal["seed"]) == 64
        assert deal["commitment"] == sha256(deal["seed"].encode()).hexdigest()


def test_bots_take_their_chance_from_the_seed(api):
    def first_selection(seed):  # a random bot's does not depend on the deal
        record = api.create("stella", [{"bot": "random"}] * 3, seed=seed).record()
        return tuple(record["moves"][0]["action"]["positions"])

    assert first_selection("a") == first_selection("a")
    assert len({first_selection(seed) for seed in "abcde"}) == 5


@pytest.mark.parametrize("game", GAMES)
def test_a_repeated_move_is_told_again_of_itself_and_all_the_bots_replies(either, game):
    table = either.create(game, [*people(1), BOT, BOT], first_seat=1, seed="s")
    if game == "startups":
        table.play(1)
    view = table.view(0)
    action = {"type": "select", "positions": [0]} if view["pick"] else view["legal_actions"][0]
    first = ok(table.act(0, action, key="k"))
    assert first["version"] > view["version"] + 1
    assert ok(table.act(0, action, key="k")) == first


def test_a_word_list_is_tidied_unless_a_seed_fixes_the_deal(api):
    words = ["Moon", " Sea", "Moon", " ", "Fire", "Ice"]

    def played(**setup):
        return api.create("stella", [BOT] * 3, **setup)

    def listed(table):
        return table.record()["setup"]["options"]["words"]

    tidied, seeded = played(options={"words": words}), played(options={"words": words}, seed="s")
    assert listed(tidied) == ["Moon", "Sea", "Fire", "Ice"]
    assert sorted(r["word"] for r in tidied.created["state"]["results"]) == sorted(listed(tidied))
    assert listed(seeded) == words
    assert listed(played(options={"words": words[:4]})) == words[:4]
    for table in (tidied, seeded):
        rematch = table.through(api, ok(table.post("/rematch", table.host))["id"])
        assert listed(rematch) == listed(tidied)
