"""Whole games, alone and together, from the first screen."""

import itertools
import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import ON_A_PHONE, PHONE
from tests.support.client import BOT, ok, people

HTML = "<img src=x onerror=alert(1)><b>"


# What may stay in Latin letters on a Japanese page.
NAMES = "Startable|Startups|Stella|Dixit Universe|Oink Games|Libellud|English|API"


def assert_japanese(visitor):
    expect(visitor.page.locator("html")).to_have_attribute("lang", "ja")
    said = visitor.page.locator("body").aria_snapshot()
    words = re.findall(r'"(.*?)"|(?<!url): (.*)', said)
    text = re.sub(rf"{NAMES}|http\S+", "", " ".join(itertools.chain(*words)))
    assert re.findall("[A-Za-z]{3,}", text) == []


@pytest.mark.parametrize(("game", "reckoning"), [(0, "会社ごとの支払い"), (1, "みんなが選んだ絵")])
def test_a_japanese_player_on_a_phone_finishes_a_game_and_watches_it(visitor, game, reckoning):
    aya = visitor(locale="ja-JP", **ON_A_PHONE).open()
    aya.page.get_by_role("radio").nth(game).check()
    assert_japanese(aya)
    aya.button("ゲームを始める").tap()
    aya.moves.first.wait_for()
    assert_japanese(aya)
    aya.play_to_the_end(lambda move: move.dispatch_event("click"))

    expect(aya.field("順位").get_by_role("listitem")).to_have_count(4)
    expect(aya.text(reckoning).first).to_be_visible()
    assert_japanese(aya)
    assert aya.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    aya.link("リプレイ").tap()
    aya.button("1手進む").tap()
    assert_japanese(aya)
    aya.link("テーブルに戻る").tap()
    aya.button("再戦する").tap()
    expect(aya.prompt).to_contain_text("ください")


def test_the_language_switch_changes_all_that_is_said_and_is_remembered(visitor, referee):
    aya = visitor().sit(referee.create(seats=[{"name": name} for name in ("あや", "べん", "ちよ")]))
    aya.draw()
    aya.button("日本語").click()
    aya.button("ルール").click()
    expect(aya.dialog).to_contain_text(
        referee.get("/v1/games/startups", language="ja").json()["rules"][0]
    )
    expect(aya.log.first).to_have_text("あやが山札から1枚引きました。")
    assert_japanese(aya)

    aya.open().field("あなたの名前").fill("あやこ")
    aya.button("English").click()
    expect(aya.field("Your name")).to_have_value("あやこ")
    expect(aya.page.locator("html")).to_have_attribute("lang", "en")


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
    expect(ben.prompt).to_contain_text("Waiting for Aya")

    aya.take_turn("Discard")
    expect(ben.page.locator(".market .card")).to_have_count(1)
    expect(ben.page.locator(".deck")).to_contain_text("pay 1")
    ben.take_turn("Invest")
    expect(aya.field("Ben").get_by_role("img", name="with its anti-monopoly chip")).to_be_visible()
    expect(aya.field("Ben")).to_contain_text("9 chips")


def test_no_token_is_in_any_request_url_or_stays_in_the_address_bar(visitor, referee):
    table = referee.create(seats=[{}, BOT, BOT])
    aya = visitor()
    with aya.page.expect_response("**/seats?*") as joined:
        aya.join(f"{aya.url}/#/join/{table.id}/{table.invite}", "Aya").draw()

    urls = [aya.page.url, *(request.url for request in aya.requests)]
    assert any("/stream" in url for url in urls)
    for token in (table.invite, joined.value.json()["token"]):
        assert not any(token in url for url in urls)


def test_a_spectator_follows_the_game_and_its_rematch_but_sees_no_hand(visitor, referee):
    table = referee.create()
    guest = visitor().watch(table)
    expect(guest.prompt).to_contain_text("Waiting for Aya")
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
