"""Outages, crowds of tabs and changes of seat, at the ordinary table and the embedded one."""

import pytest
from playwright.sync_api import expect

from harness.processes import wait_until
from tests.browser.visitor import stop_time
from tests.support.client import BOT, DRAW, ok, people, types

# The player looks elsewhere, and whatever would reach them there is noted.
ELSEWHERE = """
document.hasFocus = () => false;
window.alerts = [];
window.Notification = class {
  static permission = "default";
  static requestPermission() { this.permission = "granted"; }
  constructor(title, { body }) { alerts.push(`${title}: ${body}`); }
  close() {}
};
window.notes = 0;
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};
"""


def test_moves_go_through_with_six_tabs_open_and_the_oldest_still_alerts(player, referee):
    theirs, yours = referee.create(first_seat=2), referee.create()
    oldest = player()
    oldest.page.add_init_script(ELSEWHERE)
    oldest.sit(theirs).button("Alert me").click()
    expect(oldest.field("Sound and notification on my turn")).to_be_checked()
    sample = oldest.evaluate("notes")
    for _ in range(5):
        newest = player(beside=oldest).sit(yours)
    newest.draw()

    theirs.play(1)
    expect(oldest.log.first).to_contain_text("Cho draws")
    assert oldest.page.evaluate("alerts") == []
    theirs.play(1)
    expect(oldest.prompt).to_contain_text("Your turn")
    wait_until(lambda: oldest.page.evaluate("alerts") == ["Your turn: Startups"])
    assert oldest.evaluate("notes") == 2 * sample > 0


def test_a_move_waits_out_a_long_outage_and_stellas_marks_stay_as_sent(player, referee):
    table = referee.create("stella")
    aya, attempts = stop_time(player()).sit(table), []
    aya.expects_failed_requests = True
    aya.page.route("**/actions?*", lambda route: (attempts.append(1), route.abort()))
    faces = aya.screen.locator(".face")
    faces.nth(3).click()
    aya.button("Confirm").click()
    expect(aya.prompt).to_have_text("Waiting to be sent: the 1 that you chose")

    ok(table.act(1, {"type": "select", "positions": [0]}))
    expect(aya.log.first).to_have_text("Ben has selected.")
    wait_until(lambda: aya.page.clock.fast_forward(5000) or len(attempts) > 12)
    expect(aya.prompt).to_contain_text("Waiting to be sent")
    faces.nth(4).dispatch_event("click")
    expect(aya.screen.locator("[data-marked]")).to_have_count(1)

    aya.page.unroute("**/actions?*")
    wait_until(lambda: aya.page.clock.fast_forward(5000) or table.view(0)["state"]["marks"])
    assert table.view(0)["state"]["marks"] == [3]


def test_a_waiting_move_is_named_locks_the_rest_and_is_dropped_if_it_is_too_late(player, referee):
    table = referee.create()
    aya = player().sit(table)
    aya.expects_failed_requests = True
    aya.page.route("**/actions?*", lambda route: route.abort())
    aya.moves.first.click()
    [label] = table.view(0, language="en")["text"]["labels"]
    expect(aya.prompt).to_have_text(f"Waiting to be sent: {label}")
    expect(aya.screen.locator(".board button:enabled")).to_have_count(0)
    ok(table.act(0, DRAW))
    expect(aya.hand).to_have_count(4)
    aya.page.unroute("**/actions?*")
    expect(aya.notice).to_contain_text("The game has moved on")
    assert types(table.view(seen=0)["events"]).count("drew") == 1


def test_a_change_that_must_wait_for_the_last_one_says_so(visitor, referee):
    table = referee.create(move_seconds=600)
    aya = visitor().host(table)
    aya.page.route("**/pause?*", lambda route: None)
    aya.button("Pause the game").click()
    aya.button("Seats").click()
    aya.dialog.get_by_label("Time for each move").select_option(label="1 day")
    expect(aya.notice).to_contain_text("still being sent")


def test_handing_over_a_seat_never_ends_the_game_without_a_warning(player, referee):
    table = referee.create(seats=[*people(2), BOT])
    aya = player()
    aya.expects_failed_requests = True
    aya.sit(table).button("Seats").click()

    # Ben goes while her request is held up, so she has had no warning.
    def ben_goes_meanwhile(route):
        ok(table.set_bot(1, "standard"))
        route.abort()

    aya.page.route("**/bot?*", ben_goes_meanwhile, times=1)
    aya.button("Hand to a bot: Aya").click()
    aya.agree("Hand to a bot")
    expect(aya.notice).to_contain_text("The seats have changed")
    assert table.view()["status"] == "active"

    aya.button("Hand to a bot: Aya").click()
    expect(aya.dialog).to_contain_text("finish the game at once")
    ok(table.set_bot(1, None))
    expect(aya.dialog).to_contain_text("The seats have changed")
    expect(aya.dialog.get_by_role("button")).to_have_text(["Close"])


def test_a_replay_names_the_view_that_it_shows_when_another_fails_to_load(player, referee):
    table = referee.create(seats=[BOT] * 3)
    guest = player().watch(table)
    guest.expects_failed_requests = True
    guest.text("Replay").click()
    viewpoint = guest.field("Whose view")
    viewpoint.select_option(label="Bot 1")
    expect(guest.screen.locator(".own")).to_contain_text("Bot 1")

    failure = {"code": "internal_error", "detail": ""}
    guest.page.route("**/history?*", lambda route: route.fulfill(status=500, json=failure))
    viewpoint.select_option(label="Bot 2")
    expect(guest.notice).to_contain_text("could not do that")
    expect(viewpoint).to_have_value("0")


@pytest.mark.parametrize(
    ("shell", "locale", "lines"),
    [
        (
            "visitor",
            "en",
            [
                "The host gives token Cho's seat and a new link.",
                "The host gives Ben a new link.",
                "An expert bot plays for Cho.",
                "A bot plays for Ben.",
            ],
        ),
        (
            "member",
            "ja",
            [
                "ホストがChoの席をtokenに引き継ぎ、リンクを再発行しました。",
                "ホストがBenの席のリンクを再発行しました。",
                "Choの代わりに強いボットがプレイします。",
                "Benの代わりにボットがプレイします。",
            ],
        ),
    ],
)
def test_the_log_uses_a_players_words(request, referee, shell, locale, lines):
    table = referee.create()
    ok(table.set_bot(1, "standard"))
    ok(table.set_bot(2, "expert"))
    ok(table.post("/seats/1/token", table.host, {}))
    ok(table.post("/seats/2/token", table.host, {"name": "token"}))
    aya = request.getfixturevalue(shell)(locale=locale).sit(table)
    assert aya.log.all_inner_texts()[:4] == lines
    expect(aya.screen.locator(".prompt")).to_contain_text(lines[0])


def test_a_game_that_the_page_cannot_draw_is_named(player, referee):
    table = referee.create()
    guest = player()
    guest.page.route("**/v1/games?*", lambda route: route.fulfill(json={"games": []}))
    guest.watch(table)
    expect(guest.text("the game “startups”, which this page cannot draw")).to_be_visible()
