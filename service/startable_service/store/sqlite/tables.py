"""The embedded store's tables."""

import sqlite3

from startable_service.store.protocol import StoreUnavailable

# Raise this if the tables change so that code which does not know of the change would misread them.
LAYOUT = 1

# This table and this column are stored under other names than the code has for them.
INDEX_ENTRIES = "places"
UNDELIVERED_SINCE = "owed_since"

_OF_SESSION = "TEXT REFERENCES sessions ON DELETE CASCADE"
_TABLES = {
    "sessions": "(id TEXT PRIMARY KEY, tag BLOB, head BLOB, expires_at INTEGER, deadline INTEGER)",
    "options": f"(id {_OF_SESSION} PRIMARY KEY, options BLOB)",
    "log": f"""(id {_OF_SESSION}, number INTEGER, entry BLOB,
        PRIMARY KEY (id, number)) WITHOUT ROWID""",
    "receipts": f"(id {_OF_SESSION}, key BLOB, receipt BLOB, PRIMARY KEY (id, key)) WITHOUT ROWID",
    "creates": "(key BLOB PRIMARY KEY, receipt BLOB, expires_at INTEGER)",
    "hits": "(key BLOB PRIMARY KEY, count INTEGER, expires_at INTEGER)",
    INDEX_ENTRIES: f"""(id {_OF_SESSION}, digest BLOB, created_at INTEGER,
        PRIMARY KEY (id, digest)) WITHOUT ROWID""",
    "deliveries": f"""(id {_OF_SESSION} PRIMARY KEY, outbox BLOB,
        progress BLOB, {UNDELIVERED_SINCE} INTEGER, due INTEGER)""",
}
_INDEXES = {
    "by_deadline": "sessions (deadline) WHERE deadline IS NOT NULL",
    "creates_by_expiry": "creates (expires_at)",
    "hits_by_expiry": "hits (expires_at)",
    "places_in_order": f"{INDEX_ENTRIES} (digest, created_at, id)",
    "deliveries_due": "deliveries (outbox, due) WHERE due IS NOT NULL",
    "deliveries_owed": f"deliveries (outbox) WHERE {UNDELIVERED_SINCE} IS NOT NULL",
    "by_expiry": "sessions (expires_at)",  # last, since it marks a file as a finished store
}


def create_tables(db: sqlite3.Connection) -> None:
    _check_layout(db)
    for name, columns in _TABLES.items():
        db.execute(f"CREATE TABLE IF NOT EXISTS {name} {columns}")
    db.execute(f"PRAGMA user_version = {LAYOUT}")


def create_indexes(db: sqlite3.Connection) -> None:
    for name, columns in _INDEXES.items():
        db.execute(f"CREATE INDEX IF NOT EXISTS {name} ON {columns}")


def open_as_it_is(db: sqlite3.Connection) -> None:
    """Check that a file is a store, and make it ready to read without writing to it."""
    names = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}
    if "by_expiry" not in names:
        raise StoreUnavailable("it is not a Startable store")
    _check_layout(db)
    # A stored file may lack the tables for apps. Empty ones that are not in the file stand in.
    for name in _TABLES.keys() - names:
        db.execute(f"CREATE TEMP TABLE {name} {_TABLES[name]}")


def _check_layout(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA user_version").fetchone()[0] > LAYOUT:
        raise StoreUnavailable("it was written by a newer release of Startable")
