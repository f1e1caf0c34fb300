"""A power cut at any moment loses nothing that the embedded store's server has told anyone.

The server runs under `strace`, which slows each sync and records what goes to files and sockets.
From that record the test rebuilds the disk at each answer, with only what had been synced by then.
"""

import asyncio
import json
import re
import sqlite3
import sys
from collections import defaultdict
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import mkdtemp

import psutil
import pytest

from harness.processes import Process, free_port, wait_until
from harness.receiver import Receiver
from startable_service import metrics
from startable_service.store import open_store
from tests.support.client import Api, Table, at_once, ok, people
from tests.support.commits import first

STRACE = """strace --follow-forks --seccomp-bpf --successful-only --decode-fds=path -xx
    --string-limit=100000 --trace=pwrite64,fsync,fdatasync,write,writev,sendto,sendmsg
    --inject=fsync,fdatasync:delay_enter=20ms --output=trace"""
CALL = re.compile(r"\d+ +(\w+)\(\d+<(.*?)>(.*)\) += \d+")
VIEW = re.compile(rb'"id":"([0-9a-f]{34})".*?"version":(\d+)')


def unescaped(text):
    return bytes.fromhex(text.replace(r"\x", ""))


class Disk:
    """Keeps what is written to a file only once that file is synced."""

    def __init__(self, scratch):
        self.scratch, self.versions = scratch, {}
        self.files, self.unsynced = defaultdict(bytearray), defaultdict(list)

    def write(self, name, data, offset):
        self.unsynced[name].append((data, offset))

    def sync(self, name):
        content = self.files[name]
        for data, offset in self.unsynced.pop(name, ()):
            content.extend(bytes(max(0, offset - len(content))))
            content[offset : offset + len(data)] = data
        if name.endswith("-wal"):
            self.versions = self._versions_after_a_restart()

    def _versions_after_a_restart(self):
        folder = Path(mkdtemp(dir=self.scratch))
        for name, content in self.files.items():
            (folder / name).write_bytes(content)
        with closing(sqlite3.connect(folder / "startable.sqlite")) as db:
            if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
                return {}
            return dict(db.execute("SELECT id, count(*) FROM log GROUP BY id"))


def views_sent(trace, disk):
    """Each View that went to a socket: its id, its version, and the version that the disk had."""
    for call, target, arguments in CALL.findall(trace):
        name = Path(unescaped(target).decode()).name
        data = b"".join(map(unescaped, re.findall(r'"(.*?)"', arguments)))
        if name.startswith("socket:"):
            for id, version in VIEW.findall(data):
                yield id.decode(), int(version), disk.versions.get(id.decode(), 0)
        elif name in ("startable.sqlite", "startable.sqlite-wal"):
            if call == "pwrite64":
                disk.write(name, data, offset=int(arguments.rpartition(",")[2]))
            else:
                disk.sync(name)


@pytest.mark.skipif(sys.platform != "linux", reason="strace runs only on Linux")
def test_each_version_is_synced_before_it_is_answered_read_streamed_or_sent(owned, tmp_path):
    receiver, port = owned(Receiver()), free_port()
    serve = [sys.executable, "-m", "startable_service", "serve", "--port", str(port)]
    apps = {"STARTABLE_APPS": json.dumps({"quiz": receiver.app("quiz-key")})}
    tracer = owned(Process([*STRACE.split(), *serve], port, tmp_path, apps))
    api = Api(f"http://127.0.0.1:{port}")
    setup = {"game": "startups", "seats": people(3), "private": True}
    tables = [Table(api, ok(api.post_setup(setup, "quiz-key"), 201)) for _ in range(4)]
    streams = [owned(table.stream(table.host)) for table in tables]

    def read_throughout(table):
        while table.view()["version"] < 6:
            pass

    at_once([*(partial(table.play, 5) for table in tables), partial(read_throughout, tables[0])])
    for table, stream in zip(tables, streams, strict=True):
        stream.until(6)
        wait_until(lambda id=table.id: any(e["version"] == 6 for e in receiver.events(id)))
    psutil.Process(tracer.pid).children()[0].kill()
    tracer.popen.wait()

    sent = list(views_sent((tmp_path / "trace").read_text(), Disk(tmp_path)))
    every_version = {(table.id, version) for table in tables for version in range(1, 7)}
    assert {(id, version) for id, version, _ in sent} == every_version
    assert [(id, version) for id, version, on_disk in sent if version > on_disk] == []


@pytest.mark.anyio
async def test_concurrent_commits_share_one_sync(tmp_path):
    def syncs():
        return metrics.REGISTRY.get_sample_value("startable_store_syncs_total")

    store, before = open_store(None, tmp_path), syncs()
    assert all(await asyncio.gather(*(store.commit(first()) for _ in range(64))))
    assert syncs() == before + 1
    await store.close()
