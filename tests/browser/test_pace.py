"""How a burst of moves is played out, and the clock."""

import pytest
from playwright.sync_api import expect

from harness.processes import wait_until
from tests.browser.visitor import answer_first_read, finish_round, stop_time
from tests.support.client import BOT, ok, people

AGAINST_BOTS = [*people(1), BOT, BOT]


@pytest.mark.parametrize("move_seconds", [None, 86400])
def test_bots_moves_appear_one_at_a_time_until_skipped(visitor, referee, move_seconds):
    table = referee.create(seats=AGAINST_BOTS, seed="pace", move_seconds=move_seconds)
    aya = stop_time(visitor(pace="steady"))
    aya.sit(table).take_turn("Discard")
    expect(aya.prompt).to_contain_text("Aya discards")
    expect(aya.moves).to_have_count(0)

    # The frame is the server's own View of that version.
    aya.page.clock.run_for(1000)
    [view] = ok(referee.get(f"{table.path}/history", seen=3, limit=1))["views"]
    expect(aya.prompt).to_have_text(view["events"][0]["text"])
    expect(aya.page.locator(".deck b")).to_have_text(str(view["state"]["deck_size"]))
    expect(aya.field("Bot 2").get_by_label("4 cards in hand")).to_be_visible()

    aya.button("Skip").click()
    expect(aya.prompt).to_contain_text("Your turn")
    expect(aya.log.first).to_contain_text("Bot 3")


def test_a_rounds_recap_outlasts_a_long_clock_and_a_reload_until_it_is_read(visitor, referee):
    table = referee.create(seats=AGAINST_BOTS, options={"rounds": 4}, move_seconds=86400)
    aya = visitor().sit(table)
    finish_round(table)
    expect(aya.text("Who paid whom")).to_be_visible()
    aya.page.reload()
    aya.button("Next round").click()
    expect(aya.field("Deck and market")).to_contain_text("Round 2 of 4")
    aya.page.reload()
    expect(aya.field("Deck and market")).to_contain_text("Round 2 of 4")


def test_a_recap_gives_way_when_time_is_short_by_the_servers_clock(visitor, referee):
    table = referee.create("stella", AGAINST_BOTS, move_seconds=630)
    finish_round(table)
    aya = stop_time(visitor(), ahead=-3600).sit(table)
    expect(aya.prompt).to_have_text("Round 1 is over")
    expect(aya.page.get_by_role("timer")).to_contain_text("10:")
    aya.page.clock.fast_forward(560_000)
    expect(aya.prompt).to_have_text("Round 1 is over")
    aya.page.clock.fast_forward(45_000)
    expect(aya.prompt).to_contain_text("Mark 1 to 10")


def test_unconfirmed_marks_outlast_a_reload_and_are_sent_before_the_deadline(visitor, referee):
    table = referee.create("stella", move_seconds=600)
    aya = stop_time(visitor()).sit(table)
    for position in (2, 11):
        aya.page.locator(".face").nth(position).click()
    aya.page.reload()
    expect(aya.page.get_by_role("button", pressed=True)).to_have_count(2)
    assert table.view(0)["state"]["marks"] is None

    aya.page.clock.fast_forward(599_000)
    expect(aya.log.first).to_have_text("Aya has selected.")
    assert table.view(0)["state"]["marks"] == [2, 11]


def test_a_player_who_was_moved_for_is_told_until_they_next_act(visitor, referee):
    table = referee.create(seats=AGAINST_BOTS, options={"rounds": 4}, move_seconds=1)
    wait_until(lambda: table.view()["version"] > 1)
    ok(table.set_clock(None))
    aya = visitor().sit(table)
    told = aya.text("Your time ran out")
    expect(told).to_be_visible()
    aya.page.reload()
    expect(told).to_be_visible()
    aya.moves.first.click()
    expect(told).to_have_count(0)


def test_an_event_of_an_unknown_type_is_told_by_its_text(visitor, referee):
    table = referee.create()
    view = table.view(0, seen=0, language="en")
    view["events"].append({"version": 1, "type": "tea_served", "text": "Tea is served."})
    aya = visitor()
    answer_first_read(aya, view)
    expect(aya.sit(table).log.first).to_have_text("Tea is served.")
    aya.draw()
