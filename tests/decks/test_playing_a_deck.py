"""The operator's decks, through a real server."""

import json
import shutil
from io import BytesIO
from urllib.parse import quote

import pytest
from PIL import Image

from harness.processes import Server
from tests.decks.folders import PLAIN, make_deck, save
from tests.support.client import BOT, Api, ok, people, refused
from tests.support.shell import run

DECKS = "/v1/games/stella/decks"
ODD = "夏の写真 & 100%"
WORDS = ["Sea", "Home", "Rain", "Fun"]
SEATS = [*people(1), BOT, BOT]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("decks")
    make_deck(root, name="Our family", words=WORDS)
    make_deck(root, ODD, [f"{number}.png" for number in range(60)])
    make_deck(root, "changing")
    return root


@pytest.fixture(scope="module")
def hosting(root, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server"), decks=root, creates_per_minute=0) as server:
        yield Api(server.url)


def create(api, **options):
    return api.create("stella", SEATS, options=options)


def picture(api, url):
    response = api.get(url)
    assert (response.status_code, response.headers["content-type"]) == (200, "image/jpeg")
    return Image.open(BytesIO(response.content))


def test_the_list_starts_with_the_built_in_deck(hosting, api):
    built_in = {"id": "base-1", "name": "Built-in pictures", "size": 84}
    assert ok(api.get(DECKS)) == {"decks": [built_in]}
    assert ok(hosting.get(DECKS))["decks"] == [
        built_in,
        {"id": "changing", "name": "changing", "size": 30},
        {"id": "family", "name": "Our family", "size": 30},
        {"id": ODD, "name": ODD, "size": 60},
    ]


def test_a_game_has_the_decks_cards_and_their_pictures(hosting):
    deck = ok(hosting.get(f"{DECKS}/{quote(ODD)}", language="ja"))
    state = create(hosting, deck=ODD, language="ja").view()["state"]
    assert state["word"] in deck["words"]
    grid = picture(hosting, state["grid_image_url"])
    for position, card in enumerate(state["grid"]):
        assert card in deck["cards"]
        number = int(card["description"])
        colour = pytest.approx((number, 255 - number, 90), abs=3)
        assert picture(hosting, card["image_url"]).getpixel((9, 9)) == colour
        assert grid.getpixel((132 + position % 5 * 252, 192 + position // 5 * 372)) == colour


def test_your_own_words_or_cards_replace_that_part_of_the_deck(hosting):
    assert create(hosting, deck="family", words=[*"abcd"]).view()["state"]["word"] in "abcd"
    cards = [{"id": name, "description": name} for name in PLAIN]
    state = create(hosting, deck="family", cards=cards).view()["state"]
    assert state["word"] in WORDS
    assert (state["grid"][0]["id"] in PLAIN, state["grid_image_url"]) == (True, None)


def test_a_fresh_rematch_shows_the_other_half_of_the_deck(hosting):
    def shown(table):
        first = table.view()["state"]["grid"]
        return {card["id"] for card in (*first, *table.play()["state"]["grid"])}

    table = create(hosting, deck=ODD)
    before = shown(table)
    rematch = ok(table.post("/rematch", table.host, {"fresh": True}))
    assert rematch["state"]["grid_image_url"]
    assert len(before | shown(table.through(hosting, rematch["id"]))) == 60


def test_what_is_not_in_a_deck_is_refused(hosting):
    setup = {"game": "stella", "seats": SEATS, "options": {"deck": "famly"}}
    assert DECKS in refused(hosting.post_setup(setup), 422, "invalid_setup")
    refused(hosting.get(f"{DECKS}/famly"), 404, "not_found")
    for deck, card in ("famly", "a"), ("family", "sky-whale"), ("family", "photo-1.jpg"):
        refused(hosting.get("/v1/games/stella/grid.jpg", deck=deck, cards=card), 404, "not_found")


def test_no_cache_hides_a_picture_that_was_replaced_or_removed(hosting, root):
    url = ok(hosting.get(f"{DECKS}/changing"))["cards"][0]["image_url"]
    first = hosting.get(url)
    assert first.headers["cache-control"] == "no-cache"
    cached = {"If-None-Match": first.headers["etag"]}
    assert hosting.get(url, headers=cached).status_code == 304
    path = save(root / "changing" / PLAIN[0], size=(40, 50))
    assert Image.open(BytesIO(hosting.get(url, headers=cached).content)).size == (40, 50)
    path.write_bytes(b"junk")
    refused(hosting.get(url, headers=cached), 404, "not_found")
    path.unlink()
    refused(hosting.get(url, headers=cached), 404, "not_found")


def test_a_game_and_its_record_outlive_their_deck(redis, api, serve, tmp_path):
    make_deck(tmp_path / "decks", words=WORDS)
    before = Api(serve(redis_url=redis.url, decks=tmp_path / "decks", creates_per_minute=0).url)
    setup = {"game": "stella", "seats": SEATS, "options": {"deck": "family"}}
    created = ok(before.post_setup(setup, key="a-key-for-a-deck-that-goes"), 201)
    table = create(before, deck="family").through(api)  # these replicas have no decks
    shutil.rmtree(tmp_path / "decks")

    assert ok(api.post_setup(setup, key="a-key-for-a-deck-that-goes"), 201) == created
    last = table.play()["state"]
    assert sorted(result["word"] for result in last["results"]) == sorted(WORDS)
    assert last["grid"][0]["description"].startswith("photo ")
    record = table.record()
    reopened = ok(api.post_setup(record["setup"] | {"moves": record["moves"]}), 201)
    assert reopened["session"]["state"] == last | {"marks": None}
    (tmp_path / "record.json").write_text(json.dumps(record))
    run("startable", "verify", "record.json", cwd=tmp_path)
    ok(table.post("/rematch", table.host))
