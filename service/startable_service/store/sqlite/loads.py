"""The statements that read one session. The caller runs them in a transaction."""

import sqlite3

from startable_service.store.protocol import PartMissing


def log_length(db: sqlite3.Connection, id: str) -> int:
    """Every session has a log, so this raises `PartMissing` in place of returning 0."""
    last: int | None = db.execute("SELECT max(number) FROM log WHERE id = ?", (id,)).fetchone()[0]
    if last is None:
        raise PartMissing("its log is missing")
    return last


def read_log(db: sqlite3.Connection, id: str, after: int | None) -> list[bytes]:
    """The entries that follow the first `after`. With `None` it only checks that there is a log."""
    length = log_length(db, id)
    if after is None or after >= length:
        return []
    query = "SELECT entry FROM log WHERE id = ? AND number > ? ORDER BY number"
    entries = [entry for (entry,) in db.execute(query, (id, after))]
    if len(entries) != length - after:
        raise PartMissing("its log has a gap")
    return entries


def read_options(db: sqlite3.Connection, id: str) -> bytes:
    row = db.execute("SELECT options FROM options WHERE id = ?", (id,)).fetchone()
    if row is None or not isinstance(options := row[0], bytes):
        raise PartMissing("its options are missing")
    return options
