"""Restarts, lost answers, proxies and lost moves."""

import pytest

from tests.client.surroundings import lost_afterwards
from tests.support.client import DRAW, ok, types

DROP_MOVES = """
network = (url, options) =>
  url.includes("/actions") ? Promise.reject(new TypeError("offline")) : fetch(url, options);
"""
MEND = "network = (url, options) => fetch(url, options);"


def test_a_move_waits_out_a_restart_and_nothing_is_missed(js, referee, server):
    table = referee.create()
    js.follow(table)
    server.kill()
    try:
        js("globalThis.move = table.act(action)", action=DRAW)
        away = js.until("reconnecting")
    finally:
        server.start()
    assert (away["connected"], away["pending"], away["problem"]) == (False, DRAW, None)
    assert js("return move")["version"] == 2
    table.play(3)
    held = js.agrees_with(table)
    assert (held["reconnecting"], held["pending"], held["rewinds"]) == (False, None, 0)


def test_a_create_a_join_and_a_move_whose_answers_are_lost_are_each_made_once(js):
    code = """
    const mishaps = [
      () => Promise.reject(new TypeError("offline")),
      () => new Response("<h1>Bad gateway</h1>", { status: 502 }),
      () => new Response("<h1>Log in to this network</h1>"),
    ];
    let posts = 0;
    network = async (url, options) => {
      const answer = await fetch(url, options);
      return options.method === "POST" && ++posts % 2 ? mishaps.pop()() : answer;
    };
    const server = connect();
    const seats = [{}, {}, { bot: "standard" }];
    const { session, tokens } = await server.create({ game: "startups", seats });
    const { token } = await server.join(session.id, tokens.invite, { name: "Aya" });
    await fetch(`${url}/v1/sessions/${session.id}/start`, {
      method: "POST",
      headers: { Authorization: `Bearer ${tokens.host}` },
      body: '{"bot": "standard"}',
    });
    await follow(session.id, token);
    await table.act({ type: "draw" });
    return [table.snapshot, sent.map(({ key }) => key).filter(Boolean)];
    """
    held, keys = js(code, url=js.server)
    assert (len(keys), len(set(keys)), keys[::2]) == (6, 3, keys[1::2])
    assert [seat["bot"] for seat in held["view"]["seats"]] == [None, "standard", "standard"]
    assert types(held["events"]).count("drew") == 1


def test_other_requests_give_up_and_say_why(node):
    code = """
    const retried = [];
    const onRetry = ({ code }) => retried.push(code);
    network = async () => new Response("No such page", { status: 404 });
    const lost = await refusal(connect().request("GET", "games", null, { attempts: 2, onRetry }));
    network = async () => new Response("Log in", { status: 401 });
    return [retried, lost, await refusal(connect().request("GET", "games"))];
    """
    retried, lost, locked = node(code)
    assert (retried, lost["temporary"], lost["status"]) == (["unreachable"], True, 404)
    assert (locked["code"], locked["temporary"]) == ("proxy_password", False)


def test_a_passing_fault_in_the_server_does_not_end_the_table(node, referee):
    table = referee.create()
    fault = {"code": "internal_error", "detail": "Something went wrong."}
    code = "network = async () => Response.json(fault, { status: 500 }); listen(id, token)"
    node(code, id=table.id, token=table.seats[0], fault=fault)
    assert node.until("reconnecting || problem")["problem"] is None
    node(MEND)
    node.agrees_with(table)


def test_a_move_can_be_called_off(node, referee):
    node.follow(referee.create())
    code = """
    const calledOff = new AbortController();
    const options = { signal: calledOff.signal, onRetry: () => calledOff.abort() };
    return [await table.act(action, options).catch(({ name }) => name), table.snapshot.pending];
    """
    assert node(DROP_MOVES + code, action=DRAW) == ["AbortError", None]


def test_long_polls_take_over_behind_a_proxy_that_buffers(node, referee, proxy):
    table = referee.create()
    node.follow(table, url=proxy.url)
    for polls in range(1, 4):
        node.until("count('wait=') === polls", polls=polls)
        table.play(1)
        node.agrees_with(table)
    assert node("return count('/stream')") == 1
    assert not node("return snapshots.some(({ reconnecting }) => reconnecting)")


def test_a_stream_that_falls_behind_a_moves_answer_is_given_up(node, referee):
    table = referee.create()
    node("""
    network = async (url, options) => {
      const answer = await fetch(url, options);
      if (!url.includes("/stream")) return answer;
      const transform = (chunk, out) => {
        if (!globalThis.stalled) out.enqueue(chunk);
        globalThis.stalled = true;
      };
      return new Response(answer.body.pipeThrough(new TransformStream({ transform })));
    };
    """)
    node.follow(table)
    node.until("globalThis.stalled")
    node("await table.act(action)", action=DRAW)
    table.play(2)
    node.agrees_with(table)
    assert node.until("count('wait=') > 0")["rewinds"] == 0


@pytest.mark.parametrize(
    ("js", "transport"),
    [("node", "stream"), ("browser", "stream"), ("node", "long poll")],
    indirect=["js"],
)
def test_moves_that_the_store_loses_are_taken_back(js, referee, store, proxy, transport):
    table = referee.create()
    js.follow(table, url=proxy.url if transport == "long poll" else None)
    js.until("count(part) > 0", part="wait=" if transport == "long poll" else "/stream")
    with lost_afterwards(store, table):
        table.play(4)
        js.agrees_with(table)
    ok(table.rename(1, "Benjamin"))
    js.until("rewinds === 1")
    table.play(4)
    assert js.agrees_with(table)["rewinds"] == 1


def test_versions_that_were_lost_and_made_again_while_it_was_away_are_noticed(node, referee, store):
    table = referee.create()
    with lost_afterwards(store, table):
        table.play(2)
        node.follow(table)
        node("stop()")
    ok(table.rename(1, "Benjamin"))
    table.play(4)
    node("table.subscribe(() => {})")
    assert node.agrees_with(table)["rewinds"] == 1


def test_a_waiting_move_is_dropped_if_its_position_has_been_lost(node, referee, store):
    table = referee.create()
    with lost_afterwards(store, table):
        ok(table.rename(1, "Benjamin"))
        node.follow(table)
        node(DROP_MOVES + "globalThis.move = refusal(table.act(action))", action=DRAW)
    ok(table.rename(2, "Chopin"))
    node.until("rewinds === 1")
    assert node(MEND + "return move")["code"] == "stale_view"
    assert "drew" not in types(table.view(seen=0)["events"])


@pytest.mark.parametrize("code", ["not_found", "invalid_token"])
def test_a_deleted_session_or_a_revoked_token_ends_the_table(js, referee, code):
    table = referee.create()
    js.follow(table)
    ended = table.delete() if code == "not_found" else table.post("/seats/0/token", table.host, {})
    assert ended.is_success
    held = js.until("problem")
    assert (held["problem"]["code"], held["connected"], held["view"]["you"]) == (code, False, 0)
    assert js("return refusal(table.act(action))", action=DRAW)["code"] == code


@pytest.mark.parametrize("state", ["stream", "long poll", "retrying", "waiting for a ticket"])
def test_node_exits_once_the_last_listener_stops(node, referee, proxy, state):
    table = referee.create()
    match state:
        case "stream":
            node.follow(table)
            table.play(1)
            node.agrees_with(table)
        case "long poll":
            node.follow(table, url=proxy.url)
            node.until("count('wait=') > 0")
        case "retrying":
            busy = {"status": 503, "headers": {"Retry-After": "600"}}
            node("network = async () => new Response('', busy); listen(id)", id=table.id, busy=busy)
            node.until("reconnecting")
        case "waiting for a ticket":
            node("listen(id, () => new Promise(() => {}))", id=table.id)
    left = node("stop(); await new Promise(setImmediate); return process.getActiveResourcesInfo()")
    assert "Timeout" not in left
    node.process.stdin.close()
    assert node.process.wait(20) == 0
