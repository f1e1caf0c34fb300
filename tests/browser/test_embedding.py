"""<startable-table> on another site's page: its attributes, events and style."""

import pytest
from playwright.sync_api import expect

from harness.processes import wait_until
from tests.browser.site import tags
from tests.browser.visitor import stop_time
from tests.support.client import BOT, DRAW, Api, ok, people

# What React and Vue do: make the element before its script has loaded, and set properties.
FRAMEWORK = """async ([script, session, ticket]) => {
  const table = document.createElement("startable-table");
  Object.assign(table, { session, ticket, language: undefined });
  table.setAttribute("rematch", "false");
  document.body.append(table);
  await import(script);
  return [table.getAttribute("session"), table.rematch, table.childNodes.length];
}"""


def nearly_over(referee, **setup):
    """A game of Startups in which Aya has one move left, and the bots do the rest."""
    whole = referee.create(seats=[*people(1), BOT, BOT], seed="nearly over")
    whole.play()
    moves = [{"seat": move["seat"], "action": move["action"]} for move in whole.record()["moves"]]
    last = max(index for index, move in enumerate(moves) if move["seat"] == 0)
    seats = [*people(1), BOT, BOT]
    return referee.create(seats=seats, seed="nearly over", moves=moves[:last], **setup)


def test_a_game_is_finished_replayed_and_played_again_without_leaving_the_site(member, referee):
    table = nearly_over(referee)
    aya = member().sit(table)
    [opening] = aya.heard("change", at_least=1)
    assert opening == table.view(0, seen=0, language="en")
    aya.play_to_the_end()
    [end] = aya.heard("finished", at_least=1)
    assert end["outcome"] == table.view()["outcome"]
    versions = [view["version"] for view in aya.heard("change")]
    assert versions == sorted(set(versions))
    assert versions[-1] == end["version"]
    expect(aya.button("Play again")).to_have_count(0)

    aya.button("Replay").click()
    aya.button("Step forward").click()
    expect(aya.hand).to_have_count(4)
    aya.field("Whose view").select_option(label="Spectator")
    expect(aya.hand).to_have_count(0)
    aya.field("Step").press("End")
    expect(aya.screen.get_by_role("link")).to_have_count(0)
    aya.button("Back to the table").click()
    aya.set(rematch=True)
    aya.button("Play again").click()
    assert aya.heard("rematch", at_least=1)[0]["id"] == table.id
    assert len(aya.heard("change")) == len(versions)

    rematch = ok(table.post("/rematch", table.host))["id"]
    expect(aya.text("A rematch has begun")).to_be_visible()
    assert not any(rematch in request.url for request in aya.requests)
    aya.set(session=rematch, ticket=table.seats[0])
    expect(aya.prompt).to_contain_text("Your turn")
    assert len(aya.heard("finished")) == 1
    assert aya.page.evaluate("history.length") == 2


def test_the_lobby_has_no_links_and_no_host_even_with_the_hosts_token(member, referee):
    table = referee.create(seats=[*people(2), {}])
    host = member().embed(session=table.id, ticket=table.host)
    expect(host.text("Waiting for 1 more player")).to_be_visible()
    expect(host.screen.get_by_role("button")).to_have_text(["Seats", "Rules"])
    table.join("Cho")
    host.button("Seats").click()
    expect(host.prompt).to_contain_text("Waiting for Aya")
    expect(host.dialog.get_by_role("button")).to_have_text(["Close"])
    expect(host.screen.locator("a, input")).to_have_count(0)


def test_attributes_take_effect_at_once_and_no_token_is_read_or_kept(visitor, member, referee):
    table = referee.create()
    cho = visitor().sit(table, 2)
    stored = "JSON.stringify([localStorage, sessionStorage])"
    guest = member(beside=cho).watch(table)
    expect(guest.text("You are watching")).to_be_visible()
    assert table.seats[2] in guest.evaluate(stored), "the frame shares the table's storage"

    for seat, name in enumerate(["Aya", "Ben"]):
        guest.set(ticket=f" {table.seats[seat]}\n")
        expect(guest.screen.locator(".own")).to_contain_text(name)
    guest.set(language="ja-JP")
    expect(guest.button("ルール")).to_be_visible()
    expect(guest.prompt).to_have_text("Ayaを待っています。")
    guest.set(ticket=None, language=None)
    expect(guest.text("You are watching")).to_be_visible()
    expect(guest.hand).to_have_count(0)

    assert not any(token in guest.evaluate(stored) for token in table.seats[:2])
    guest.set(session=referee.create("stella").id)
    expect(guest.screen.locator(".face")).to_have_count(15)


def test_several_tables_keep_apart_and_one_can_be_removed_and_put_back(member, referee):
    first, second = referee.create(), referee.create("stella")
    seats = [{"session": table.id, "ticket": table.seats[0]} for table in (first, second)]
    aya = member()
    aya.visit("<input autofocus>" + tags(aya.url, *seats))
    other = aya.page.locator("iframe").last.content_frame
    expect(other.locator(".face")).to_have_count(15)
    expect(aya.hand).to_have_count(3)
    # Neither table has taken the keyboard, or scrolled the page.
    expect(aya.page.locator("input")).to_be_focused()
    assert aya.page.evaluate("scrollY") == 0

    element = aya.element.element_handle()
    element.evaluate("(it) => it.remove()")
    ok(first.act(0, DRAW))
    element.evaluate("(it) => document.body.prepend(it)")
    expect(aya.hand).to_have_count(4)
    heard = sorted((view["game"], view["version"]) for view in aya.heard("change", at_least=3))
    assert heard == [("startups", 1), ("startups", 2), ("stella", 1)]


def test_the_element_can_be_moved_in_any_way(member, referee):
    table = referee.create("stella")
    aya = member().sit(table)
    element = aya.element.element_handle()
    faces, marked = aya.screen.locator(".face"), aya.screen.locator(".tile[data-marked]")
    faces.first.click()
    element.evaluate("(it) => document.body.moveBefore(it, null)")
    faces.last.click()
    expect(marked).to_have_count(2)

    element.evaluate("(it) => document.body.prepend(it)")
    expect(marked).to_have_count(0)
    faces.first.click()

    # Another document, as a picture-in-picture window has.
    element.evaluate("""(it) => {
      const other = Object.assign(document.createElement("iframe"), { id: "other", height: 700 });
      document.body.appendChild(other).contentDocument.body.append(it);
    }""")
    moved = aya.page.frame_locator("#other").locator("startable-table")
    expect(moved).to_have_css("height", "640px")
    expect(moved.frame_locator("iframe").locator(".face").first).to_be_visible()


@pytest.mark.parametrize(
    "headers",
    [
        {"Cross-Origin-Embedder-Policy": "require-corp"},
        {
            "Cross-Origin-Embedder-Policy": "credentialless",
            "Cross-Origin-Opener-Policy": "same-origin",
        },
    ],
)
def test_the_table_loads_on_a_page_with_an_embedder_policy(member, referee, headers):
    table, aya = referee.create("stella"), member()
    aya.expects_failed_requests = True
    aya.visit(tags(aya.url, {"session": table.id, "ticket": table.seats[0]}), headers)
    expect(aya.screen.locator(".face [data-loaded]")).to_have_count(15)
    expect(aya.failure).to_have_count(0)
    assert aya.page.evaluate("history.length") == 2


def test_a_silent_frame_is_tried_with_a_policy_but_a_slow_one_is_left_to_load(member, referee):
    table, aya, held = referee.create(), stop_time(member()), []
    # Firefox and Safari say nothing of a frame that a policy blocks, as if it never came.
    aya.page.route("**/frame/index.html", lambda route: None)
    aya.page.route("**/frame/main.js", lambda route: held.append(route))
    aya.page.add_init_script("addEventListener('message', () => window.messaged = true)")
    page = aya.site.publish(tags(aya.url, {"session": table.id, "ticket": table.seats[0]}))
    with aya.page.expect_request("**/frame/index.html"):
        aya.page.goto(page, wait_until="commit")
    aya.page.clock.run_for(2000)
    wait_until(lambda: aya.page.evaluate("window.messaged") and held)

    aya.page.clock.run_for(10_000)
    held[0].continue_()
    expect(aya.hand).to_have_count(3)
    assert aya.evaluate("location.search") == "?coep=credentialless"
    assert sum("origins.js?" in request.url for request in aya.requests) == 1


def test_a_framework_can_set_properties_before_the_script_has_loaded(member, referee):
    table = referee.create()
    aya = member().visit("<body>")
    arguments = [f"{aya.url}/static/embed.js", table.id, table.seats[0]]
    assert aya.page.evaluate(FRAMEWORK, arguments) == [table.id, False, 0]
    aya.draw()


def test_style_variables_reach_the_frame_and_follow_the_sites_changes(member, referee):
    aya = member().sit(referee.create(), style="--startable-background: rgb(250, 240, 230)")
    page = aya.screen.locator(".page")
    expect(page).to_have_css("background-color", "rgb(250, 240, 230)")
    aya.page.add_style_tag(content=":root { --startable-text: navy; --startable-accent: 12px }")
    expect(aya.screen.locator("body")).to_have_css("color", "rgb(0, 0, 128)")
    assert "accent" not in aya.screen.locator("html").get_attribute("style")


def test_any_origin_may_load_the_scripts_and_their_types(movable):
    def allowed(name):
        answer = Api(movable.url).get(f"/static/{name}", headers={"Origin": "http://localhost:1"})
        assert answer.status_code == 200
        return answer.headers.get("access-control-allow-origin")

    names = ["client.js", "client.d.ts", "api.d.ts", "embed.js", "embed.d.ts", "embed/frame.js"]
    assert {allowed(name) for name in names} == {"*"}
    assert allowed("main.js") is None
