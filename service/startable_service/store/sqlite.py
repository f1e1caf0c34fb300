"""The embedded store: one SQLite file, owned by one process.

Calls run on the event loop. They take less time than a hop to a thread would, and nothing can
come between the statements of one.
"""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from startable_service.now import now_ms
from startable_service.store.protocol import (
    CLAIM_BATCH,
    CLAIM_MS,
    CREATE_KEY_LIFETIME_MS,
    Commit,
    Stored,
    StoreUnavailable,
)

LAYOUT = 1

_SETTINGS = """
PRAGMA locking_mode = EXCLUSIVE;  -- a second process would never hear of this one's commits
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;  -- a commit survives a killed process, if not a power cut
PRAGMA foreign_keys = ON;
"""
_TABLES = f"""
CREATE TABLE IF NOT EXISTS sessions (
    id TEXT PRIMARY KEY, tag BLOB, head BLOB, expires_at INTEGER, deadline INTEGER);
CREATE INDEX IF NOT EXISTS by_expiry ON sessions (expires_at);
CREATE INDEX IF NOT EXISTS by_deadline ON sessions (deadline) WHERE deadline IS NOT NULL;
CREATE TABLE IF NOT EXISTS options (
    id TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE, options BLOB);
CREATE TABLE IF NOT EXISTS log (
    id TEXT REFERENCES sessions ON DELETE CASCADE, number INTEGER, entry BLOB,
    PRIMARY KEY (id, number)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS receipts (
    id TEXT REFERENCES sessions ON DELETE CASCADE, key BLOB, receipt BLOB,
    PRIMARY KEY (id, key)) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS creates (key BLOB PRIMARY KEY, receipt BLOB, expires_at INTEGER);
CREATE INDEX IF NOT EXISTS creates_by_expiry ON creates (expires_at);
CREATE TABLE IF NOT EXISTS hits (key BLOB PRIMARY KEY, count INTEGER, expires_at INTEGER);
CREATE INDEX IF NOT EXISTS hits_by_expiry ON hits (expires_at);
PRAGMA user_version = {LAYOUT};
"""


class SqliteStore:
    def __init__(self, data_dir: Path) -> None:
        path = data_dir.absolute() / "startable.sqlite"
        self.description = f"the embedded store at {path}"
        self._wake: Callable[[str], None] = lambda id: None
        try:
            data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._db = sqlite3.connect(path, timeout=0)
            self._db.executescript(_SETTINGS)
            if self._db.execute("PRAGMA user_version").fetchone()[0] > LAYOUT:
                self._db.close()
                raise StoreUnavailable(f"{path} was written by a newer release of Startable")
            self._db.executescript(_TABLES)
        except (OSError, sqlite3.Error) as error:
            reason = "another server is using it" if "locked" in str(error) else error
            raise StoreUnavailable(f"cannot open {self.description}: {reason}") from error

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
        self._wake(commit.id)
        return True

    async def delete(self, id: str) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM sessions WHERE id = ?", (id,))
        self._wake(id)

    async def create_receipt(self, key: bytes) -> bytes | None:
        query = "SELECT receipt FROM creates WHERE key = ? AND expires_at > ?"
        return self._blob(query, key, now_ms())

    async def claim_due(self, now: int) -> list[str]:
        with self._transaction() as db:
            # Expiry is a deadline too, and this is the call that comes regularly.
            for table in ("sessions", "creates", "hits"):
                expired = f"SELECT rowid FROM {table} WHERE expires_at <= ? LIMIT {CLAIM_BATCH}"
                db.execute(f"DELETE FROM {table} WHERE rowid IN ({expired})", (now_ms(),))
            query = "SELECT id FROM sessions WHERE deadline <= ? ORDER BY deadline LIMIT ?"
            due = [id for (id,) in db.execute(query, (now, CLAIM_BATCH))]
            claims = [(now + CLAIM_MS, id) for id in due]
            db.executemany("UPDATE sessions SET deadline = ? WHERE id = ?", claims)
        return due

    async def count(self, key: bytes, window_ms: int, hits: int = 1) -> tuple[int, int]:
        now = now_ms()
        with self._transaction() as db:
            query = "SELECT count, expires_at FROM hits WHERE key = ? AND expires_at > ?"
            before, ends_at = db.execute(query, (key, now)).fetchone() or (0, now + window_ms)
            db.execute("REPLACE INTO hits VALUES (?, ?, ?)", (key, before + hits, ends_at))
        return before + hits, ends_at - now

    async def ping(self) -> None:
        self._blob("SELECT tag FROM sessions LIMIT 1")

    async def listen(self, wake: Callable[[str], None]) -> None:
        self._wake = wake
        await asyncio.Event().wait()

    def watch(self, id: str) -> None:
        self._wake(id)

    def unwatch(self, id: str) -> None:
        """Every commit is reported, watched or not: within one process that costs nothing."""

    async def close(self) -> None:
        self._db.close()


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
    if not db.execute(
        """UPDATE sessions SET tag = ?, head = ?, expires_at = ?, deadline = ?
        WHERE id = ? AND tag = ?""",
        (commit.tag, commit.head, commit.expires_at, commit.deadline, commit.id, commit.expected),
    ).rowcount:
        return False
    if commit.receipt:
        db.execute("INSERT INTO receipts VALUES (?, ?, ?)", (commit.id, *commit.receipt))
    return True
