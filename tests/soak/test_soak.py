"""One small run, through kills, with three faults planted. It must report those, and no other."""

import re

from redis import Redis

from bench.soak import __main__ as command
from bench.soak.accounts import Inbox, read_view
from bench.soak.client import Client
from bench.soak.run import Soak

SMALL = "--moves 1000 --kills 2 --tables 4 --streams 0.5 --webhooks 0.5"


def lose_a_move(monkeypatch):
    """Put a session back as it was before its first move, once that has been acknowledged."""
    ask, start, ports = Client.ask, Soak.__init__, []

    def start_and_note_redis(soak, plan, redis, replicas):
        ports.append(redis.port)
        start(soak, plan, redis, replicas)

    async def ask_and_lose(client, line, token, body=b""):
        if not (ports and (move := re.match(r"POST /v1/sessions/(\w+)/actions", line))):
            return await ask(client, line, token, body)
        with Redis(port=ports.pop()) as redis:
            before = {key: redis.dump(key) for key in redis.keys(f"*:{move[1]}*")}
            answer = await ask(client, line, token, body)
            for key, value in before.items():
                redis.restore(key, 0, value, replace=True)
        return answer

    monkeypatch.setattr(Soak, "__init__", start_and_note_redis)
    monkeypatch.setattr(Client, "ask", ask_and_lose)


def double_an_event(monkeypatch):
    """Have one stream give a message twice."""
    stream, done = Client.stream, []

    async def stream_and_repeat(*arguments):
        async for message in stream(*arguments):
            yield message
            if not done and 10 < read_view(message).version < 30:
                done.append(message)
                yield message

    monkeypatch.setattr(Client, "stream", stream_and_repeat)


def drop_a_webhook(monkeypatch):
    """Answer one message with success, and forget it and its repeats."""
    add, dropped = Inbox.add, []

    def add_or_drop(inbox, id, events):
        if not dropped and len(inbox.attempts) == 3 and events[-1].type != "finished":
            dropped.append(id)
        if id not in dropped:
            add(inbox, id, events)

    monkeypatch.setattr(Inbox, "add", add_or_drop)


def test_it_finds_each_planted_fault_and_no_other(monkeypatch, capsys, tmp_path):
    for plant in lose_a_move, double_an_event, drop_a_webhook:
        plant(monkeypatch)
    monkeypatch.setattr(command, "mkdtemp", lambda prefix: tmp_path)
    status = command.main(SMALL.split())
    output = capsys.readouterr().out
    faults = sorted(re.findall(r"^Session \w+: (.*)", output, re.MULTILINE))
    assert (status, len(faults)) == (1, 3), output
    assert re.match(r"POST \S+seen=2\S* got .*(stale_view|not_your_turn)", faults[0])
    for fault, source, sign in (faults[1], "stream", 1), (faults[2], "webhooks", -1):
        told, acknowledged = re.match(rf"its {source} gave (\d+) for the (\d+)", fault).groups()
        assert (int(told) - int(acknowledged)) * sign > 0
    assert "Kills: 1 of a replica, and 1 of Redis" in output
