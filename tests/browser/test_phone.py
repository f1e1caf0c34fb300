"""On a small phone, all that a player needs for a move is in sight and can be read."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import ON_A_PHONE
from tests.support.client import DRAW, ok, people

LONG_TEXT = ("A keeper carries a lantern up the stairs while a storm throws boats about. " * 3)[
    :200
]

COVERED = """(all) => all.filter((it) => {
  const { left, right, top, bottom } = it.getBoundingClientRect();
  const at = (y) => document.elementFromPoint((left + right) / 2, y);
  return [top + 2, bottom - 2].some((y) => !it.parentElement.contains(at(y)));
}).map((it) => it.textContent)"""
SPILLING = """(all) => all.filter((it) => {
  const [text, card] = [it, it.closest(".picture")].map((each) => each.getBoundingClientRect());
  return text.top < card.top || text.bottom > card.bottom || text.right > card.right;
}).length"""
FONT_SIZE = "(it) => parseFloat(getComputedStyle(it).fontSize)"


def assert_in_sight(visitor, selector, count):
    pieces = visitor.screen.locator(selector)
    expect(pieces).to_have_count(count)
    assert pieces.evaluate_all(COVERED) == []


def test_seven_seats_leave_the_market_the_hand_and_the_crowns_meaning_in_sight(player, referee):
    table = referee.create(seats=people(7), move_seconds=600, seed="seven")
    for seat in range(7):
        company = ok(table.act(seat, DRAW))["state"]["hand"][0]
        ok(table.act(seat, {"type": "discard" if seat > 2 else "invest", "company": company}))
    aya = player(**ON_A_PHONE).sit(table)
    assert_in_sight(aya, ".investor", 7)
    assert_in_sight(aya, ".market .card, .hand .card", 4 + 3)
    assert_in_sight(aya, ".legend:has(.crown)", 1)
    expect(aya.screen.locator(".legend")).to_contain_text("cannot take")

    offer = aya.screen.locator(".market .pile:has(.chips)").first
    company, chips = offer.locator(".card b").first, offer.locator(".chips b")
    assert company.evaluate(FONT_SIZE) >= 1.5 * chips.evaluate(FONT_SIZE)

    aya.draw()
    assert_in_sight(aya, ".hand .card, .hand .button", 4 + 8)

    # With still less room, it is the rivals that give way.
    aya.page.set_viewport_size({"width": 320, "height": 480})
    assert_in_sight(aya, ".market .card, .hand .card, .hand .button", 4 + 4 + 8)


def test_all_three_rows_of_pictures_stay_above_the_dock(player, referee):
    words = [f"A rather long clue of many words, no. {n}" for n in range(4)]
    table = referee.create("stella", people(6), options={"words": words}, move_seconds=600)
    aya = player(**ON_A_PHONE).sit(table)
    aya.screen.locator(".face").first.tap()
    expect(aya.text("1 marked")).to_be_visible()
    assert_in_sight(aya, ".face", 15)


@pytest.mark.parametrize(
    ("game", "rows", "count"), [("stella", ".seeker, .face", 6 + 15), ("startups", ".investor", 6)]
)
def test_six_long_names_stay_in_sight_whatever_the_dock_has_to_say(
    player, referee, game, rows, count
):
    seats = [{"name": f"{name} Montgomery-Featherstonehaugh"} for name in "ABCDEF"]
    table = referee.create(game, seats, move_seconds=600, seed="six")
    ok(table.set_clock(86400))
    ben = player(**ON_A_PHONE).sit(table, 1)
    expect(ben.remarks).to_have_count(2)
    assert_in_sight(ben, rows, count)
    ok(table.set_bot(1, "standard"))
    ok(table.set_pause(True))
    expect(ben.remarks.first).to_contain_text("paused")
    assert_in_sight(ben, rows, count)


def test_a_custom_cards_text_is_whole_when_it_has_no_image_or_a_broken_one(player, referee):
    images = [None, f"{referee.urls[0]}/missing.png"]
    cards = [
        {"id": f"c{n}", "description": LONG_TEXT, "emoji": "🏮", "image_url": images[n % 2]}
        for n in range(30)
    ]
    aya = player(**ON_A_PHONE)
    aya.expects_failed_requests = True
    aya.sit(referee.create("stella", options={"cards": cards}, seed="text"))
    expect(aya.screen.locator(".face img:not([data-failed])")).to_have_count(0)
    aya.button("Closer look").click()
    texts = aya.screen.locator(".stand-in small")
    expect(texts).to_have_count(16)
    assert texts.evaluate_all(SPILLING) == 0
