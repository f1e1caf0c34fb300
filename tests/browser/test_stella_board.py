"""Stella's marks are the ones that the player meant, and the player sees what became of them."""

from playwright.sync_api import expect

from harness.processes import wait_until
from tests.browser.visitor import ON_A_PHONE, stop_time
from tests.support.client import ok


def marked(visitor):
    return visitor.screen.locator(".tile[data-marked] .number")


def test_a_run_of_taps_marks_once_on_a_picture_and_in_the_closer_look(player, referee):
    aya = player(**ON_A_PHONE).sit(referee.create("stella", move_seconds=600))
    faces = aya.screen.locator(".face")
    for position, taps in enumerate([2, 3, 4]):
        aya.drum(faces.nth(position), taps)
    aya.drum(faces.nth(4), taps=2, gap=0.6)
    expect(marked(aya)).to_have_text(["1", "2", "3"])

    aya.button("Closer look").click()
    expect(aya.dialog.get_by_role("timer")).to_be_in_viewport(ratio=1)
    aya.drum(aya.button("Next picture"), taps=5)  # turning does no harm, so each tap counts
    aya.drum(aya.button("Mark"), taps=4)
    expect(marked(aya)).to_have_text(["1", "2", "3", "6"])

    # Keys are never doubled by accident.
    for _ in range(2):
        aya.button("Next picture").press("Enter")
    aya.button("Mark").press("Enter")
    expect(marked(aya)).to_have_text(["1", "2", "3", "6", "8"])


def test_back_closes_the_closer_look_and_keeps_the_marks(player, referee):
    aya = player(**ON_A_PHONE).sit(referee.create("stella"))
    aya.button("Closer look").click()
    aya.button("Mark").click()
    aya.page.evaluate("history.back()")
    expect(aya.dialog).to_have_count(0)
    expect(marked(aya)).to_have_text(["1"])


def test_the_selection_warns_of_the_dark_and_leaves_every_picture_in_sight(player, referee):
    aya = player(**ON_A_PHONE).sit(referee.create("stella"))
    expect(aya.screen.locator(".prompt")).to_contain_text("in the dark, where a fall costs")
    last, bar = (aya.screen.locator(part).last.bounding_box() for part in (".face", ".dock"))
    assert last["y"] + last["height"] <= bar["y"]


def test_marks_are_locked_while_they_wait_to_be_sent(player, referee):
    table = referee.create("stella")
    aya, held = player().sit(table), []
    aya.page.route("**/actions*", lambda route: held.append(route))
    faces = aya.screen.locator(".face")
    faces.nth(2).click()
    aya.button("Confirm").click()
    ok(table.act(1, {"type": "select", "positions": [0]}))
    expect(aya.log.first).to_have_text("Ben has selected.")

    faces.nth(5).click(force=True)
    aya.button("Closer look").click()
    aya.button("Mark").click(force=True)
    expect(aya.button("Mark")).to_be_disabled()
    expect(marked(aya)).to_have_text(["3"])

    held[0].continue_()
    expect(aya.log.first).to_have_text("Aya has selected.")
    assert table.view(0)["state"]["marks"] == [2]


def test_a_player_is_told_which_marks_the_page_sent_as_time_ran_out(player, referee):
    table = referee.create("stella", move_seconds=600)
    aya = stop_time(player()).sit(table)
    for position in (11, 2):
        aya.screen.locator(".face").nth(position).click()
    aya.page.clock.fast_forward(599_000)
    expect(aya.remarks).to_have_text(
        "Your time ran out in round 1, so what you had marked was sent: pictures 3 and 12."
    )


def test_a_player_who_was_away_is_told_what_a_bot_marked_and_revealed(player, referee):
    table = referee.create("stella", seed="away")
    for seat in (1, 2):
        ok(table.act(seat, {"type": "select", "positions": list(range(seat, seat + 10))}))
    ok(table.set_clock(1))
    wait_until(lambda: table.view()["state"]["reveals"])
    ok(table.set_clock(None))

    state = table.view(0)["state"]
    *others, last = (str(position + 1) for position in state["marks"])
    revealed = state["reveals"][0]["position"] + 1
    told = player().sit(table).remarks.first
    expect(told).to_contain_text(f"a bot marked pictures {', '.join(others)} and {last}")
    expect(told).to_contain_text(f"then revealed picture {revealed}")


def test_a_rounds_last_reveal_is_shown_on_its_own_pictures_before_the_recap(player, referee):
    table = referee.create("stella")
    for seat, positions in enumerate([[0, 4], [0], [0]]):
        ok(table.act(seat, {"type": "select", "positions": positions}))
    state = ok(table.act(0, {"type": "reveal", "position": 0}))["state"]
    aya = stop_time(player(pace="steady")).sit(table)
    aya.screen.locator("[data-verb=reveal] .face").click()

    # The server has by now replaced this row, and the word.
    latest = aya.screen.locator(".tile[data-latest]")
    expect(latest).to_contain_text("Fall")
    expect(latest).to_contain_text(state["grid"][4]["description"])
    expect(aya.screen.locator(".clue h2")).to_have_text(state["word"])
    expect(aya.screen.locator(".seeker .total")).to_have_text(["1 ★", "2 ★", "2 ★"])

    aya.page.clock.run_for(2500)
    expect(aya.prompt).to_have_text("Round 1 is over")
    expect(aya.screen.locator(".recap")).to_contain_text("a fall also costs 1 star for each")
