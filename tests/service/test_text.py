import random
import re
from string import Formatter

import pytest

from startable_engine import GAMES
from startable_engine.hosting import LANGUAGES
from startable_service.api.http.problems import CODES, GAME_CODES
from startable_service.sessions.words import PHRASES
from startable_service.sessions.words.labels import labels
from tests.support.client import BOT, ok, people, refused

FAMILY = "👨\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WIDE_AYA = "\uff21\uff39\uff21"


def is_japanese(text):
    return bool(re.search("[ぁ-ん]", text)) and not re.search("[A-Za-z]", text)


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Aya", "Aya ", "Aya\u200b"], ["Aya", "Aya (2)", "Aya (3)"]),
        (
            ["aya", WIDE_AYA, "Straße", "STRASSE"],
            ["aya", f"{WIDE_AYA} (2)", "Straße", "STRASSE (2)"],
        ),
        (["Aya", "Aya", "Aya (2)"], ["Aya", "Aya (3)", "Aya (2)"]),
        ([" ", "Player 1", "\u3164\u2800", None], ["Player 1", "Player 1 (2)", "Player 3", ""]),
        (["Aya\u202e", "\u2067B\u00aden\u2069", "\u3000綾\u3000"], ["Aya", "Ben", "綾"]),
        (["A\u200dya\ufe0f\u200d", "B\u2028en", "\u0301Cho\U000e0041"], ["Aya", "B en", "Cho"]),
        (["❤", "❤\ufe0f", "\u200d", "\ufe0f"], ["❤", "❤\ufe0f (2)", "Player 3", "Player 4"]),
    ],
)
def test_labels_are_visible_and_distinct(names, expected):
    assert list(labels(tuple(names), "en")) == expected


@pytest.mark.parametrize(
    "name",
    [
        *(FAMILY, SCOTLAND, "🏳\ufe0f\u200d🌈", "👩🏽\u200d🚀", "1\ufe0f\u20e3", "葛\U000e0100城"),
        *("می\u200cرود", "ශ්\u200dරී", "山田\u3000太郎", "Zoe\u0308"),
    ],
)
def test_a_label_keeps_what_shapes_a_sequence(name):
    assert labels((name,), "en") == (name,)


def test_views_and_sentences_use_labels_and_names_stay_as_sent(api):
    names = ["Aya\u202e", "Bot 4", " "]
    table = api.create(seats=[*({"name": name} for name in names), BOT])
    view = table.view(seen=0, language="ja")
    assert [seat["name"] for seat in view["seats"]] == [*names, "Bot 4"]
    assert [seat["label"] for seat in view["seats"]] == ["Aya", "Bot 4", "プレイヤー3", "Bot 4 (2)"]
    assert "\u202e" not in str([view["text"], view["events"]]).encode().decode("unicode_escape")
    english = table.view(seen=0)
    assert english["text"] is None
    started = "The game starts with Aya, Bot 4, Player 3 and Bot 4 (2)."
    assert english["events"][0]["text"] == started


def test_a_lobbys_events_keep_their_labels_after_the_seats_close_up(api):
    table = api.create(seats=[{}] * 5)
    for name in ("Gone", "Aya", "Aya", " "):
        ok(table.join(name), 201)
    ok(table.post("/seats/0/vacate", table.host), 204)
    before = table.view(seen=0, language="en")
    assert before["text"] == {
        "table": "Startups: 3 of 5 seats are taken.\n"
        "1. (open)\n2. Aya\n3. Aya (2)\n4. Player 4\n5. (open)",
        "private": None,
        "prompt": "Waiting for 2 more players.",
        "labels": [],
    }
    ok(table.post("/start", table.host))
    after = table.view(seen=0)["events"]
    assert after[:5] == before["events"]
    assert after[5]["text"] == "The game starts with Aya, Aya (2) and Player 3."


def test_every_phrase_and_refusal_is_in_every_language():
    def blanks(phrases):
        parse = Formatter().parse
        return {key: {f for _, f, _, _ in parse(text) if f} for key, text in phrases.items()}

    assert set(PHRASES) == set(LANGUAGES)
    assert all(blanks(phrases) == blanks(PHRASES["en"]) for phrases in PHRASES.values())
    assert [key for key, text in PHRASES["ja"].items() if text == PHRASES["en"][key]] == []
    for_players = {code for code, (status, _) in CODES.items() if status in (403, 409)}
    assert for_players - set(PHRASES["en"]) == {"wrong_phase", *GAME_CODES}


def test_players_refusals_are_in_their_language_and_the_rest_are_not(api):
    seats = [{"name": name} for name in ("綾", "健", "蝶")]
    lobby, table = api.create(seats=[seats[0], {}, {}]), api.create(seats=seats)
    ja, draw = {"language": "ja"}, {"type": "draw"}
    for response, status, code in [
        (lobby.act(0, draw, **ja), 409, "not_started"),
        (lobby.post("/start", lobby.host, **ja), 409, "too_few_players"),
        (lobby.post("/start", lobby.seats[0], **ja), 403, "forbidden"),
        (table.post("/seats/0/vacate", table.seats[1], **ja), 403, "forbidden"),
        (table.act(1, draw, **ja), 409, "not_your_turn"),
        (table.act(0, draw, seen=9, **ja), 409, "stale_view"),
        (table.act(0, {"type": "reveal", "position": 1}, **ja), 409, "wrong_phase"),
        (table.act(0, {"type": "take", "index": 3}, **ja), 409, "no_such_card"),
        (table.join("遅", **ja), 409, "session_full"),
        (api.get(f"{table.path}/record", **ja), 409, "not_finished"),
    ]:
        assert is_japanese(refused(response, status, code))
    assert "綾を待っています" in table.act(1, draw, **ja).json()["detail"]
    assert "`type`" in refused(table.act(0, {}, **ja), 400, "invalid_request")
    assert '"en" or "ja"' in refused(table.get(language="fr"), 400, "invalid_request")
    assert table.view() == ok(table.get(headers={"Accept-Language": "ja"}))


@pytest.mark.parametrize("game", GAMES)
def test_a_client_with_no_words_of_its_own_plays_in_japanese_and_replays(either, game):
    bots = [{"name": name, **BOT} for name in ("健", "蝶")]
    options = {"language": "ja"} if game == "stella" else None
    table = either.create(game, [{"name": "綾"}, *bots], options=options)
    rng, said = random.Random(1), []
    with table.stream(table.seats[0], language="ja") as stream:
        view = stream.next()
    while view["waiting_on"]:
        text, pick = view["text"], view["pick"]
        choices = pick["options"] if pick else view["legal_actions"]
        assert len(set(text["labels"])) == len(choices)
        assert text["table"] == table.view(language="ja")["text"]["table"]
        said += [text["table"], text["private"], text["prompt"]]
        choice = choices[text["labels"].index(rng.choice(text["labels"]))]
        action = {"type": pick["type"], pick["field"]: [choice]} if pick else choice
        view = ok(table.act(0, action, language="ja"))
        said += [event["text"] for event in view["events"]]
    for past in ok(either.get(f"{table.path}/history", seat=1, language="ja"))["views"]:
        said += [past["text"]["table"], past["text"]["prompt"]]
    said += ok(either.get(f"/v1/games/{game}", language="ja"))["rules"]
    assert [text for text in said if not is_japanese(text)] == []
    assert table.view(language="ja")["text"]["private"] is None


@pytest.mark.parametrize(
    ("language", "warning"), [("en", "chose the deal"), ("ja", "配札を決めた")]
)
@pytest.mark.parametrize("seed", ["mine", None])
def test_players_are_told_if_the_creator_chose_the_deal(api, language, warning, seed):
    table = api.create(seats=[*people(2), {}], seed=seed)
    lobby = table.view(language=language)["text"]["table"]
    events = ok(table.join("Cho", language=language), 201)["session"]["events"]
    [started] = [event["text"] for event in events if event["type"] == "started"]
    assert (warning in lobby) == (warning in started) == bool(seed)
