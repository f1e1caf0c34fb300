"""Finds the rows that are due or have expired.

Rows are found through an index alone, and each is changed by a write of its own. So damage to the
file affects only the sessions that it touches.
"""

import asyncio
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from functools import partial

import structlog

from startable_service.store.ids import is_id
from startable_service.store.sqlite.database import Damaged, Database
from startable_service.store.sqlite.tables import UNDELIVERED_SINCE

_PURGE_BATCH = 64
_ID_IF_UNDELIVERED = f"""SELECT CAST(id AS TEXT) FROM sessions JOIN deliveries USING (id)
    WHERE sessions.rowid = ? AND {UNDELIVERED_SINCE} IS NOT NULL"""

# Changes the row with this number, and may return a session's id for the caller.
_Change = Callable[[int, sqlite3.Connection], str | None]

_log = structlog.get_logger()


class DueRows:
    """A commit may come between finding a row and changing it, so each change checks it again."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # For each query, the damaged rows to skip. `None` means that its index is damaged.
        self._damaged: dict[str, set[int | None]] = defaultdict(set)

    async def purge(self, now: int) -> list[str]:
        """Delete some expired rows.

        Sessions with an undelivered message are returned instead, so that the loss is reported.
        """
        spared = []
        for table in ("sessions", "creates", "hits"):
            query = f"SELECT rowid FROM {table} WHERE expires_at <= ? ORDER BY expires_at"
            try:
                rows = self._find(query, _PURGE_BATCH, now)
            except Damaged as error:
                self._note_damage(query, None, error)
            else:
                spared += await self._change_each(query, rows, partial(_purge, table, now))
        return spared

    async def claim(self, now: int, limit: int, outbox: bytes | None, lease_ms: int) -> list[str]:
        table, due = ("deliveries", "due") if outbox else ("sessions", "deadline")
        where, parameters = ("outbox = ? AND", (outbox, now)) if outbox else ("", (now,))
        query = f"SELECT rowid FROM {table} WHERE {where} {due} <= ? ORDER BY {due}"

        def lease(row: int, db: sqlite3.Connection) -> str | None:
            postpone = f"UPDATE {table} SET {due} = ? WHERE rowid = ? AND {due} <= ?"
            if not db.execute(postpone, (now + lease_ms, row, now)).rowcount:
                return None
            (id,) = db.execute(f"SELECT id FROM {table} WHERE rowid = ?", (row,)).fetchone()
            if isinstance(id, str) and is_id(id):
                return id
            raise Damaged("a session's id is damaged")

        return await self._change_each(query, self._find(query, limit, *parameters), lease)

    def _find(self, query: str, limit: int, *parameters: object) -> list[int]:
        damaged = self._damaged[query]
        with self._database.reading() as db:
            found = db.execute(f"{query} LIMIT ?", (*parameters, limit + len(damaged)))
            return [row for (row,) in found if row not in damaged][:limit]

    async def _change_each(self, query: str, rows: list[int], change: _Change) -> list[str]:
        async def change_or_skip(row: int) -> str | None:
            try:
                return await self._database.write(partial(change, row))
            except Damaged as error:
                self._note_damage(query, row, error)
                return None

        return [id for id in await asyncio.gather(*map(change_or_skip, rows)) if id]

    def _note_damage(self, query: str, row: int | None, error: Damaged) -> None:
        if not self._damaged[query]:
            _log.error("store_damaged", reason=str(error))
        self._damaged[query].add(row)


def _purge(table: str, now: int, row: int, db: sqlite3.Connection) -> str | None:
    found = db.execute(_ID_IF_UNDELIVERED, (row,)).fetchone() if table == "sessions" else None
    if found and is_id(found[0]):
        return str(found[0])
    db.execute(f"DELETE FROM {table} WHERE rowid = ? AND expires_at <= ?", (row, now))
    return None
