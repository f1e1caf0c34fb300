"""Playing again at the ordinary table."""

import re

from playwright.sync_api import expect

from tests.support.client import BOT, ok, people


def test_a_guest_sees_a_rematchs_clock_and_can_decline_it_for_good(visitor, referee):
    table = referee.create(move_seconds=600)
    table.play()
    ben = visitor().sit(table, 1)
    ben.expects_failed_requests = True
    rematch = table.through(referee, ok(table.post("/rematch", table.host))["id"])

    expect(ben.text("It is waiting for you")).to_be_visible()
    expect(ben.page.get_by_role("timer")).to_contain_text(re.compile("10:0|9:"))
    ben.button("Decline").click()
    ben.agree("Decline")
    expect(ben.button("Watch the rematch")).to_be_visible()
    assert rematch.view()["waiting_on"] == [2]

    ben.link("New game").click()
    expect(ben.field("Finished games").get_by_role("link")).to_have_count(1)
    expect(ben.field("Your tables")).to_have_count(0)


def test_a_rematch_does_not_wait_for_someone_whose_seat_went_to_a_bot(visitor, referee):
    table = referee.create()
    for seat in range(3):
        ok(table.set_bot(seat, "standard"))
    aya = visitor().host(table)
    aya.button("Rematch").click()
    # Ben and Cho move first.
    expect(aya.prompt).to_contain_text("Your turn")

    ben = visitor().sit(table, 1)
    expect(ben.text("A bot is playing for you")).to_be_visible()
    ben.button("Join the rematch").click()
    expect(aya.log.first).to_have_text("Ben is back.")
    expect(ben.hand).to_have_count(3)


def test_a_stella_rematch_has_none_of_the_last_games_pictures(visitor, referee):
    table = referee.create("stella", [*people(1), BOT, BOT])
    ok(table.set_bot(0, "standard"))
    aya = visitor().host(table)
    aya.button("Rematch").click()
    expect(aya.prompt).to_contain_text("Mark 1 to 10")

    dealt = {card["id"] for e in table.view(seen=0)["events"] for card in e.get("grid", [])}
    grid = table.through(referee, table.view()["rematch"]).view()["state"]["grid"]
    assert len(dealt) == 30
    assert dealt.isdisjoint(card["id"] for card in grid)
