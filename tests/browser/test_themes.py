"""A site's five style variables restyle the whole table, and its text stays readable."""

import pytest
from playwright.sync_api import expect

from tests.browser.looks import LIGHT, THEMES, as_style, faults, set_theme
from tests.browser.visitor import finish_round
from tests.support.client import BOT, ok, people


def assert_readable_in_every_theme(page):
    for name, theme in THEMES.items():
        set_theme(page, theme)
        assert faults(page, "faint") == [], name


def test_startups_is_readable_in_every_theme(visitor, referee):
    seats = [*people(1), BOT, BOT]
    table = referee.create(seats=seats, options={"rounds": 4}, move_seconds=600, seed="theme")
    finish_round(table)
    table.play(8)
    aya = visitor().sit(table)
    expect(aya.text("Who paid whom")).to_be_visible()
    assert_readable_in_every_theme(aya.page)

    aya.button("Next round").click()
    expect(aya.hand).to_have_count(3)
    assert_readable_in_every_theme(aya.page)


def test_stella_is_readable_in_every_theme(visitor, referee):
    table = referee.create("stella", people(4))
    for seat, positions in enumerate([[0, 1, 2, 3], [0, 4], [0, 1], [5]]):
        ok(table.act(seat, {"type": "select", "positions": positions}))
    for seat, position in [(0, 0), (1, 4), (2, 1), (3, 5)]:
        ok(table.act(seat, {"type": "reveal", "position": position}))
    aya = visitor().sit(table)
    assert_readable_in_every_theme(aya.page)

    table.play()
    aya.page.reload()
    expect(aya.verdict).to_be_visible()
    aya.button("Seats").click()
    assert_readable_in_every_theme(aya.page)


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_each_variable_of_the_element_reaches_the_table(member, referee, game):
    aya = member().sit(referee.create(game), style=as_style({**LIGHT, "font": "Courier"}))
    expect(aya.screen.locator(".page")).to_have_css("background-color", "rgb(244, 245, 247)")
    expect(aya.screen.locator(".dock")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(aya.screen.locator(".name").nth(1)).to_have_css("color", "rgb(31, 35, 40)")
    filled = aya.screen.locator(".deck .caption, .dock [data-primary]")
    expect(filled).to_have_css("background-color", "rgb(11, 87, 208)")
    fonts = aya.screen.locator(".page *").evaluate_all(
        "(all) => all.map((it) => getComputedStyle(it).fontFamily.split(',')[0])"
    )
    assert set(fonts) == {"Courier"}


def test_the_measurement_notices_each_kind_of_fault(visitor, referee):
    aya = visitor().sit(referee.create())
    set_theme(aya.page, {**LIGHT, "text": "#999"})
    aya.evaluate("document.documentElement.style.fontSize = '15px'")
    aya.evaluate("document.body.style.width = '101vw'")
    for kind in ("faint", "small_text", "small_targets", "too_wide"):
        assert faults(aya.page, kind), kind
