"""`python -m tests.chat.crowd [TABLES]`: the bot hosts 200 tables, while a replica is killed."""

import socket
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic

from harness.processes import wait_until
from harness.proxy import running_stack
from tests.chat.room import KEY, open_room
from tests.support.client import Api, ok

THREADS = 4


def host(room, replicas, count):
    """Play every table to its end, and check what each channel was told. Return the events."""
    kinds = [(game, language) for game in ("startups", "stella") for language in ("en", "ja")]
    channels = [f"{n}-{'-'.join(kinds[n % 4])}" for n in range(count)]
    ids = {channel: room.open_table(channel, channel.split("-")[1]) for channel in channels}
    said, results = len(room.messages), room.counts["results"] + count
    with socket.socket() as vacant, ThreadPoolExecutor(THREADS) as pool:
        people = [pool.submit(room.play, results, seed) for seed in range(THREADS)]
        wait_until(lambda: len(room.messages) > said + 10 * count, 120)
        assert not any(map(room.result, channels[:4]))
        replicas[0].kill()
        # nginx still tries its port, so no other server may take that.
        vacant.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        vacant.bind(("127.0.0.1", replicas[0].port))
        for person in as_completed(people):
            person.result()

    api, events = Api(replicas[1].url), 0
    for channel, id in ids.items():
        view = ok(api.get(f"/v1/sessions/{id}", KEY, seen=0, language=channel[-2:]))
        _, *news, result = room.public(channel)
        assert "\n".join(m.text for m in news) == "\n".join(e["text"] for e in view["events"])
        assert result.text == view["text"]["table"]
        played_by = ok(api.get(f"/v1/sessions/{id}/record", KEY))["played_by"]
        assert 0 < played_by.count("person") <= room.counts["move", channel]
        assert "clock" not in played_by
        events += len(view["events"])
    return events


if __name__ == "__main__":
    tables = int(sys.argv[1]) if sys.argv[1:] else 200
    with (
        TemporaryDirectory() as folder,
        open_room() as room,
        running_stack(Path(folder), apps=room.apps, log_level="warning") as stack,
    ):
        room.url, began = stack.proxy.url, monotonic()
        events = host(room, stack.replicas, tables)
        print(f"{tables} tables ended in {monotonic() - began:.0f} s, though a replica was killed.")
        print(f"Their channels were told all {events:,} events, once each and in order.")
