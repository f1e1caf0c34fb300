"""Finds the rows that are due or have expired.

Rows are found through an index alone, and each is changed in a transaction of its own. So a damaged
page in the file affects only the sessions that are on it.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import structlog

_PURGE_BATCH = 64
_HAS_UNDELIVERED = """SELECT id FROM sessions JOIN deliveries USING (id)
    WHERE sessions.rowid = ? AND owed_since IS NOT NULL"""

_log = structlog.get_logger()


class DueRows:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        # For each query, the damaged rows to skip. `None` means that its index is damaged.
        self._damaged: dict[str, set[int | None]] = defaultdict(set)

    def purge(self, now: int) -> list[str]:
        """Delete some expired rows.

        Sessions with an undelivered message are returned instead, so that the loss is reported.
        """
        spared = []
        for table in ("sessions", "creates", "hits"):
            query = f"SELECT rowid FROM {table} WHERE expires_at <= ? ORDER BY expires_at"
            with self._skipping_damage(query, None):
                for row in self._rows(query, _PURGE_BATCH, now):
                    with self._skipping_damage(query, row):
                        if table == "sessions" and (id := self._id_if_undelivered(row)):
                            spared.append(id)
                        else:
                            self._db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))
        return spared

    def claim(self, now: int, limit: int, outbox: bytes | None, lease_ms: int) -> list[str]:
        table, due = ("deliveries", "due") if outbox else ("sessions", "deadline")
        where, parameters = ("outbox = ? AND", (outbox, now)) if outbox else ("", (now,))
        query = f"SELECT rowid FROM {table} WHERE {where} {due} <= ? ORDER BY {due}"
        ids = []
        for row in self._rows(query, limit, *parameters):
            with self._skipping_damage(query, row):
                postpone = f"UPDATE {table} SET {due} = ? WHERE rowid = ?"
                self._db.execute(postpone, (now + lease_ms, row))
                ids += self._db.execute(
                    f"SELECT id FROM {table} WHERE rowid = ?", (row,)
                ).fetchone()
        return ids

    def _id_if_undelivered(self, session_row: int) -> str | None:
        found = self._db.execute(_HAS_UNDELIVERED, (session_row,)).fetchone()
        return found[0] if found else None

    def _rows(self, query: str, limit: int, *parameters: object) -> list[int]:
        damaged = self._damaged[query]
        found = self._db.execute(f"{query} LIMIT ?", (*parameters, limit + len(damaged)))
        return [row for (row,) in found if row not in damaged][:limit]

    @contextmanager
    def _skipping_damage(self, query: str, row: int | None) -> Iterator[None]:
        """Run a transaction. If it meets a damaged page, skip that row from now on."""
        try:
            with self._db:
                yield
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                raise
            if not self._damaged[query]:
                _log.error("store_damaged", reason=str(error))
            self._damaged[query].add(row)
