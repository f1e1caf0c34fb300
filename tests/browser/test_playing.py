"""Whole games, alone and together, from the first screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE
from tests.support.client import BOT, ok, people

HTML = "<img src=x onerror=alert(1)><b>"


@pytest.mark.parametrize(
    ("game", "reckoning"), [("Startups", "Who paid whom"), ("Stella", "Everyone's marks")]
)
def test_one_person_finishes_a_game_against_bots_and_gets_a_rematch(visitor, game, reckoning):
    aya = visitor(viewport=PHONE).open()
    aya.page.get_by_role("radio", name=game).check()
    aya.button("Start the game").click()
    aya.play_to_the_end()

    expect(aya.field("Standings").get_by_role("listitem")).to_have_count(4)
    expect(aya.page.get_by_text(reckoning).first).to_be_visible()
    assert aya.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    finished = aya.page.url
    aya.button("Rematch").click()
    expect(aya.page).not_to_have_url(finished)
    expect(aya.prompt).to_contain_text(re.compile("Your turn|Mark what fits"))


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_a_game_can_be_finished_by_keyboard_alone(visitor, referee, game):
    seats = [*people(1), *[BOT] * 5]
    aya = visitor().sit(referee.create(game, seats, seed="keys"))
    aya.play_to_the_end(aya.press)
    expect(aya.verdict).to_be_focused()


def test_the_next_choice_comes_into_sight_on_a_small_screen(visitor, referee):
    aya = visitor(viewport={"width": 320, "height": 568}).sit(referee.create(seats=people(7)))
    aya.draw()
    expect(aya.page.locator(".moves").last).to_be_in_viewport(ratio=1)


def test_two_browsers_join_by_link_and_see_each_others_moves(visitor):
    aya = visitor()
    link = aya.invite()
    aya.button("Copy: Invite link").click()
    expect(aya.notice).to_have_text("Link copied.")

    ben = visitor().join(link, "Ben")
    expect(ben.prompt).to_have_text("Waiting for Aya")

    aya.take_turn("Discard")
    expect(ben.page.locator(".market .card")).to_have_count(1)
    expect(ben.page.locator(".deck")).to_contain_text("pay 1")
    ben.take_turn("Invest")
    expect(aya.field("Ben").get_by_role("img", name="with its anti-monopoly chip")).to_be_visible()
    expect(aya.field("Ben")).to_contain_text("9 chips")


def test_the_host_can_remove_a_guest_and_fill_the_table_with_bots(visitor):
    aya = visitor()
    ben = visitor().join(aya.invite(friends=2), "Ben")
    ben.expects_failed_requests = True
    expect(ben.page.get_by_text("Waiting for 1 more player")).to_be_visible()

    aya.button("Remove Ben").click()
    expect(ben.notice).to_contain_text("You are now watching")
    aya.button("Fill with bots and start").click()
    expect(ben.prompt).to_have_text("Waiting for Aya")
    expect(ben.hand).to_have_count(0)


def test_a_seat_handed_to_a_bot_can_be_taken_back(visitor):
    aya = visitor()
    ben = visitor().join(aya.invite(), "Ben")
    aya.take_turn()
    aya.button("Seats").click()
    aya.button("Hand to a bot: Ben").click()
    aya.button("Close").click()
    expect(aya.prompt).to_contain_text("Your turn")

    ben.button("Take my seat back").click()
    expect(aya.log.first).to_have_text("Ben is back.")
    aya.take_turn()
    expect(ben.prompt).to_contain_text("Your turn")


def test_no_token_is_in_any_request_url_or_stays_in_the_address_bar(visitor, referee):
    table = referee.create(seats=[{}, BOT, BOT])
    aya = visitor()
    with aya.page.expect_response("**/seats") as joined:
        aya.join(f"{aya.url}/#/join/{table.id}/{table.invite}", "Aya").draw()

    urls = [aya.page.url, *(request.url for request in aya.requests)]
    assert any("/stream" in url for url in urls)
    for token in (table.invite, joined.value.json()["token"]):
        assert not any(token in url for url in urls)


def test_a_spectator_follows_the_game_and_its_rematch_but_sees_no_hand(visitor, referee):
    table = referee.create()
    guest = visitor().watch(table)
    expect(guest.prompt).to_have_text("Waiting for Aya")
    ok(table.act(0, {"type": "draw"}))
    expect(guest.log.first).to_have_text("Aya draws a card.")
    expect(guest.page.locator(".card")).to_have_count(0)
    expect(guest.moves).to_have_count(0)

    for seat in range(3):
        ok(table.set_bot(seat, "standard"))
    expect(guest.verdict).to_contain_text("wins")
    rematch = ok(table.post("/rematch", table.host))
    guest.button("Watch the rematch").click()
    expect(guest.page).to_have_url(re.compile(rematch["id"]))


def test_names_words_and_descriptions_that_are_html_stay_text(visitor, referee):
    cards = [{"id": f"c{n}", "description": HTML, "emoji": "<b>"} for n in range(30)]
    options = {"words": [f"{HTML}{n}" for n in range(4)], "cards": cards}
    table = referee.create("stella", [{"name": HTML}, BOT, BOT], options=options)
    aya = visitor().sit(table)
    markup = aya.page.locator("img[src=x], bdi *, .clue h2 *, .stand-in b")

    for place in (".clue h2", ".seeker .name", ".stand-in small"):
        expect(aya.page.locator(place).first).to_contain_text(HTML)
    expect(aya.log.last).to_contain_text(HTML)
    aya.button("Closer look").click()
    expect(aya.page.locator("figcaption")).to_have_text(HTML)
    expect(markup).to_have_count(0)

    table.play()
    aya.page.reload()
    expect(aya.field("Standings")).to_contain_text(HTML)
    expect(markup).to_have_count(0)
