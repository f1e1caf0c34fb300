from hashlib import sha256

import pytest

from startable_engine import GAMES
from tests.support.client import BOT, people, types
from tests.support.playouts import TABLES


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_client_with_no_rules_finishes_across_two_replicas(api, game, players):
    table = api.create(game, people(players))
    view = table.play()

    assert view["status"] == "finished"
    assert len(view["outcome"]["scores"]) == players
    assert sha256(view["deal"]["seed"].encode()).hexdigest() == table.created["deal"]["commitment"]
    events = table.view(seen=0)["events"]
    assert types(events[:2]) == ["started", "round_started"]
    assert events[-1]["outcome"] == view["outcome"]
    assert sorted({event["version"] for event in events}) == list(range(1, view["version"] + 1))


@pytest.mark.parametrize("game", GAMES)
def test_one_person_finishes_against_bots(either, game):
    table = either.create(game, [*people(1), BOT, {"bot": "random"}])
    assert table.seats[1:] == [None, None]
    assert table.play()["status"] == "finished"


def test_a_match_has_four_rounds_and_is_scored_in_points(api):
    view = api.create("startups", [*people(1), BOT, BOT, BOT], options={"rounds": 4}).play()
    points = [result["points"] for result in view["state"]["results"]]
    assert [sorted(row) for row in points] == [[-1, 0, 1, 2]] * 4
    assert view["outcome"]["scores"] == [sum(column) for column in zip(*points, strict=True)]


@pytest.mark.parametrize("game", GAMES)
def test_a_table_of_bots_is_over_when_it_is_created_and_repeats_for_a_seed(api, game):
    first, second = (api.create(game, [BOT] * 4, seed="again").created for _ in range(2))
    assert first["status"] == "finished"
    assert first["events"] == second["events"]
