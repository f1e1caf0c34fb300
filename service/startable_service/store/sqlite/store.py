"""The store protocol on SQLite.

Calls run on the event loop. They take less time than a hop to a thread would, and nothing can
come between the statements of one.
"""

import asyncio
import math
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from startable_service.now import now_ms
from startable_service.store.protocol import (
    CLAIM_MS,
    CREATE_KEY_LIFETIME_MS,
    Claim,
    Commit,
    Delivery,
    IndexEntries,
    Place,
    Stored,
    StoreUnavailable,
)
from startable_service.store.sqlite import file
from startable_service.store.sqlite.sweeper import Sweeper

# New sessions leave this much of the disk to the games in progress.
_RESERVED_MIB = 64


class SqliteStore:
    def __init__(self, data_dir: Path) -> None:
        self._path = file.path_in(data_dir)
        self.description = f"the embedded store at {self._path}"
        self._wake: Callable[[str], None] = lambda id: None
        self._opened = ExitStack()
        try:
            self._db = self._opened.enter_context(file.served(self._path))
        except (OSError, sqlite3.Error) as error:
            reason = "another server is using it" if "locked" in str(error) else error
            raise StoreUnavailable(f"cannot open {self.description}: {reason}") from error
        self._sweeper = Sweeper(self._db)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._db:
                yield self._db
        except sqlite3.Error as error:
            raise StoreUnavailable(str(error)) from error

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
            if not (_insert(db, commit) if creating else _update(db, commit)):
                return False
            query = "SELECT coalesce(max(number), 0) FROM log WHERE id = ?"
            (last,) = db.execute(query, (commit.id,)).fetchone()
            rows = [(commit.id, n, entry) for n, entry in enumerate(commit.log, start=last + 1)]
            db.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)
            if commit.index_entries:
                _file(db, commit.id, commit.index_entries)
        self._wake(commit.id)
        return True

    async def confirm(self, id: str, tag: bytes | None = None) -> None:
        """The embedded store has no replicas to wait for."""

    async def delete(self, id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM sessions WHERE id = ?", (id,))
        self._wake(id)

    async def create_receipt(self, key: bytes) -> bytes | None:
        query = "SELECT receipt FROM creates WHERE key = ? AND expires_at > ?"
        return self._blob(query, key, now_ms())

    async def listed(self, index: bytes, before: Place | None, limit: int) -> list[Place]:
        with self._transaction() as db:
            return db.execute(
                """SELECT created_at, id FROM places WHERE digest = ? AND (created_at, id) < (?, ?)
                ORDER BY created_at DESC, id DESC LIMIT ?""",
                (index, *(before or (math.inf, "")), limit),
            ).fetchall()

    async def claim(self, now: int, limit: int, outbox: bytes | None = None) -> Claim:
        with self._transaction():
            if outbox is None:
                self._sweeper.purge(now_ms())  # this is the call that comes regularly
            ids = self._sweeper.claim(now, limit, outbox)
        return Claim(ids, more=len(ids) == limit)

    async def delivery(self, id: str, outbox: bytes) -> Delivery:
        with self._transaction() as db:
            query = "SELECT progress, owed_since FROM deliveries WHERE id = ?"
            return Delivery(*db.execute(query, (id,)).fetchone() or ())

    async def advance(
        self, id: str, outbox: bytes, tag: bytes, expected: bytes, to: Delivery, due: int | None
    ) -> bool:
        with self._transaction() as db:
            changed = db.execute(
                """UPDATE deliveries SET progress = ?, owed_since = ?, due = ?
                WHERE id = ? AND progress = ? AND (SELECT tag FROM sessions WHERE id = ?) = ?""",
                (to.progress, to.owed_since, due, id, expected, id, tag),
            )
            return bool(changed.rowcount)

    async def backlog(self, outbox: bytes) -> int:
        with self._transaction() as db:
            query = "SELECT count(*) FROM deliveries WHERE outbox = ? AND owed_since IS NOT NULL"
            return int(db.execute(query, (outbox,)).fetchone()[0])

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        now = now_ms()
        with self._transaction() as db:
            query = "SELECT count, expires_at FROM hits WHERE key = ? AND expires_at > ?"
            before, ends_at = db.execute(query, (key, now)).fetchone() or (0, now + window_ms)
            db.execute("REPLACE INTO hits VALUES (?, ?, ?)", (key, before + hits, ends_at))
        return before + hits, ends_at - now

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


def _insert(db: sqlite3.Connection, commit: Commit) -> bool:
    row = (commit.id, commit.tag, commit.head, commit.expires_at, commit.deadline)
    if not db.execute("INSERT OR IGNORE INTO sessions VALUES (?, ?, ?, ?, ?)", row).rowcount:
        return False
    db.execute("INSERT INTO options VALUES (?, ?)", (commit.id, commit.options))
    if commit.receipt:
        expires_at = now_ms() + CREATE_KEY_LIFETIME_MS
        db.execute("REPLACE INTO creates VALUES (?, ?, ?)", (*commit.receipt, expires_at))
    return True


def _update(db: sqlite3.Connection, commit: Commit) -> bool:
    row = (commit.tag, commit.head, commit.expires_at, commit.deadline)
    if not db.execute(
        """UPDATE sessions SET tag = ?, head = ?, expires_at = ?, deadline = ?
        WHERE id = ? AND tag = ? AND expires_at > ?
        AND NOT EXISTS (SELECT 1 FROM receipts WHERE id = sessions.id AND key = ?)""",
        (*row, commit.id, commit.expected, now_ms(), commit.receipt and commit.receipt[0]),
    ).rowcount:
        return False
    if commit.receipt:
        db.execute("INSERT INTO receipts VALUES (?, ?, ?)", (commit.id, *commit.receipt))
    return True


def _file(db: sqlite3.Connection, id: str, index_entries: IndexEntries) -> None:
    filed = {digest for (digest,) in db.execute("SELECT digest FROM places WHERE id = ?", (id,))}
    for digest in filed.difference(index_entries.indexes):
        db.execute("DELETE FROM places WHERE id = ? AND digest = ?", (id, digest))
    for digest in set(index_entries.indexes) - filed:
        db.execute("INSERT INTO places VALUES (?, ?, ?)", (id, digest, index_entries.created_at))
    if index_entries.owed_since:
        # A session that is already owed a delivery keeps its turn, or goes on waiting to retry.
        db.execute(
            """INSERT INTO deliveries VALUES (?, ?, x'', ?, ?) ON CONFLICT (id) DO UPDATE
            SET owed_since = excluded.owed_since, due = excluded.due WHERE owed_since IS NULL""",
            (
                id,
                index_entries.outbox,
                index_entries.owed_since,
                index_entries.owed_since + CLAIM_MS,
            ),
        )
