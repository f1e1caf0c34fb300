"""Finds the rows whose time has come.

They are found by an index alone, and changed one to a transaction. So a damaged page costs only
the sessions that are on it.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

import structlog

from startable_service.store.protocol import CLAIM_MS

_PURGE_BATCH = 64

_log = structlog.get_logger()


class Sweeper:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        # By query, the rows to pass over. `None` stands for its index.
        self._damaged: dict[str, set[int | None]] = defaultdict(set)

    def purge(self, now: int) -> None:
        for table in ("sessions", "creates", "hits"):
            query = f"SELECT rowid FROM {table} WHERE expires_at <= ? ORDER BY expires_at"
            with self._despite_damage(query, None):
                for row in self._rows(query, _PURGE_BATCH, now):
                    with self._despite_damage(query, row):
                        self._db.execute(f"DELETE FROM {table} WHERE rowid = ?", (row,))

    def claim(self, now: int, limit: int, outbox: bytes | None) -> list[str]:
        table, due = ("deliveries", "due") if outbox else ("sessions", "deadline")
        where, parameters = ("outbox = ? AND", (outbox, now)) if outbox else ("", (now,))
        query = f"SELECT rowid FROM {table} WHERE {where} {due} <= ? ORDER BY {due}"
        ids = []
        for row in self._rows(query, limit, *parameters):
            with self._despite_damage(query, row):
                postpone = f"UPDATE {table} SET {due} = ? WHERE rowid = ?"
                self._db.execute(postpone, (now + CLAIM_MS, row))
                ids += self._db.execute(
                    f"SELECT id FROM {table} WHERE rowid = ?", (row,)
                ).fetchone()
        return ids

    def _rows(self, query: str, limit: int, *parameters: object) -> list[int]:
        damaged = self._damaged[query]
        found = self._db.execute(f"{query} LIMIT ?", (*parameters, limit + len(damaged)))
        return [row for (row,) in found if row not in damaged][:limit]

    @contextmanager
    def _despite_damage(self, query: str, row: int | None) -> Iterator[None]:
        try:
            with self._db:
                yield
        except sqlite3.DatabaseError as error:
            if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
                raise
            if not self._damaged[query]:
                _log.error("store_damaged", reason=str(error))
            self._damaged[query].add(row)
