import asyncio
import threading
from functools import partial
from io import BytesIO
from itertools import product

import pytest
from PIL import Image, ImageChops, ImageStat

from startable_engine.stella import built_in_deck
from startable_engine.stella.pictures import rendered
from startable_service.api.content import grid_image
from startable_service.sessions.model.refusal import Refusal
from tests.support.client import Api, at_once, refused

PATH = "/v1/games/stella/grid.jpg"
IDS = [card.id for card in built_in_deck().cards]


def fetch(api, ids):
    response = api.get(PATH, cards=",".join(ids))
    assert (response.status_code, response.headers["content-type"]) == (200, "image/jpeg")
    assert response.headers["cache-control"] == "public, max-age=31536000, immutable"
    return response.content


def cell(image, position):
    left, top = 12 + position % 5 * 252, 12 + position // 5 * 372
    return image.crop((left, top, left + 240, top + 360))


def distance(one, other):
    return sum(ImageStat.Stat(ImageChops.difference(one, other)).mean) / 3


@pytest.mark.parametrize(("count", "height"), [(2, 384), (6, 756), (15, 1128)])
def test_cards_lie_in_order_in_rows_of_five(api, count, height):
    ids = IDS[::-5][:count]
    image = Image.open(BytesIO(fetch(api, ids)))
    assert image.size == (1272, height)
    below_the_number = (0, 80, 240, 360)
    for position, card_id in enumerate(ids):
        card = Image.open(BytesIO(rendered(card_id))).reduce(2).crop(below_the_number)
        assert distance(cell(image, position).crop(below_the_number), card) < 6, card_id


def test_each_card_has_its_own_number_and_the_numbers_are_large(api):
    image = Image.open(BytesIO(fetch(api, IDS[:1] * 15)))
    corners = [cell(image, position).crop((0, 0, 66, 60)).convert("L") for position in range(15)]
    inks = [corner.point(lambda light: 255 * (light > 160)) for corner in corners]
    for position, ink in enumerate(inks):
        left, top, right, bottom = ink.getbbox()
        assert bottom - top >= 36  # 9 points on a phone
        assert (right - left > 40) == (position + 1 >= 10)
        assert all(distance(ink, other) > 2 for other in inks[:position])


def test_the_busiest_grid_is_under_400_kb(api):
    busiest = max(IDS, key=lambda card_id: len(rendered(card_id)))
    assert len(fetch(api, [busiest] * 15)) < 400_000


def test_single_cards_are_the_shipped_files_however_many_are_asked_at_once(api):
    assert at_once(partial(fetch, api, [card]) for card in IDS) == list(map(rendered, IDS))


def test_spaces_and_a_last_comma_change_nothing(api):
    assert fetch(api, [IDS[0], f" {IDS[1]} ", ""]) == fetch(api, IDS[:2])


@pytest.mark.parametrize("cards", [None, "", ",", ",".join(IDS[:16])])
def test_too_few_or_too_many_cards_are_refused(api, cards):
    assert "1 to 15" in refused(api.get(PATH, cards=cards), 400, "invalid_request")


@pytest.mark.parametrize("card", ["no-such-card", "../pictures/sky-whale", "\x00", "月"])
def test_an_unknown_card_is_pointed_out(api, card):
    assert "Card 2 " in refused(api.get(PATH, cards=f"{IDS[0]},{card}"), 404, "not_found")


def test_grids_wait_off_the_loop_in_a_bounded_queue_that_single_cards_skip(monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(grid_image, "compose", lambda cards: released.wait(10) and b"".join(cards))

    async def crowd():
        composer = grid_image.Composer()
        asked = [
            asyncio.create_task(composer.grid([b"a", b"b"])) for _ in range(grid_image.MAX_WAITING)
        ]
        await asyncio.sleep(0)
        with pytest.raises(Refusal) as refusal:
            await composer.grid([b"a", b"b"])
        assert refusal.value.code == "overloaded"
        assert await composer.grid([b"a"]) == b"a"
        released.set()
        assert set(await asyncio.gather(*asked)) == {b"ab"}
        assert await composer.grid([b"c", b"d"]) == b"cd"

    asyncio.run(crowd())


@pytest.mark.parametrize("origins", ["*", "https://friend.example"])
def test_pictures_allow_any_origin_in_the_same_words_to_everyone(api, serve, origins):
    api = api if origins == "*" else Api(serve(cors_origins=origins).url)
    askers = [
        {},
        {"Origin": "https://friend.example", "Cookie": "a=b"},
        {"Origin": "https://stranger.example", "Access-Control-Request-Method": "GET"},
    ]
    paths = [f"{PATH}?cards={IDS[0]}", f"/v1/games/stella/cards/{IDS[0]}"]
    for path, method, headers in product(paths, ["GET", "HEAD", "OPTIONS"], askers):
        response = api.request(method, path, headers=headers)
        assert response.is_success
        assert response.headers.get_list("access-control-allow-origin") == ["*"]
        assert response.headers.get("vary") == (None if method == "OPTIONS" else "Accept")

    elsewhere = api.get("/v1/games", headers=askers[-1]).headers
    assert ("access-control-allow-origin" in elsewhere) == (origins == "*")
