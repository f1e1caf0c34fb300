"""The embedded store's file: its tables, and the lock that gives it one server at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from startable_service.store.protocol import StoreUnavailable

# The version of the tables. Adding a table does not raise it, since older releases can ignore one.
LAYOUT = 1

_SETTINGS = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;  -- a commit survives a killed process, if not a power cut
PRAGMA foreign_keys = ON;
"""
# `places` holds the indexes. In `deliveries`, `owed_since` is `Delivery.undelivered_since`.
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
CREATE TABLE IF NOT EXISTS places (
    id TEXT REFERENCES sessions ON DELETE CASCADE, digest BLOB, created_at INTEGER,
    PRIMARY KEY (id, digest)) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS places_in_order ON places (digest, created_at, id);
CREATE TABLE IF NOT EXISTS deliveries (
    id TEXT PRIMARY KEY REFERENCES sessions ON DELETE CASCADE, outbox BLOB,
    progress BLOB, owed_since INTEGER, due INTEGER);
CREATE INDEX IF NOT EXISTS deliveries_due ON deliveries (outbox, due) WHERE due IS NOT NULL;
CREATE INDEX IF NOT EXISTS deliveries_owed ON deliveries (outbox) WHERE owed_since IS NOT NULL;
PRAGMA user_version = {LAYOUT};
"""


def path_in(data_dir: Path) -> Path:
    return data_dir.absolute() / "startable.sqlite"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the store's lock, or raise `StoreUnavailable` if another process has it."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The lock is on a file of its own, so that a backup can read the real one.
    with closing(sqlite3.connect(path.with_suffix(".lock"), timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreUnavailable("another server is using it") from None
            raise
        yield


@contextmanager
def open_for_serving(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file as its only server, since a second would not hear of this one's commits."""
    with locked(path), closing(sqlite3.connect(path, timeout=0)) as db:
        db.executescript(_SETTINGS)
        check_layout(db)
        db.executescript(_TABLES)
        yield db


def check_layout(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA user_version").fetchone()[0] > LAYOUT:
        raise StoreUnavailable("it was written by a newer release of Startable")
