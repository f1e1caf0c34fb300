"""The client on a good day."""

import pytest

from tests.support.client import BOT, DRAW, Table, ok, people, types

PLAY_TO_THE_END = """
const play = (table) => new Promise((finished, failed) => {
  table.subscribe(({ view, pending }) => {
    if (view?.outcome) finished();
    else if (view?.pick && !pending) table.pick(view.pick.options.slice(0, 2)).catch(failed);
    else if (view?.legal_actions[0] && !pending) table.act(view.legal_actions[0]).catch(failed);
  });
});
const server = connect();
const created = await server.create({ game, seats: [{ name: "Aya" }, {}, { bot: "standard" }] });
const { session, tokens } = created;
await follow(session.id, tokens.seats[0]);
const { token } = await server.join(session.id, tokens.invite, { name: "Ben" });
await Promise.all([play(table), play(server.table(session.id, token))]);
return created;
"""


@pytest.mark.parametrize("game", ["startups", "stella"])
def test_two_people_play_a_whole_game_and_hear_each_event_once(js, referee, game):
    table = Table(referee, js(PLAY_TO_THE_END, game=game))
    held = js.agrees_with(table)
    assert (held["view"]["status"], held["rewinds"]) == ("finished", 0)
    told = js("return [...new Set(snapshots.map((s) => s.view))].flatMap((v) => v?.events ?? [])")
    assert told == held["events"]
    assert js("return count('/stream')") == 2
    assert table.seats[0] not in str(js("return sent"))


def test_a_listener_is_called_at_once_and_with_a_new_frozen_snapshot_for_each_change(node, referee):
    node.follow(referee.create())
    node("await table.act(action)", action=DRAW)
    snapshots = node("return snapshots")
    assert snapshots[0] == {
        "view": None,
        "events": [],
        "connected": False,
        "reconnecting": False,
        "pending": None,
        "problem": None,
        "rewinds": 0,
    }
    moving = [(each["pending"], each["view"]["version"]) for each in snapshots[-3:]]
    assert moving == [(DRAW, 1), (DRAW, 2), (None, 2)]
    assert node("return snapshots.every((s) => Object.isFrozen(s) && Object.isFrozen(s.events))")
    assert node("return table.snapshot === snapshots.at(-1)")


def test_a_table_that_nobody_listens_to_can_move_and_a_double_click_is_one_move(node, referee):
    table = referee.create()
    code = """
    const table = connect().table(id, token);
    const [first, second] = await Promise.all([table.act(action), table.act(action)]);
    return [first.version, second.version, table.snapshot.view.version, count("/actions")];
    """
    assert node(code, id=table.id, token=table.seats[0], action=DRAW) == [2, 2, 2, 1]


def test_a_refused_move_throws_the_servers_problem_and_ends_nothing(js, referee):
    table = referee.create()
    js.follow(table, 1)
    problem = js("return refusal(table.act(action))", action=DRAW)
    assert (problem["code"], problem["status"]) == ("not_your_turn", 409)
    assert problem["detail"] == table.act(1, DRAW, language="en").json()["detail"]
    assert js("return refusal(table.pick([1]))")["code"] == "wrong_phase"
    table.play(1)
    held = js.agrees_with(table, 1)
    assert (held["pending"], held["problem"]) == (None, None)


def test_a_move_that_was_chosen_on_an_earlier_screen_is_refused(node, referee):
    table = referee.create(seats=[*people(1), BOT, BOT])
    table.play(2)
    node.follow(table)
    assert node("return refusal(table.act(move, {seen: 1}))", move=DRAW)["code"] == "stale_view"


def test_a_seat_that_the_start_renumbers_is_no_rewind(node, referee):
    table = referee.create(seats=[{}, *people(3)])
    node.follow(table, 1)
    node("await table.request('POST', 'start', {}, { token })", token=table.host)
    held = node.agrees_with(table, 1)
    assert (held["view"]["you"], held["rewinds"]) == (0, 0)


def test_any_other_route_can_be_called(js, referee):
    table = referee.create(seats=[BOT] * 3)
    js.follow(table, None)
    history = js("return table.request('GET', '/history', null, { query: { limit: 2 } })")
    assert history["views"] == table.history(limit=2, language="en")
    assert js("return connect().request('GET', 'games')") == ok(referee.get("/v1/games"))
    assert js("return table.request('DELETE', '', null, { token })", token=table.host) is None
    assert table.get().status_code == 404


def test_a_pasted_address_and_token_work_and_a_wrong_one_is_named(node, referee, server):
    table = referee.create()
    read = "return connect(url).table(id, token).refresh()"
    pasted = {"url": f" {server.url}/#/ ", "token": f" {table.seats[1]}\n"}
    assert node(read, id=table.id, **pasted)["you"] == 1
    refused = "return refusal(connect().table(id, token).refresh())"
    assert node(refused, id=table.id, token="あいことば")["code"] == "invalid_token"
    assert node(refused, id="no/such?id", token=None)["code"] == "not_found"
    no_scheme = "try { connect('localhost:8000') } catch (error) { return error.message }"
    assert "must start with http://" in node(no_scheme)


def test_a_name_with_a_line_separator_arrives_whole(node, referee):
    table = referee.create()
    node.follow(table)
    ok(table.rename(1, "Ben\u2028data: {}"))
    assert types(node.agrees_with(table)["events"])[-1] == "seat_changed"


def test_time_is_told_by_the_servers_clock_but_not_by_a_long_polls_old_date(node):
    code = """
    const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toUTCString();
    const server = connect();
    network = async () => Response.json({}, { headers: { Date: inHours(1) } });
    await server.request("GET", "games");
    network = async () => Response.json({}, { headers: { Date: inHours(0.5) } });
    await server.request("GET", "sessions/any", null, { query: { wait: 25 } });
    return server.timeUntil(inHours(2));
    """
    assert node(code) == pytest.approx(3_600_000, abs=60_000)


def test_a_listener_that_throws_is_reported_and_stops_nothing(node, referee):
    table = referee.create()
    node.follow(table)
    node("""
    globalThis.uncaught = new Set();
    process.on("uncaughtException", ({ message }) => uncaught.add(message));
    table.subscribe(() => { throw new Error("A fault in the drawing.") });
    """)
    for _ in range(2):
        table.play(1)
        node.agrees_with(table)
    assert node("return [...uncaught]") == ["A fault in the drawing."]


def test_the_connection_is_open_only_while_anyone_listens(node, referee):
    table = referee.create()
    node.follow(table)
    node("globalThis.stopOther = table.subscribe(() => {}); stop(); stop()")
    table.play(1)
    node.agrees_with(table)
    assert node("stopOther(); return table.snapshot.connected") is False
    table.play(2)
    node("table.subscribe(() => {})(); table.subscribe(() => {})")
    assert node.agrees_with(table)["rewinds"] == 0


def test_moves_go_through_with_more_tabs_than_the_browser_has_connections(new_tab, referee):
    table = referee.create()
    tabs = []
    for _ in range(7):
        tabs.append(new_tab())
        tabs[-1].follow(table)
    tabs[0]("await table.act(action)", action=DRAW)
    for tab in tabs:
        tab.agrees_with(table)
