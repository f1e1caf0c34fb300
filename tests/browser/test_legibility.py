"""On every screen, targets are 44 px, text is 12 px and readable, and nothing is too wide."""

from playwright.sync_api import expect

from tests.browser.looks import LIGHT, faults, set_theme
from tests.browser.visitor import PHONE, finish_round
from tests.support.client import BOT, people

DESKTOP = {"width": 1280, "height": 800}


def check(visitor, landmark):
    """Measure the screen that shows this: on a light desktop, and on a dark phone."""
    expect(visitor.screen.locator(landmark).first).to_be_visible()
    for size, theme in ((DESKTOP, LIGHT), (PHONE, {})):
        visitor.page.set_viewport_size(size)
        set_theme(visitor.screen, theme)
        found = faults(visitor.screen, "small_targets", "small_text", "faint", "too_wide")
        assert found == [], (landmark, size)


def check_dialog(visitor, opener):
    """Measure the dialog that this opens, and with it whatever lies behind."""
    dialogs = visitor.screen.locator("dialog")
    before = dialogs.count()
    opener.click()
    check(visitor, f"dialog >> nth={before}")
    visitor.agree("Close")
    expect(dialogs).to_have_count(before)


def test_the_screens_around_a_game(visitor, referee):
    aya = visitor()
    link = aya.invite()
    check(aya, ".seats")
    aya.page.goto(link)
    check(aya, ".cover")
    aya.button("Add another player").click()
    check(aya, "form")

    aya.host(referee.create(seats=[*people(3), BOT], move_seconds=600))
    check_dialog(aya, aya.button("Rules"))
    aya.button("Seats").click()
    for name in ("Remove: Ben", "Rename: Ben"):
        check_dialog(aya, aya.button(name))

    aya.open().page.get_by_role("radio").last.check()
    aya.page.locator("textarea").fill("Sea, Sky")
    check(aya, ".tables a")
    aya.expects_failed_requests = True
    aya.open("/#/table/missing")
    check(aya, "h1:text('No such table')")


def test_the_screens_of_startups(player, referee):
    seats = [*people(1), *[{"bot": "random"}] * 6]
    table = referee.create(seats=seats, options={"rounds": 4}, move_seconds=600, seed="sizes")
    finish_round(table)
    while not any(offer["chips"] for offer in table.play(2)["state"]["market"]):
        pass
    aya = player().sit(table)
    check(aya, ".payouts")
    aya.button("Next round").click()
    check(aya, ".market .chips")
    aya.screen.locator(".pile:enabled").first.click()
    check(aya, ".moves .button")


def test_the_screens_of_stella_its_results_and_its_replay(player, referee):
    table = referee.create("stella", [*people(1), *[BOT] * 5], move_seconds=600, seed="sizes")
    aya = player().sit(table)
    check_dialog(aya, aya.button("Closer look"))
    table.play(2)
    check(aya, ".revealed")
    table.play()
    check(aya.reload(), ".verdict")
    aya.text("Replay").click()
    check(aya, ".transport")
