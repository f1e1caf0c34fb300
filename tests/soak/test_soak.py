"""One small run, through kills, with three faults planted. It must report those, and no other."""

import re

from redis import Redis

from bench.soak import __main__ as command
from bench.soak.client import Client
from bench.soak.observers import Inbox, Receiver, read_view
from bench.soak.run import Soak

SMALL = "--moves 1000 --kills 2 --tables 4 --streams 0.5 --webhooks 0.5"


def lose_a_move(monkeypatch, spoilt):
    """Put a session back as it was before its first move, once that has been acknowledged."""
    ask, start, ports = Client.ask, Soak.__init__, []

    def start_and_note_redis(soak, plan, redis, servers):
        ports.append(redis.port)
        start(soak, plan, redis, servers)

    async def ask_and_lose(client, line, token, body=b""):
        if not (ports and (move := re.match(r"POST /v1/sessions/(\w+)/actions", line))):
            return await ask(client, line, token, body)
        spoilt.add(move[1])
        with Redis(port=ports.pop()) as redis:
            before = {key: redis.dump(key) for key in redis.keys(f"*:{move[1]}*")}
            answer = await ask(client, line, token, body)
            for key, value in before.items():
                redis.restore(key, 0, value, replace=True)
        return answer

    monkeypatch.setattr(Soak, "__init__", start_and_note_redis)
    monkeypatch.setattr(Client, "ask", ask_and_lose)


def double_an_event(monkeypatch, spoilt):
    """Have one stream give a message twice."""
    stream, done = Client.stream, []

    async def stream_and_repeat(client, path, *arguments):
        id = path.split("/")[3]
        async for message in stream(client, path, *arguments):
            yield message
            if not done and id not in spoilt and 10 < read_view(message).version < 30:
                spoilt.add(id)
                done.append(message)
                yield message

    monkeypatch.setattr(Client, "stream", stream_and_repeat)


def drop_a_webhook(monkeypatch, spoilt):
    """Answer one message with success, and forget it and its repeats."""
    start, add, dropped, receivers = Receiver.__init__, Inbox.add, [], []

    def add_or_drop(inbox, id, events):
        [session] = [session for session, its in receivers[0].inboxes.items() if its is inbox]
        midway = len(inbox.attempts) == 3 and id not in dict(inbox.attempts)
        if not dropped and midway and session not in spoilt and events[-1].type != "finished":
            spoilt.add(session)
            dropped.append(id)
        if id not in dropped:
            add(inbox, id, events)

    monkeypatch.setattr(Receiver, "__init__", lambda it, n: receivers.append(it) or start(it, n))
    monkeypatch.setattr(Inbox, "add", add_or_drop)


def test_it_finds_each_planted_fault_and_no_other(monkeypatch, capsys, tmp_path):
    spoilt = set()  # only a session's first fault is reported, so each gets one at most
    for plant in lose_a_move, double_an_event, drop_a_webhook:
        plant(monkeypatch, spoilt)
    monkeypatch.setattr(command, "mkdtemp", lambda prefix: tmp_path)
    status = command.main(SMALL.split())
    output = capsys.readouterr().out
    faults = sorted(re.findall(r"^Session \w+: (.*)", output, re.MULTILINE))
    assert (status, len(faults)) == (1, 3), output
    assert re.match(r"POST \S+seen=2\S* got .*(stale_view|not_your_turn)", faults[0])
    for fault, source, sign in (faults[1], "stream", 1), (faults[2], "webhooks", -1):
        told, acknowledged = re.match(rf"its {source} gave (\d+) for the (\d+)", fault).groups()
        assert (int(told) - int(acknowledged)) * sign > 0
    assert "Kills: 1 of a server, 1 of a lone Redis" in output
