"""No control takes a tap that was not meant, and Back does not leave the table by surprise."""

import time

from playwright.sync_api import expect

from tests.browser.visitor import ON_A_PHONE, answer_first_read, finish_round, stop_time
from tests.support.client import BOT, people

COVERING_BUTTON = """((sheet) => (sheet.replaceSync(`
  dialog { animation: none }
  dialog [data-primary] { position: fixed; inset: 0 }
`), sheet))(new CSSStyleSheet())"""


def tap_twice(visitor, first, second):
    """Tap one control, and then where another has just come."""
    first.wait_for()
    # Make the moment long, so that even a busy machine's second tap falls within it.
    visitor.page.evaluate("settling = 100")
    first.click()
    expect(second).to_be_in_viewport()
    box = second.bounding_box()
    visitor.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(visitor.page.locator(".page")).to_have_attribute("aria-busy", "false")


def test_a_double_tap_on_draw_plays_no_card(visitor, referee):
    table = referee.create(seats=people(7))
    aya = visitor(**ON_A_PHONE).sit(table)
    discard = aya.page.locator(".moves button").last
    tap_twice(aya, aya.page.locator(".deck button"), discard)
    assert table.view()["version"] == 2

    aya.page.evaluate("settling = 0; document.getAnimations().forEach((each) => each.finish())")
    discard.tap()
    expect(aya.hand).to_have_count(3)


def test_a_double_click_on_skip_leaves_the_recap_to_be_read(visitor, referee):
    table = referee.create(seats=[*people(1), BOT, BOT], options={"rounds": 4})
    aya = stop_time(visitor(pace="steady"))
    # The whole round reaches the page in one View.
    answer_first_read(aya, table.view(0, seen=0, language="en"))
    finish_round(table)
    aya.sit(table)
    tap_twice(aya, aya.button("Skip"), aya.button("Next round"))
    expect(aya.prompt).to_have_text("Round 1 is over")


def test_a_double_tap_on_close_does_not_reach_the_picture_under_it(visitor, referee):
    aya = visitor(**ON_A_PHONE).sit(referee.create("stella"))
    aya.button("Rules").click()
    tap_twice(aya, aya.button("Close"), aya.page.locator(".face").first)
    expect(aya.page.get_by_role("button", pressed=True)).to_have_count(0)


def test_a_control_that_stays_put_takes_every_tap(visitor, referee):
    aya = visitor(**ON_A_PHONE).sit(referee.create("stella"))
    faces = aya.page.locator(".face")
    tap_twice(aya, faces.nth(0), faces.nth(1))
    expect(aya.page.get_by_role("button", pressed=True)).to_have_count(2)


def test_a_second_tap_that_a_slow_phone_handles_late_does_not_confirm(player, referee):
    table = referee.create(seats=[*people(1), BOT, BOT])
    aya = player(**ON_A_PHONE).sit(table)
    aya.button("Seats").click()
    tapped_at = time.time()
    aya.button("Hand to a bot: Aya").click()
    agree = aya.dialog.get_by_role("button", name="Hand to a bot")
    agree.hover()
    box = agree.bounding_box()

    # The finger came down before the question was drawn, and the page hears of it only now.
    devtools = aya.page.context.new_cdp_session(aya.page)
    tap = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
    for kind in ("mousePressed", "mouseReleased"):
        devtools.send("Input.dispatchMouseEvent", {**tap, "type": kind, "timestamp": tapped_at})
    expect(agree).to_be_focused()
    assert table.view()["version"] == 1
    agree.click()
    expect(aya.verdict).to_be_visible()


def test_a_run_of_taps_opens_a_question_but_does_not_answer_it(player, referee):
    table = referee.create()
    aya = player(**ON_A_PHONE).sit(table)
    aya.button("Seats").click()
    opener = aya.button("Hand to a bot: Aya")
    # Wherever the finger is, the question's button opens under it.
    aya.evaluate(f"document.adoptedStyleSheets.push({COVERING_BUTTON})")
    aya.drum(opener, taps=5)
    expect(aya.dialog).to_contain_text("the bot's moves are final")
    assert table.view()["version"] == 1
    aya.agree("Hand to a bot")
    expect(aya.remarks).to_contain_text("A bot is playing for you")


def test_a_run_of_taps_marks_a_picture_once_but_turns_a_stepper_each_time(visitor, referee):
    aya = visitor(**ON_A_PHONE).sit(referee.create("stella"))
    aya.drum(aya.page.locator(".face").first, taps=4)
    expect(aya.page.get_by_role("button", pressed=True)).to_have_count(1)
    aya.open().drum(aya.button("Add a seat"))
    expect(aya.page.locator("output")).to_have_text("7 players")


def test_back_closes_each_dialog_and_only_then_leaves_the_table(player, referee):
    aya = player(**ON_A_PHONE).sit(referee.create("stella"))
    dialogs = aya.screen.locator("dialog")

    def back(leaving):
        aya.page.evaluate("history.back()")
        expect(dialogs).to_have_count(leaving)
        expect(aya.prompt).to_be_visible()

    aya.button("Closer look").click()
    back(leaving=0)
    aya.button("Seats").click()
    aya.button("Hand to a bot: Aya").click()
    back(leaving=1)
    back(leaving=0)

    # Dialogs that were closed by their buttons cost no further press.
    for name in ("Rules", "Seats"):
        aya.button(name).click()
        aya.agree("Close")
        expect(dialogs).to_have_count(0)
    aya.page.evaluate("history.back()")
    expect(aya.page).to_have_url("about:blank")
