"""What the ordinary page adds: names, privacy, the invite and the choice of bots."""

import io
import re

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.visitor import ON_A_PHONE
from tests.support.client import Table, ok, people


def created_by(visitor, referee, button):
    with visitor.page.expect_response("**/v1/sessions?*") as response:
        visitor.button(button).click()
    return Table(referee, response.value.json()), response.value.request.post_data_json


def test_removing_someone_from_a_private_game_leads_the_host_to_a_new_invite(visitor, referee):
    table = referee.create(private=True)
    aya = visitor().open(f"/#/seat/{table.id}/{table.seats[0]}/{table.host}/{table.invite}")
    aya.expects_failed_requests = True
    aya.button("Seats").click()
    link = aya.field("Invite link, for spectators of this private table")
    expect(link).to_have_value(re.compile(table.invite))
    aya.button("Remove: Ben").click()
    expect(aya.dialog).to_contain_text("The invite link stops working too")
    aya.agree("Remove")
    expect(link).to_have_count(0)
    aya.button("Make a new invite").click()
    invite = link.input_value().rpartition("/")[2]
    assert [table.get(token).status_code for token in (table.invite, invite)] == [401, 200]


def test_a_chosen_deal_is_told_before_anyone_takes_a_seat(visitor, referee):
    table = referee.create(seats=[*people(1), {}, {}], seed="mine")
    ben = visitor().open(f"/#/join/{table.id}/{table.invite}")
    expect(ben.text("may know every hand")).to_be_visible()
    ben.link("Just watch").click()
    expect(ben.screen.locator("main:has(.seats)")).to_contain_text("may know every hand")


def test_a_guest_corrects_their_name_but_cannot_take_anothers(visitor, referee):
    table = referee.create(seats=[*people(2), {}])
    ben = visitor().open(f"/#/seat/{table.id}/{table.seats[1]}")
    ben.expects_failed_requests = True
    expect(ben.page.get_by_role("button", name="Rename")).to_have_count(1)
    ben.button("Rename: Ben").click()
    ben.field("New name").fill("aya")
    with ben.page.expect_response("**/name?*") as refusal:
        ben.agree("Save")
    expect(ben.notice).to_have_text(refusal.value.json()["detail"])

    ben.button("Rename: Ben").click()
    ben.field("New name").fill(" Benji ")
    ben.page.keyboard.press("Enter")
    expect(ben.button("Leave: Benji")).to_be_visible()


def test_a_private_table_is_seen_only_through_its_invite_which_a_phone_can_scan(visitor, referee):
    aya = visitor(**ON_A_PHONE).open()
    aya.field("Seat 2").select_option(label="A friend")
    aya.field("Private: only people I invite can watch").check()
    table, setup = created_by(aya, referee, "Open the table")
    assert setup["replace_after"] == 120
    picture = aya.page.get_by_role("img", name="scan this to join").screenshot()
    [code] = zxingcpp.read_barcodes(Image.open(io.BytesIO(picture)))
    assert code.text == aya.field("Invite link").input_value()
    assert not any(table.invite in request.url for request in aya.requests)

    guest = visitor().watch(table)
    guest.expects_failed_requests = True
    expect(guest.text("This table is private")).to_be_visible()
    guest.page.goto(code.text)
    guest.link("Just watch").click()
    expect(guest.text("Waiting for 1 more player")).to_be_visible()

    table.join("Ben")
    for seat in (0, 1):
        ok(table.set_bot(seat, "standard"))
    for person, hand in ((aya, 3), (guest, 0)):
        person.link("Replay").click()
        expect(person.field("Step")).to_be_visible()
        expect(person.hand).to_have_count(hand)


def test_each_bot_that_the_game_has_is_offered_wherever_one_is_chosen(visitor, referee):
    aya = visitor().open()
    choices = aya.field("Seat 2").get_by_role("option")
    aya.field("Seat 2").select_option(label="Expert bot")
    aya.page.get_by_role("radio").last.check()
    expect(choices).to_have_text(["Easy bot", "Bot", "A friend"])
    expect(aya.field("Seat 2")).to_have_value("standard")
    aya.page.get_by_role("radio").first.check()
    for seat, choice in ((2, "Expert bot"), (3, "A friend"), (4, "A friend")):
        aya.field(f"Seat {seat}").select_option(label=choice)
    table, _ = created_by(aya, referee, "Open the table")

    table.join("Cho")
    expect(aya.text("Waiting for 1 more player")).to_be_visible()
    aya.page.get_by_label("Bot for the open seats").select_option(label="Expert bot")
    aya.button("Fill with bots and start").click()
    expect(aya.hand).to_have_count(3)
    aya.button("Seats").click()
    aya.page.get_by_label("Bot to hand a seat to").select_option(label="Easy bot")
    aya.button("Hand to a bot: Cho").click()
    aya.agree("Hand to a bot")
    expect(aya.log.first).to_have_text("An easy bot plays for Cho.")
    assert [seat["bot"] for seat in table.view()["seats"]] == [None, "expert", "random", "expert"]


def test_a_question_does_not_remove_whoever_has_the_seat_by_now(visitor, referee):
    table = referee.create(seats=[*people(2), {}, {}])
    aya = visitor().open(f"/#/seat/{table.id}/{table.seats[0]}/{table.host}")
    aya.button("Remove: Ben").click()
    table.join("Cho")
    expect(aya.text("Waiting for 1 more player")).to_be_visible()
    expect(aya.dialog).to_contain_text("Ben loses the seat")

    ok(table.post("/seats/1/vacate", table.seats[1]), 204)
    table.join("Ben")
    expect(aya.dialog).to_contain_text("The seats have changed")
    expect(aya.dialog.get_by_role("button")).to_have_text(["Close"])


def test_leaving_does_not_show_the_hand_of_another_player_in_that_browser(visitor, referee):
    table = referee.create()
    aya = visitor().sit(table)
    ben = visitor(beside=aya).sit(table, 1)
    ben.expects_failed_requests = True
    ben.button("Seats").click()
    ben.button("Leave: Ben").click()
    ben.agree("Leave")
    expect(ben.text("You are watching")).to_be_visible()
    expect(ben.reload().text("You are watching")).to_be_visible()
    expect(ben.hand).to_have_count(0)
    expect(aya.hand).to_have_count(3)


def test_an_invite_that_comes_too_late_says_so_and_leads_on(visitor, referee):
    table = referee.create(seats=[*people(2), {}])
    dee = visitor().open(f"/#/join/{table.id}/{table.invite}")
    dee.expects_failed_requests = True
    dee.field("Your name").fill("Dee")
    table.join("Cho")
    dee.button("Take a seat").click()
    expect(dee.text("The game has just begun without you")).to_be_visible()
    expect(dee.link("Just watch")).to_be_visible()

    for seat in range(3):
        ok(table.set_bot(seat, "standard"))
    expect(dee.reload().text("This game is over")).to_be_visible()
    expect(dee.link("New game")).to_be_visible()
    dee.link("See the results").click()
    expect(dee.verdict).to_be_visible()
