"""The store protocol on SQLite. Nothing is answered, read or announced before it is on the disk."""

import asyncio
import json
import math
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from startable_service.now import now_ms
from startable_service.store.protocol import (
    CLAIM_MS,
    Backlog,
    ChangeListener,
    Claim,
    Commit,
    Contents,
    Delivery,
    IndexPosition,
    Notification,
    Stored,
    StoreUnavailable,
    Uptime,
)
from startable_service.store.sqlite import file
from startable_service.store.sqlite.commits import write_commit
from startable_service.store.sqlite.contents import SqliteContents
from startable_service.store.sqlite.database import Database
from startable_service.store.sqlite.due_rows import DueRows
from startable_service.store.sqlite.loads import read_log, read_options
from startable_service.store.sqlite.tables import INDEX_ENTRIES, UNDELIVERED_SINCE

# New sessions leave this much room to the games in progress.
_RESERVED_MIB = 64
# How often a server looks for sessions that an operator's command has deleted.
_DELETIONS_POLL_SECONDS = 0.5


class SqliteStore:
    def __init__(self, data_dir: Path, *, serving: bool = True) -> None:
        """A store has one server, and the operator's commands may open it at the same time."""
        self._path = file.path_in(data_dir)
        self.description = f"the embedded store at {self._path}"
        try:
            self._database = (Database.for_serving if serving else Database.for_operator)(
                self._path
            )
        except (OSError, sqlite3.Error, StoreUnavailable) as error:
            raise StoreUnavailable(f"cannot open {self.description}: {error}") from error
        self.contents: Contents = SqliteContents(self._database)
        self._due_rows = DueRows(self._database)
        self._watched: set[str] = set()
        self._data_version: int | None = None
        self._wake: ChangeListener = lambda id, notification=None: None

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        with self._database.reading_a_session() as db:
            row = db.execute(
                """SELECT tag, head, (SELECT receipt FROM receipts WHERE id = :id AND key = :key)
                FROM sessions WHERE id = :id AND expires_at > :now""",
                {"id": id, "key": key, "now": now_ms()},
            ).fetchone()
            if row is None:
                return None
            tag, head, receipt = row
            log = read_log(db, id, after)
            return Stored(tag, head, log, read_options(db, id) if options else None, receipt)

    async def commit(self, commit: Commit) -> bool:
        def announce(made: bool) -> None:
            if made and commit.id in self._watched:
                self._wake(commit.id, _notification(commit))

        return await self._database.write(lambda db: write_commit(db, commit), then=announce)

    async def confirm(self, id: str, tag: bytes | None) -> None:
        """Whatever has been read is already on the disk, and there are no replicas."""

    async def delete(self, id: str) -> bytes | None:
        def delete(db: sqlite3.Connection) -> bytes | None:
            query = f"SELECT outbox FROM deliveries WHERE id = ? AND {UNDELIVERED_SINCE} NOT NULL"
            dropped_from = db.execute(query, (id,)).fetchone()
            db.execute("DELETE FROM sessions WHERE id = ?", (id,))
            return dropped_from[0] if dropped_from else None

        return await self._database.write(delete, then=lambda _: self._wake(id))

    async def create_receipt(self, key: bytes) -> bytes | None:
        with self._database.reading() as db:
            query = "SELECT receipt FROM creates WHERE key = ? AND expires_at > ?"
            row = db.execute(query, (key, now_ms())).fetchone()
        return row[0] if row else None

    async def listed(
        self, index: bytes, before: IndexPosition | None, limit: int
    ) -> list[IndexPosition]:
        with self._database.reading() as db:
            return db.execute(
                f"""SELECT created_at, id FROM {INDEX_ENTRIES}
                WHERE digest = ? AND (created_at, id) < (?, ?)
                ORDER BY created_at DESC, id DESC LIMIT ?""",
                (index, *(before or (math.inf, "")), limit),
            ).fetchall()

    async def claim(
        self, now: int, limit: int, outbox: bytes | None = None, lease_ms: int = CLAIM_MS
    ) -> Claim:
        # Deadlines are claimed all the time, so that call also clears out what has expired.
        expired = [] if outbox else await self._due_rows.purge(now_ms())
        ids = expired + await self._due_rows.claim(now, limit, outbox, lease_ms)
        return Claim(ids, more=len(ids) >= limit)

    async def newly_due(self, outbox: bytes, after: int, until: int) -> list[str]:
        with self._database.reading() as db:
            query = """SELECT CAST(id AS TEXT) FROM deliveries
                WHERE outbox = ? AND due > ? AND due <= ? ORDER BY due"""
            return [id for (id,) in db.execute(query, (outbox, after, until))]

    async def load_delivery(self, id: str, outbox: bytes) -> Delivery:
        with self._database.reading() as db:
            query = f"SELECT progress, {UNDELIVERED_SINCE} FROM deliveries WHERE id = ?"
            return Delivery(*db.execute(query, (id,)).fetchone() or ())

    async def save_delivery(
        self, id: str, outbox: bytes, tag: bytes, expected: bytes, to: Delivery, due: int | None
    ) -> bool:
        query = f"""UPDATE deliveries SET progress = ?, {UNDELIVERED_SINCE} = ?, due = ?
            WHERE id = ? AND progress = ? AND (SELECT tag FROM sessions WHERE id = ?) = ?"""
        parameters = (to.progress, to.undelivered_since, due, id, expected, id, tag)
        return await self._database.write(lambda db: db.execute(query, parameters).rowcount > 0)

    async def backlog(self, outbox: bytes) -> Backlog:
        with self._database.reading() as db:
            query = f"""SELECT count(*), min({UNDELIVERED_SINCE}) FROM deliveries
                WHERE outbox = ? AND {UNDELIVERED_SINCE} IS NOT NULL"""
            return Backlog(*db.execute(query, (outbox,)).fetchone())

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        def count(db: sqlite3.Connection) -> tuple[int, int]:
            now = now_ms()
            query = "SELECT count, expires_at FROM hits WHERE key = ? AND expires_at > ?"
            before, ends_at = db.execute(query, (key, now)).fetchone() or (0, now + window_ms)
            db.execute("REPLACE INTO hits VALUES (?, ?, ?)", (key, before + hits, ends_at))
            return before + hits, ends_at - now

        return await self._database.write(count)

    def uptime(self, id: str) -> Uptime:
        return Uptime(0, self._database.available_since)

    async def ping(self) -> None:
        with self._database.reading() as db:
            db.execute("SELECT tag FROM sessions LIMIT 1").fetchone()

    async def check(self) -> list[str]:
        await self.ping()
        full = f"Its disk has under {_RESERVED_MIB} MiB free, so new sessions are refused."
        return [] if await self.has_room("") else [full]

    async def has_room(self, id: str) -> bool:
        # The file never shrinks. SQLite keeps the pages of deleted sessions, and uses them again.
        with self._database.reading() as db:
            query = "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
            free_in_file: int = db.execute(query).fetchone()[0]
        try:
            free_on_disk = shutil.disk_usage(self._path.parent).free
        except OSError as error:
            raise StoreUnavailable(str(error)) from error
        return free_in_file + free_on_disk >= _RESERVED_MIB * 2**20

    async def listen(self, wake: ChangeListener) -> None:
        self._wake = wake
        while True:
            await asyncio.sleep(_DELETIONS_POLL_SECONDS)
            if self._watched:
                with suppress(StoreUnavailable):
                    await self._announce_deletions()

    def watch(self, id: str) -> None:
        self._watched.add(id)
        self._wake(id)

    def unwatch(self, id: str) -> None:
        self._watched.discard(id)

    async def close(self) -> None:
        await self._database.close()

    async def _announce_deletions(self) -> None:
        # On the connection that writes, this number changes only if another process has written.
        (version,) = await self._database.write(
            lambda db: db.execute("PRAGMA data_version").fetchone()
        )
        if version == self._data_version:
            return
        with self._database.reading() as db:
            query = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT id FROM sessions)"
            gone = db.execute(query, (json.dumps([*self._watched]),)).fetchall()
        self._data_version = version
        for (id,) in gone:
            self._wake(id)


def _notification(commit: Commit) -> Notification | None:
    if commit.expected is None or not commit.small:
        return None
    return Notification(commit.expected, commit.tag, commit.head, commit.log)
