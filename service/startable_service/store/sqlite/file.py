"""The file: its tables, who may serve it, and how it is copied."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from startable_service.store.protocol import StoreUnavailable

# A new table leaves this as it is, since an older release can ignore one.
LAYOUT = 1

_SETTINGS = """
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
def served(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the file as its only server: a second would never hear of this one's commits."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # The lock is on a file of its own, so that a backup can read the real one.
    with closing(sqlite3.connect(path.with_suffix(".lock"), timeout=0)) as lock:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        with closing(sqlite3.connect(path, timeout=0)) as db:
            db.executescript(_SETTINGS)
            if db.execute("PRAGMA user_version").fetchone()[0] > LAYOUT:
                raise StoreUnavailable(f"{path} was written by a newer release of Startable")
            db.executescript(_TABLES)
            yield db


def back_up(path: Path, target: Path) -> None:
    """Copy one moment of the file, without holding up its server. `target` is never partial."""
    with (
        closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as db,
        TemporaryDirectory(dir=target.parent) as folder,
    ):
        copy = Path(folder, "copy")
        copy.touch(0o600)  # it holds every hand and seed
        # Unlike a copy of the pages, this reads each row, and so fails on a damaged file.
        db.execute("VACUUM INTO ?", (str(copy),))
        copy.replace(target)
