"""The store protocol on SQLite.

Calls run directly on the event loop. That is quicker than handing them to a thread, and it means
that no other call can run between the statements of one.
"""

import asyncio
import math
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from startable_service import metrics
from startable_service.now import now_ms
from startable_service.store.protocol import (
    CLAIM_MS,
    Backlog,
    Claim,
    Commit,
    Delivery,
    IndexPosition,
    Stored,
    StoreUnavailable,
    Uptime,
)
from startable_service.store.sqlite import file
from startable_service.store.sqlite.commits import write_commit
from startable_service.store.sqlite.due_rows import DueRows

# New sessions leave this much of the disk to the games in progress.
_RESERVED_MIB = 64
# Clocks poll several times a second, so a silence this long means that the process was suspended.
_SUSPENDED_SECONDS = 3


class SqliteStore:
    def __init__(self, data_dir: Path) -> None:
        self._path = file.path_in(data_dir)
        self.description = f"the embedded store at {self._path}"
        self._wake: Callable[[str], None] = lambda id: None
        self._opened = ExitStack()
        try:
            self._db = self._opened.enter_context(file.open_for_serving(self._path))
        except (OSError, sqlite3.Error, StoreUnavailable) as error:
            raise StoreUnavailable(f"cannot open {self.description}: {error}") from error
        self._due_rows = DueRows(self._db)
        self._available_since = self._last_used = time.monotonic()

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        began = time.monotonic()
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            if isinstance(error, sqlite3.OperationalError):  # full or locked, not one damaged row
                self._available_since = time.monotonic()
            raise StoreUnavailable(str(error)) from error
        finally:
            ended = time.monotonic()
            if ended - self._last_used > _SUSPENDED_SECONDS:
                self._available_since = ended
            self._last_used = ended
            metrics.STORE_SECONDS.observe(ended - began)

    def _blob(self, query: str, *parameters: object) -> bytes | None:
        with self._transaction() as db:
            row = db.execute(query, parameters).fetchone()
        return row[0] if row else None

    async def load(
        self, id: str, *, after: int | None = None, key: bytes | None = None, options: bool = False
    ) -> Stored | None:
        with self._transaction() as db:
            row = db.execute(
                """SELECT tag, head,
                    (SELECT options FROM options WHERE :options AND id = :id),
                    (SELECT receipt FROM receipts WHERE id = :id AND key = :key)
                FROM sessions WHERE id = :id AND expires_at > :now""",
                {"id": id, "key": key, "options": options, "now": now_ms()},
            ).fetchone()
            if row is None:
                return None
            log = db.execute(
                "SELECT entry FROM log WHERE id = ? AND number > ? ORDER BY number", (id, after)
            )
            return Stored(row[0], row[1], [entry for (entry,) in log], row[2], row[3])

    async def commit(self, commit: Commit) -> bool:
        creating = commit.expected is None
        if creating and commit.receipt and await self.create_receipt(commit.receipt[0]):
            return False
        with self._transaction() as db:
            if not write_commit(db, commit):
                return False
        self._wake(commit.id)
        return True

    async def confirm(self, id: str, tag: bytes | None) -> None:
        """The embedded store has no replicas to wait for."""

    async def delete(self, id: str) -> bytes | None:
        query = "SELECT outbox FROM deliveries WHERE id = ? AND owed_since IS NOT NULL"
        dropped_from = self._blob(query, id)
        with self._transaction() as db:
            db.execute("DELETE FROM sessions WHERE id = ?", (id,))
        self._wake(id)
        return dropped_from

    async def create_receipt(self, key: bytes) -> bytes | None:
        query = "SELECT receipt FROM creates WHERE key = ? AND expires_at > ?"
        return self._blob(query, key, now_ms())

    async def listed(
        self, index: bytes, before: IndexPosition | None, limit: int
    ) -> list[IndexPosition]:
        with self._transaction() as db:
            return db.execute(
                """SELECT created_at, id FROM places WHERE digest = ? AND (created_at, id) < (?, ?)
                ORDER BY created_at DESC, id DESC LIMIT ?""",
                (index, *(before or (math.inf, "")), limit),
            ).fetchall()

    async def claim(
        self, now: int, limit: int, outbox: bytes | None = None, lease_ms: int = CLAIM_MS
    ) -> Claim:
        with self._transaction():
            # Deadlines are claimed all the time, so that call also clears out what has expired.
            expired = [] if outbox else self._due_rows.purge(now_ms())
            ids = expired + self._due_rows.claim(now, limit, outbox, lease_ms)
        return Claim(ids, more=len(ids) >= limit)

    async def newly_due(self, outbox: bytes, after: int, until: int) -> list[str]:
        with self._transaction() as db:
            query = (
                "SELECT id FROM deliveries WHERE outbox = ? AND due > ? AND due <= ? ORDER BY due"
            )
            return [id for (id,) in db.execute(query, (outbox, after, until))]

    async def load_delivery(self, id: str, outbox: bytes) -> Delivery:
        with self._transaction() as db:
            query = "SELECT progress, owed_since FROM deliveries WHERE id = ?"
            return Delivery(*db.execute(query, (id,)).fetchone() or ())

    async def save_delivery(
        self, id: str, outbox: bytes, tag: bytes, expected: bytes, to: Delivery, due: int | None
    ) -> bool:
        with self._transaction() as db:
            changed = db.execute(
                """UPDATE deliveries SET progress = ?, owed_since = ?, due = ?
                WHERE id = ? AND progress = ? AND (SELECT tag FROM sessions WHERE id = ?) = ?""",
                (to.progress, to.undelivered_since, due, id, expected, id, tag),
            )
            return bool(changed.rowcount)

    async def backlog(self, outbox: bytes) -> Backlog:
        with self._transaction() as db:
            query = """SELECT count(*), min(owed_since) FROM deliveries
                WHERE outbox = ? AND owed_since IS NOT NULL"""
            return Backlog(*db.execute(query, (outbox,)).fetchone())

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        now = now_ms()
        with self._transaction() as db:
            query = "SELECT count, expires_at FROM hits WHERE key = ? AND expires_at > ?"
            before, ends_at = db.execute(query, (key, now)).fetchone() or (0, now + window_ms)
            db.execute("REPLACE INTO hits VALUES (?, ?, ?)", (key, before + hits, ends_at))
        return before + hits, ends_at - now

    def uptime(self, id: str) -> Uptime:
        return Uptime(0, self._available_since)

    async def ping(self) -> None:
        self._blob("SELECT tag FROM sessions LIMIT 1")

    async def check(self) -> list[str]:
        await self.ping()
        full = f"Its disk has under {_RESERVED_MIB} MiB free, so new sessions are refused."
        return [] if await self.has_room("") else [full]

    async def has_room(self, id: str) -> bool:
        try:
            return shutil.disk_usage(self._path.parent).free >= _RESERVED_MIB * 2**20
        except OSError as error:
            raise StoreUnavailable(str(error)) from error

    async def listen(self, wake: Callable[[str], None]) -> None:
        self._wake = wake
        await asyncio.Event().wait()

    def watch(self, id: str) -> None:
        self._wake(id)

    def unwatch(self, id: str) -> None:
        """Every commit is reported, watched or not: within one process that costs nothing."""

    async def close(self) -> None:
        self._opened.close()
