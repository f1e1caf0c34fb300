"""Nobody loses a seat, or ends up with two."""

import json
import re

from playwright.sync_api import expect

from harness.processes import wait_until
from tests.browser.visitor import stop_time
from tests.support.client import BOT, ok, people


def new_link(table, seat):
    table.seats[seat] = ok(table.post(f"/seats/{seat}/token", table.host, {}))["token"]
    return f"/#/seat/{table.id}/{table.seats[seat]}"


def test_removing_a_guest_replaces_the_invite_and_a_watcher_can_sit_down(visitor):
    aya = visitor()
    first = aya.invite(friends=2)
    ben = visitor().join(first, "Ben")
    ben.expects_failed_requests = aya.expects_failed_requests = True
    aya.button("Remove: Ben").click()
    aya.agree("Remove")
    expect(ben.notice).to_contain_text("You are now watching")
    expect(ben.text("ask the host for the invite")).to_be_visible()
    ben.page.goto(first)
    expect(ben.text("This invite is no longer valid")).to_be_visible()

    ben.page.goto(aya.field("Invite link").input_value())
    ben.link("Just watch").click()
    ben.link("Take a seat").click()
    ben.button("Take a seat").click()
    expect(aya.text("Waiting for 1 more player")).to_be_visible()
    aya.button("Fill with bots and start").click()
    expect(ben.hand).to_have_count(3)


def test_in_a_game_a_guest_can_leave_and_the_host_can_remove_one(visitor, referee):
    table = referee.create()
    ben = visitor().sit(table, 1)
    ben.expects_failed_requests = True
    ben.button("Seats").click()
    expect(ben.button("Remove: Cho")).to_have_count(0)
    ben.button("Leave: Ben").click()
    ben.agree("Leave")
    expect(ben.notice).to_contain_text("You are now watching")

    aya = visitor().host(table)
    aya.button("Seats").click()
    aya.button("Remove: Cho").click()
    aya.agree("Remove")
    expect(aya.button("Remove: Cho")).to_have_count(0)
    assert [table.get(token).status_code for token in table.seats] == [200, 401, 401]


def test_what_cannot_be_undone_is_asked_first(visitor, referee):
    table = referee.create(seats=[*people(1), BOT, BOT])
    aya = visitor().host(table)
    aya.button("Seats").click()
    for control, warning in (("Hand to a bot: Aya", "at once"), ("New link: Bot 2", "shut out")):
        aya.button(control).click()
        expect(aya.dialog).to_contain_text(warning)
        aya.agree("Cancel")
    assert table.view()["version"] == 1

    aya.button("New link: Bot 2").click()
    aya.agree("New link")
    token = aya.field("Link to Bot 2's seat").input_value().rpartition("/")[2]
    assert ok(table.get(token))["you"] == 1


def test_a_seat_handed_to_a_bot_can_be_taken_back(visitor, referee):
    table = referee.create()
    ben = visitor().sit(table, 1)
    ben.button("Seats").click()
    ben.button("Hand to a bot: Ben").click()
    ben.agree("Hand to a bot")
    expect(ben.screen.locator("dialog")).to_have_count(1)
    ben.button("Close").click()
    expect(ben.remarks).to_contain_text("A bot is playing for you")
    ben.button("Take my seat back").click()
    expect(ben.log.first).to_have_text("Ben is back.")
    expect(ben.remarks).to_have_count(0)


def test_the_newest_token_wins_in_every_tab_and_in_a_rematch(visitor, referee):
    table = referee.create()
    old_link = f"/#/seat/{table.id}/{table.seats[1]}"
    first = visitor().sit(table, 1)
    first.expects_failed_requests = True
    link = new_link(table, 1)
    expect(first.hand).to_have_count(0)

    second = visitor(beside=first).open(link)
    second.expects_failed_requests = True
    expect(second.hand).to_have_count(3)
    expect(first.hand).to_have_count(3)
    second.open(old_link)
    expect(second.notice).to_contain_text("no longer valid")
    expect(second.hand).to_have_count(3)

    table.play()
    rematch = table.through(referee, ok(table.post("/rematch", table.host))["id"])
    second.open(new_link(rematch, 1)).page.wait_for_url(f"**/table/{rematch.id}")
    expect(second.hand).to_have_count(3)
    second.page.close()
    third = visitor(beside=first).watch(table)
    third.expects_failed_requests = True
    third.button("Join the rematch").click()
    expect(third.hand).to_have_count(3)


def test_two_tabs_can_be_two_players_and_home_leads_to_each(visitor, referee):
    table = referee.create()
    aya = visitor().sit(table)
    ben = visitor(beside=aya).sit(table, 1)
    aya.page.reload()
    expect(aya.page.locator(".own")).to_contain_text("Aya")
    ben.open().page.get_by_role("link", name="Aya (you)").click()
    expect(ben.page.locator(".own")).to_contain_text("Aya")


def test_tables_stored_in_one_list_are_all_listed_with_the_running_ones_first(visitor, referee):
    finished = [referee.create(seats=[BOT] * 3) for _ in range(4)]
    theirs, yours = referee.create(first_seat=1), referee.create("stella")
    left = [
        {"id": table.id, "game": "startups", "since": 1_700_000_000_000 - age, "tokens": tokens}
        for age, table in enumerate([*finished, theirs, yours])
        for tokens in [{"seat": table.seats[0], "host": table.host, "invite": table.invite}]
    ]
    left.append(left[0] | {"id": "0" * 32})
    aya = visitor().open()
    aya.expects_failed_requests = True
    aya.page.evaluate("it => localStorage['startable.tables'] = it", json.dumps(left))
    aya.page.reload()

    rows = aya.page.locator(".tables a")
    running = [re.compile("Stella.*Your turnAya \\(you\\), Ben and Cho"), "Waiting for Ben"]
    expect(rows).to_have_count(6)
    expect(rows).to_contain_text([*running, *["wins"] * 4])
    rows.nth(1).click()
    expect(aya.hand).to_have_count(3)


def test_the_list_of_tables_keeps_up_and_one_that_was_left_can_be_removed(visitor, referee):
    table = referee.create(first_seat=1)
    aya = stop_time(visitor()).sit(table).open()
    aya.expects_failed_requests = True
    row, remove = aya.page.locator(".tables a"), aya.button("Remove from this list")

    def expect_soon(status):
        wait_until(lambda: aya.page.clock.run_for(6000) or status in row.inner_text())

    expect_soon("Waiting for Ben")
    ok(table.set_pause(True))
    expect_soon("Waiting for Ben (paused)")
    ok(table.set_bot(0, "standard"))
    expect_soon("A bot is playing for you")
    expect(remove).to_have_count(0)

    ok(table.post("/seats/0/vacate", table.seats[0]), 204)
    expect_soon("You have no seat here")
    remove.click()
    aya.agree("Remove")
    expect(row).to_have_count(0)
    expect(aya.reload().button("Start the game")).to_be_visible()
    expect(row).to_have_count(0)


def test_a_lost_answer_a_reload_and_a_reopened_invite_make_one_seat(visitor, referee):
    table = referee.create(seats=[{}, {}, {}])
    link = f"{referee.urls[0]}/#/join/{table.id}/{table.invite}"
    ben = visitor()
    ben.expects_failed_requests = True
    ben.page.route("**/seats?*", lambda route: (route.fetch(), route.abort()))
    ben.join(link, "Ben")
    expect(ben.notice).to_contain_text("Trying again")
    ben.page.close()

    again = visitor(beside=ben)
    again.page.goto(link)
    expect(again.button("Leave: Ben")).to_be_visible()
    again.page.goto(link)
    expect(again.text("You have a seat as Ben")).to_be_visible()
    expect(again.button("Take a seat")).to_have_count(0)
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ben", None, None]


def test_a_link_carries_a_seat_and_its_powers_to_another_device(visitor, referee):
    table = referee.create()
    aya = visitor().host(table)
    aya.button("Seats").click()
    own, powers = (aya.page.get_by_role("textbox").nth(n).input_value() for n in range(2))

    deputy = visitor()
    deputy.page.goto(powers)
    deputy.button("Seats").click()
    expect(deputy.button("Remove: Aya")).to_be_visible()
    expect(deputy.hand).to_have_count(0)

    phone = visitor()
    phone.page.goto(own)
    phone.draw()
    phone.button("Seats").click()
    expect(phone.button("Remove: Ben")).to_be_visible()
    assert table.host not in phone.page.url
