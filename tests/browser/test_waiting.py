"""Pauses, changes of the clock, and going on without a slow player."""

import re

from playwright.sync_api import expect

from tests.browser.visitor import ON_A_PHONE, skip
from tests.support.apps import AppTable
from tests.support.client import DRAW, Api, ok, people

SELECT = {"type": "select", "positions": [0]}


def test_a_host_pauses_on_one_phone_and_resumes_on_another(visitor, member, referee):
    table = referee.create(replace_after=120)
    ben = member(**ON_A_PHONE).sit(table, 1)
    aya = visitor(**ON_A_PHONE).host(table)
    expect(ben.button("Pause the game")).to_have_count(0)
    aya.button("Pause the game").tap()
    expect(ben.remarks).to_contain_text("The game is paused")
    expect(ben.button("Resume")).to_have_count(0)
    assert table.view()["replaceable_at"] is None

    aya.button("Seats").tap()
    other_phone = visitor(**ON_A_PHONE)
    other_phone.page.goto(aya.page.get_by_role("textbox").first.input_value())
    other_phone.button("Resume").tap()
    expect(ben.remarks).to_have_count(0)
    assert table.view()["replaceable_at"]


def test_after_an_hour_of_pause_any_player_can_resume(player, movable):
    table = AppTable(
        Api(movable.url), movable.app_key, people(3), move_seconds=600, replace_after=120
    )
    ok(table.set_pause(True))
    skip(movable, table, 3599)
    ben = player(movable).sit(table, 1)
    expect(ben.button("Let a bot play")).to_have_count(0)
    ben.button("Resume").click()
    expect(ben.screen.get_by_role("timer")).to_have_text(re.compile("10:0|9:5"))


def test_a_new_clock_is_told_to_each_player_until_they_move(visitor, member, referee):
    table = referee.create(move_seconds=900, replace_after=120)
    aya, ben = visitor().host(table), member().sit(table, 1)
    aya.button("Seats").click()
    clock = aya.dialog.get_by_label("Time for each move")
    expect(clock.locator(":checked")).to_have_text("15 minutes")
    clock.select_option(label="10 minutes")
    expect(ben.remarks).to_have_text("Each move may now take 10 minutes.")
    view = table.view()
    assert view["replaceable_at"] == view["deadline"]

    clock.select_option(label="No clock")
    expect(aya.remarks).to_have_text("Moves now have no time limit.")
    ok(table.act(0, DRAW))
    expect(aya.remarks).to_have_count(0)
    expect(ben.remarks).to_have_text("Moves now have no time limit.")
    ben.button("Seats").click()
    expect(ben.dialog).to_contain_text("Moves have no time limit. After waiting 2 minutes")


def test_a_table_goes_on_without_just_one_of_two_slow_players(player, movable):
    table = AppTable(Api(movable.url), movable.app_key, people(3), "stella", replace_after=120)
    ok(table.act(0, SELECT))
    skip(movable, table, 58)
    # Neither the warning nor the offer comes with a View.
    cho = player(movable, **ON_A_PHONE).sit(table, 2)
    expect(cho.remarks).to_contain_text("the others may let a bot play for you")
    assert table.set_bot(2, "standard", table.seats[0]).status_code == 403
    cho.screen.locator(".face").nth(4).tap()

    skip(movable, table, 60)
    aya = player(movable, **ON_A_PHONE).sit(table)
    aya.button("Let a bot play").tap()
    expect(aya.dialog).to_contain_text("the bot's moves are final")
    expect(aya.button("Let a bot play for Cho")).to_be_visible()
    aya.agree("Let a bot play for Ben")
    expect(aya.prompt).to_have_text("Waiting for Cho.")

    aya.button("Let a bot play").tap()
    cho.button("Confirm").tap()
    expect(aya.dialog).to_contain_text("nobody can be replaced now")
    assert [seat["bot"] for seat in table.view()["seats"]] == [None, "standard", None]
    assert table.view(2)["state"]["marks"] == [4]


def test_a_chosen_deal_is_told_until_the_first_move_and_then_under_seats(player, referee):
    ben = player().sit(referee.create(seed="mine", first_seat=1), 1)
    expect(ben.remarks).to_contain_text("may know every hand")
    ben.draw()
    expect(ben.remarks).to_have_count(0)
    ben.button("Seats").click()
    expect(ben.dialog).to_contain_text("may know every hand")
