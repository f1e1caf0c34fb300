"""The statements that write one commit. The caller runs them in a transaction."""

import sqlite3

from startable_service.now import now_ms
from startable_service.store.protocol import CLAIM_MS, CREATE_KEY_LIFETIME_MS, Commit, IndexEntries


def write_commit(db: sqlite3.Connection, commit: Commit) -> bool:
    """Return false, having written nothing, if another commit came first."""
    if not (_insert(db, commit) if commit.expected is None else _update(db, commit)):
        return False
    query = "SELECT coalesce(max(number), 0) FROM log WHERE id = ?"
    (last,) = db.execute(query, (commit.id,)).fetchone()
    rows = [(commit.id, n, entry) for n, entry in enumerate(commit.log, start=last + 1)]
    db.executemany("INSERT INTO log VALUES (?, ?, ?)", rows)
    if commit.index_entries:
        _update_indexes(db, commit.id, commit.index_entries)
    return True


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


def _update_indexes(db: sqlite3.Connection, id: str, entries: IndexEntries) -> None:
    old = {digest for (digest,) in db.execute("SELECT digest FROM places WHERE id = ?", (id,))}
    for digest in old.difference(entries.indexes):
        db.execute("DELETE FROM places WHERE id = ? AND digest = ?", (id, digest))
    for digest in set(entries.indexes) - old:
        db.execute("INSERT INTO places VALUES (?, ?, ?)", (id, digest, entries.created_at))
    if since := entries.undelivered_since:
        # A session that already has a message waiting keeps its due time, which may be a retry's.
        db.execute(
            """INSERT INTO deliveries VALUES (?, ?, x'', ?, ?) ON CONFLICT (id) DO UPDATE
            SET owed_since = excluded.owed_since, due = excluded.due WHERE owed_since IS NULL""",
            (id, entries.outbox, since, since + CLAIM_MS),
        )
