"""Small screens, long names and words, and people's own cards."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import ON_A_PHONE, PHONE, finish_round, stop_time
from tests.support.client import BOT, ok, people

FAMILY = ["お母さん", "お父さん", "Alexandra", "Alexander", "Christopher", "おばあちゃん", "Al"]
WIDE = '<svg xmlns="http://www.w3.org/2000/svg" width="300" height="100"/>'

LINES = """(it) => {
  const range = document.createRange();
  range.selectNodeContents(it);
  return range.getClientRects().length;
}"""
CUT_SHORT = """(all) => all
  .filter((it) => it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight + 3)
  .map((it) => it.textContent)"""


def overlap(a, b):
    return all(
        a[at] < b[at] + b[size] - 1 and b[at] < a[at] + a[size] - 1
        for at, size in (("x", "width"), ("y", "height"))
    )


def family(count):
    return [{"name": name} for name in FAMILY[:count]]


def test_a_full_table_on_a_phone_has_whole_names_and_clear_numbers(visitor, referee):
    table = referee.create(seats=family(7), options={"rounds": 4}, seed="full")
    finish_round(table)
    table.play(20)
    guest = visitor(**ON_A_PHONE).watch(table)
    expect(guest.page.locator(".name")).to_have_text(FAMILY)
    assert guest.page.locator(".name").evaluate_all(CUT_SHORT) == []

    crowned = guest.page.locator(".shares:has(.crown)").all()
    assert crowned
    for shares in crowned:
        crown = shares.locator(".crown").bounding_box()
        numbers = shares.locator("b, .count > :last-child").all()
        assert not any(overlap(crown, number.bounding_box()) for number in numbers)

    guest.watch(referee.create("stella", family(6)))
    expect(guest.page.locator(".avatar")).to_have_text(["母", "父", "Ar", "Ae", "C", "ば"])
    assert guest.page.locator(".name").evaluate_all(CUT_SHORT) == []
    assert guest.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


def test_a_rivals_card_flies_from_their_row(visitor, referee):
    table = referee.create(options={"rounds": 4})
    finish_round(table)
    [seat] = table.view()["waiting_on"]
    company = ok(table.act(seat, {"type": "draw"}))["state"]["hand"][0]
    guest = stop_time(visitor(**ON_A_PHONE, reduced_motion="no-preference")).watch(table)
    row = guest.page.locator(f"[data-investor='{seat}']").bounding_box()
    guest.page.evaluate(
        """() => {
          const animate = Element.prototype.animate;
          Element.prototype.animate = function (frames, timing) {
            if (!frames.pointerEvents) animate.call(this, frames, timing).pause();
          };
        }"""
    )
    ok(table.act(seat, {"type": "discard", "company": company}))
    card = guest.page.locator(".market .card").bounding_box()
    assert row["y"] < card["y"] + card["height"] / 2 < row["y"] + row["height"]


@pytest.mark.parametrize("word", ["Celebration", "WWWWWWWWWWWW", "おたんじょうびのパーティー"])
def test_a_clue_word_is_never_broken(visitor, referee, word):
    table = referee.create("stella", options={"words": [word] * 4}, seed="as sent")
    guest = visitor().watch(table)
    for width, height in ((1280, 800), (1024, 700), (360, 560)):
        guest.page.set_viewport_size({"width": width, "height": height})
        assert guest.page.locator(".clue h2").evaluate(LINES) == 1


def test_a_phone_on_its_side_shows_all_the_rendered_pictures(visitor, referee):
    table = referee.create("stella", people(6))
    aya = visitor(viewport={"width": 640, "height": 330}).sit(table)
    faces = aya.page.locator(".face img[data-loaded]")
    expect(faces).to_have_count(15)
    first = table.view()["state"]["grid"][0]["id"]
    expect(faces.first).to_have_attribute("src", f"v1/games/stella/grid.jpg?cards={first}")
    last = faces.last.bounding_box()
    assert faces.first.bounding_box()["y"] >= 0
    assert last["y"] + last["height"] <= aya.page.locator(".dock").bounding_box()["y"]


def test_a_long_press_opens_a_closer_look_that_can_reveal(visitor, referee):
    table = referee.create("stella")
    for seat in range(3):
        ok(table.act(seat, {"type": "select", "positions": [4, 7]}))
    aya = visitor(**ON_A_PHONE).sit(table)
    aya.page.locator(".face").nth(7).hover()
    aya.page.mouse.down()
    expect(aya.dialog).to_contain_text(table.view()["state"]["grid"][7]["description"])
    aya.page.mouse.up()
    assert table.view()["state"]["reveals"] == []
    aya.agree("Reveal")
    expect(aya.page.locator(".tile").nth(7)).to_contain_text("Spark")


def own_cards(referee, **fields):
    cards = [{"id": f"c{n}", "description": "A cat in a library", **fields} for n in range(30)]
    return referee.create("stella", [*people(1), BOT, BOT], options={"cards": cards})


def test_a_card_with_no_image_can_be_read_in_the_recap(visitor, referee):
    table = own_cards(referee)
    finish_round(table)
    aya = visitor(**ON_A_PHONE).sit(table)
    words = aya.page.locator(".marks .stand-in small").first
    assert words.evaluate("(it) => parseFloat(getComputedStyle(it).fontSize)") >= 10
    words.click()
    expect(aya.page.locator("figcaption")).to_have_text("A cat in a library")


def test_words_stand_in_for_a_slow_image_and_a_wide_one_is_seen_whole(visitor, referee):
    table = own_cards(referee, image_url=f"{referee.urls[0]}/wide.svg")
    aya, held = visitor(**ON_A_PHONE), []
    aya.page.route("**/wide.svg", lambda route: held.append(route))
    with aya.page.expect_request("**/wide.svg"):
        aya.page.goto(f"{aya.url}/#/seat/{table.id}/{table.seats[0]}", wait_until="commit")
    aya.button("Closer look").click()
    stand_in = aya.page.locator(".closer .stand-in")
    expect(stand_in).to_have_css("opacity", "1")

    for route in held:
        route.fulfill(body=WIDE, content_type="image/svg+xml")
    expect(stand_in).to_have_css("opacity", "0")
    expect(aya.page.locator(".closer img")).to_have_css("object-fit", "contain")
