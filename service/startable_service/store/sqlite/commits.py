"""The statements that write one commit. The caller runs them in a transaction."""

import sqlite3
from collections.abc import Sequence

from startable_service.now import now_ms
from startable_service.store.protocol import CLAIM_MS, CREATE_KEY_LIFETIME_MS, Commit, IndexEntries
from startable_service.store.sqlite.loads import log_length
from startable_service.store.sqlite.tables import INDEX_ENTRIES, UNDELIVERED_SINCE


def write_commit(db: sqlite3.Connection, commit: Commit) -> bool:
    """Return false, having written nothing, if another commit came first."""
    if not (_insert(db, commit) if commit.expected is None else _update(db, commit)):
        return False
    length = 0 if commit.expected is None else log_length(db, commit.id)
    append_to_log(db, commit.id, commit.log, after=length)
    if commit.index_entries:
        update_indexes(db, commit.id, commit.index_entries)
        _queue_in_outbox(db, commit.id, commit.index_entries)
    return True


def append_to_log(db: sqlite3.Connection, id: str, entries: Sequence[bytes], after: int) -> None:
    rows = [(id, number, entry) for number, entry in enumerate(entries, start=after + 1)]
    db.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)


def update_indexes(db: sqlite3.Connection, id: str, entries: IndexEntries) -> None:
    stored = db.execute(f"SELECT digest FROM {INDEX_ENTRIES} WHERE id = ?", (id,))
    old = {digest for (digest,) in stored}
    for digest in old.difference(entries.indexes):
        db.execute(f"DELETE FROM {INDEX_ENTRIES} WHERE id = ? AND digest = ?", (id, digest))
    for digest in set(entries.indexes) - old:
        row = (id, digest, entries.created_at)
        db.execute(f"INSERT INTO {INDEX_ENTRIES} VALUES (?, ?, ?)", row)


def _insert(db: sqlite3.Connection, commit: Commit) -> bool:
    key_is_used = "SELECT 1 FROM creates WHERE key = ? AND expires_at > ?"
    if commit.receipt and db.execute(key_is_used, (commit.receipt[0], now_ms())).fetchone():
        return False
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


def _queue_in_outbox(db: sqlite3.Connection, id: str, entries: IndexEntries) -> None:
    if since := entries.undelivered_since:
        # A session that already has a message waiting keeps its due time, which may be a retry's.
        db.execute(
            f"""INSERT INTO deliveries VALUES (:id, :outbox, x'', :since, :due)
            ON CONFLICT (id) DO UPDATE SET {UNDELIVERED_SINCE} = :since, due = :due
            WHERE {UNDELIVERED_SINCE} IS NULL""",
            {"id": id, "outbox": entries.outbox, "since": since, "due": since + CLAIM_MS},
        )
