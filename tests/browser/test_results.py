"""A player can tell why the game ended as it did, and watch it again."""

import re

from playwright.sync_api import expect

from tests.support.client import BOT, ok

BOTS = [BOT] * 4


def a_game(referee, wanted, **setup):
    """A finished game of bots whose state is as wanted."""
    for seed in range(400):
        table = referee.create(seats=[{"bot": "random"}] * 5, seed=str(seed), **setup)
        if wanted(table.created["state"]):
            return table
    raise AssertionError("no such game")


def test_startups_shows_each_sum_the_tie_break_and_why_nobody_pays(visitor, referee):
    def wanted(state):
        [result] = state["results"]
        paid = {payment["company"] for payment in result["payments"]}
        return result["tie_break"] == "chips_received" and 10 not in paid

    table = a_game(referee, wanted)
    [result] = table.created["state"]["results"]
    guest = visitor().watch(table)
    winner = f"Bot {result['ranking'][0] + 1}"
    expect(guest.page.locator(".reasons")).to_contain_text(f"{winner} received more chips")
    expect(guest.page.locator(".payouts li").last).to_contain_text("tie for the most")

    sums = guest.page.locator(".sum").all_inner_texts()
    for seat, text in zip(result["ranking"], sums, strict=True):
        held, paid, received, worth, score = map(int, re.findall(r"-?\d+", text))
        assert held - paid + received * worth == score == result["scores"][seat]


def test_a_match_says_that_its_totals_are_points_and_what_broke_a_tie(visitor, referee):
    table = a_game(referee, lambda it: it["match_tie_break"] == "firsts", options={"rounds": 4})
    reasons = visitor().watch(table).page.locator(".reasons p")
    expect(reasons).to_contain_text(["won more rounds", "These are match points"])


def test_stellas_recap_shows_what_each_card_earned_the_fall_and_the_penalty(visitor, referee):
    table = referee.create("stella")
    aya = visitor().sit(table)
    for seat, positions in enumerate([[0, 1, 2, 3], [0, 1, 3], [0]]):
        ok(table.act(seat, {"type": "select", "positions": positions}))
    for seat, position in [(0, 0), (1, 1), (0, 2), (1, 3)]:
        ok(table.act(seat, {"type": "reveal", "position": position}))

    rows = aya.page.locator(".tallies > li")
    own, bens = (rows.filter(has_text=re.compile(name)) for name in ("Aya", "Ben"))
    expect(own.locator(".marks > li > small")).to_have_text(["+2", "+3", "Fall", "0"])
    expect(own.locator(".sum")).to_have_text(re.compile("^5 . 2 for falling in the dark.* = 3$"))
    expect(bens.locator(".marks > li > small")).to_have_text(["+2", "+3", "+3"])


def test_a_replay_steps_slides_and_shows_any_seat_and_its_link_opens_there(visitor, referee):
    table = referee.create(seats=BOTS, options={"rounds": 4}, seed="replay")
    views = ok(referee.get(f"{table.path}/history", seat=2))["views"]
    guest = visitor().watch(table)
    guest.link("Replay").click()
    guest.button("Step forward").click()
    told = guest.page.locator(".prompt")
    expect(told).to_have_text(views[1]["events"][0]["text"])
    expect(guest.hand).to_have_count(0)

    guest.field("Whose view").select_option(label="Bot 3")
    expect(guest.page.locator(".own")).to_contain_text("Bot 3")
    guest.field("Step").fill("7")
    guest.button("Step back").click()
    guest.button("Share").click()
    friend = visitor()
    friend.page.goto(guest.field("Link to this moment").input_value())
    hand = [str(company) * 2 for company in views[6]["state"]["hand"]]
    expect(friend.hand).to_have_text(hand)
    expect(friend.moves.filter(has_not_text="→")).to_have_count(0)

    # A match has more versions than one page of history.
    friend.field("Step").press("End")
    expect(friend.verdict).to_contain_text("wins")
    expect(friend.log).to_have_count(len(table.view(seen=0)["events"]))


def test_a_replay_of_an_unfinished_game_leads_to_its_table(visitor, referee):
    table = referee.create()
    guest = visitor().open(f"/#/replay/{table.id}")
    expect(guest.prompt).to_contain_text("Waiting for Aya")
