"""Who may see the embedded table: tickets, origins, and what a refusal looks like."""

import json

from playwright.sync_api import expect

from harness.processes import wait_until
from tests.browser.site import tags
from tests.browser.visitor import stop_time
from tests.support.apps import AppTable, players
from tests.support.client import Api, ok

# The site's page, pretending to be the frame and the element in turn.
FORGE = """(session) => {
  postMessage({ type: "event", name: "rematch", session }, "*");
  const frame = document.querySelector("startable-table").shadowRoot.querySelector("iframe");
  const sibling = document.body.appendChild(document.createElement("iframe")).contentWindow;
  const settings = { session: "", ticket: "", language: "", styles: {} };
  new sibling.Function("to", "it", "to.postMessage(it, '*')")(frame.contentWindow, { settings });
}"""
# A site whose answers the test gives, one at a time.
SLOW_SITE = """(table) => {
  window.asked = [];
  table.fetchTicket = ({ need }) => new Promise((answer) => asked.push({ need, answer }));
}"""


def private_table(server, game="startups"):
    return AppTable(Api(server.url), server.app_key, players("a", "b", "c"), game, private=True)


def ticket(table, player, seconds=60):
    made = table.post("/tickets", table.key, {"seconds": seconds}, player=player)
    return ok(made, 201)["ticket"]


def confirm_marks_with_an_expired_ticket(member, movable, site_script="() => {}"):
    table = private_table(movable, "stella")
    aya = stop_time(member(movable)).embed(session=table.id, ticket=ticket(table, "a"))
    aya.expects_failed_requests = True
    aya.screen.locator(".face").nth(5).click()
    aya.element.evaluate(site_script)
    movable.skip(61)
    aya.button("Confirm").click()
    aya.heard("expired", at_least=1)
    return table, aya


def test_play_goes_on_where_it_was_when_an_expired_ticket_is_renewed(member, movable):
    table, aya = confirm_marks_with_an_expired_ticket(member, movable)
    expect(aya.screen.locator(".face")).to_have_count(15)

    aya.set(ticket=ticket(table, "a"))
    expect(aya.log.first).to_contain_text("has selected")
    assert table.seen_by("a")["state"]["marks"] == [5]
    expect(aya.notice).to_be_empty()
    expect(aya.connection).to_be_empty()
    assert len(aya.heard("expired")) == 1


def test_a_ticket_that_is_not_renewed_hides_the_hand_and_its_move_is_nobody_elses(member, movable):
    table, aya = confirm_marks_with_an_expired_ticket(member, movable)
    aya.page.clock.run_for(3000)
    expect(aya.text("Your ticket was refused")).to_be_visible()
    expect(aya.screen.locator(".face")).to_have_count(0)

    aya.set(ticket="チケット ?")
    aya.heard("expired", at_least=2)
    aya.set(ticket=ticket(table, "b"))
    expect(aya.prompt).to_contain_text("Mark 1 to 10")
    expect(aya.screen.locator("[data-marked]")).to_have_count(0)
    assert table.seen_by()["version"] == 1
    assert len(aya.heard("expired")) == 2


def answer(visitor, number, body, status=200):
    """Let time pass until the element has asked this many times, and then answer it."""
    wait_until(
        lambda: visitor.page.evaluate("asked.length") == number or visitor.page.clock.run_for(1000)
    )
    respond = "([body, status]) => asked.at(-1).answer(new Response(body, { status }))"
    visitor.page.evaluate(respond, [body, status])


def test_a_renewal_is_asked_for_until_it_comes_and_the_marks_are_kept(member, movable):
    table, aya = confirm_marks_with_an_expired_ticket(member, movable, SLOW_SITE)
    # The first request is never answered.
    answer(aya, 2, "<h1>Down for maintenance</h1>")
    expect(aya.site_failure).to_have_text("The site does not answer. Trying again…")
    answer(aya, 3, "", 503)
    answer(aya, 4, "{}")
    answer(aya, 5, json.dumps({"session": table.id, "ticket": "refused"}))
    answer(aya, 6, json.dumps({"session": table.id, "ticket": ticket(table, "a")}))
    expect(aya.log.first).to_contain_text("has selected")
    expect(aya.site_failure).to_have_count(0)
    assert table.seen_by("a")["state"]["marks"] == [5]


def test_a_rematch_is_asked_for_until_the_site_gives_or_refuses_it(member, referee):
    table = referee.create()
    for seat in range(3):
        ok(table.set_bot(seat, "standard"))
    aya = stop_time(member()).sit(table, rematch="")
    aya.element.evaluate(SLOW_SITE)
    aya.button("Play again").click()
    answer(aya, 1, "Log in first.", 401)
    assert aya.heard("denied", at_least=1) == [{"need": "rematch", "status": 401}]
    expect(aya.site_failure).to_contain_text("The site refused")

    aya.button("Play again").press("Enter")
    answer(aya, 2, "", 429)
    rematch = ok(table.post("/rematch", table.host, {"return_seats": True}))["id"]
    answer(aya, 3, json.dumps({"session": rematch, "ticket": table.seats[0]}))
    expect(aya.hand).to_have_count(3)
    assert aya.page.evaluate("asked.map(({ need }) => need)") == ["rematch"] * 3


def test_each_failure_shows_its_cause(member, movable):
    guest = member(movable).embed()
    guest.expects_failed_requests = True
    expect(guest.text("the element has no session attribute")).to_be_visible()
    guest.set(session="0" * 32)
    expect(guest.text("The game server has no such session")).to_be_visible()
    table = private_table(movable)
    guest.set(session=table.id)
    expect(guest.text("The site has given no ticket")).to_be_visible()
    assert guest.heard("expired") == []

    guest.page.route("**/v1/**", lambda route: route.abort())
    guest.set(ticket=ticket(table, None))
    expect(guest.connection).to_contain_text("the server cannot be reached")
    guest.page.unroute("**/v1/**")
    expect(guest.text("You are watching")).to_be_visible()


def test_a_frame_that_cannot_load_says_so_and_tries_again(member, referee):
    guest = member()
    guest.expects_failed_requests = True
    guest.page.clock.install()
    guest.page.route("**/static/frame/**", lambda route: route.abort())
    guest.watch(referee.create())
    expect(guest.failure).to_contain_text("The game server cannot be reached")
    guest.page.unroute("**/static/frame/**")
    guest.page.clock.fast_forward(5000)
    expect(guest.text("You are watching")).to_be_visible()
    expect(guest.failure).to_have_count(0)


def test_an_origin_that_is_not_allowed_can_neither_frame_the_table_nor_message_it(
    member, movable, site
):
    table = private_table(movable)
    other_origin = site.url.replace("127.0.0.1", "localhost")
    page = site.publish(tags(movable.url, {"session": table.id, "ticket": ticket(table, "a")}))
    stranger = member(movable)
    stranger.allowed.append(other_origin)
    stranger.tolerated += ["Framing", "Refused to frame", "Failed to load resource"]
    stranger.page.goto(page.replace(site.url, other_origin))
    expect(stranger.failure).to_contain_text(f"does not allow {other_origin} to show its tables")

    # Even if a proxy drops the policy, the frame does not answer.
    def drop_the_policy(route):
        route.fulfill(body=route.fetch().text(), content_type="text/html")

    stranger.page.route("**/frame/index.html", drop_the_policy)
    stranger.page.add_init_script("addEventListener('message', () => window.messaged = true)")
    stranger.reload()
    stranger.page.frames[1].wait_for_function("() => window.messaged", polling=50)
    assert stranger.evaluate("document.getElementById('app').innerHTML") == ""
    assert not any("/v1/" in request.url for request in stranger.requests)


def test_an_origin_may_be_allowed_by_a_pattern(member, movable, site):
    table = private_table(movable)
    club = site.url.replace("127.0.0.1", "club.localhost")
    page = site.publish(tags(movable.url, {"session": table.id, "ticket": ticket(table, "a")}))
    aya = member(movable)
    aya.allowed.append(club)
    aya.page.goto(page.replace(site.url, club))
    expect(aya.hand).to_have_count(3)


def test_only_the_frames_page_may_be_framed(movable, site):
    def framed_by(path):
        policy = Api(movable.url).get(path).headers["content-security-policy"]
        return policy.partition("frame-ancestors ")[2]

    assert (
        framed_by("/static/frame/index.html") == f"{site.url} http://*.localhost:{site.server_port}"
    )
    assert {framed_by(path) for path in ("/", "/static/index.html", "/docs")} == {"'none'"}


def test_neither_side_heeds_a_message_from_another_window(member, referee):
    table = referee.create()
    aya = member().sit(table)
    aya.page.evaluate(FORGE, table.id)
    aya.draw()
    assert aya.heard("rematch") == []
