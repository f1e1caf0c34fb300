"""Whole sessions, into and out of an embedded store or a backup."""

import sqlite3
from collections.abc import AsyncIterator

from startable_service.store.protocol import (
    CreateReceipt,
    Delivery,
    IndexEntries,
    PartMissing,
    WholeSession,
)
from startable_service.store.sqlite.commits import append_to_log, update_indexes
from startable_service.store.sqlite.database import Database
from startable_service.store.sqlite.loads import read_log, read_options
from startable_service.store.sqlite.tables import INDEX_ENTRIES, UNDELIVERED_SINCE

_BATCH = 64


class SqliteContents:
    """Each read is a short transaction. A long one would make a server's write-ahead log grow."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def session_ids(self) -> AsyncIterator[list[str]]:
        # The place is kept as bytes, so that the listing can go on from an id that is not UTF-8.
        query = """SELECT id, CAST(id AS BLOB) FROM sessions
            WHERE id > CAST(? AS TEXT) AND typeof(id) = 'text' ORDER BY id LIMIT ?"""
        place = b""
        while True:
            with self._database.reading() as db:
                rows = db.execute(query, (place, _BATCH)).fetchall()
            if not rows:
                return
            yield [id for id, _ in rows]
            place = rows[-1][1]

    async def read_session(self, id: str) -> WholeSession | None:
        with self._database.reading_a_session() as db:
            return _read(db, id)

    async def write_session(self, session: WholeSession, replace: bool) -> bool:
        def write(db: sqlite3.Connection) -> bool:
            query = "SELECT 1 FROM sessions WHERE id = ?"
            existed = db.execute(query, (session.id,)).fetchone() is not None
            if replace or not existed:
                db.execute("DELETE FROM sessions WHERE id = ?", (session.id,))
                _insert(db, session)
            return existed

        return await self._database.write(write)

    async def create_receipts(self) -> AsyncIterator[list[CreateReceipt]]:
        query = "SELECT key, receipt, expires_at FROM creates WHERE key > ? ORDER BY key LIMIT ?"
        place = b""
        while True:
            with self._database.reading() as db:
                receipts = [CreateReceipt(*row) for row in db.execute(query, (place, _BATCH))]
            if not receipts:
                return
            yield receipts
            place = receipts[-1].key

    async def add_create_receipt(self, receipt: CreateReceipt) -> None:
        query = "INSERT OR IGNORE INTO creates VALUES (?, ?, ?)"
        row = (receipt.key, receipt.receipt, receipt.expires_at)
        await self._database.write(lambda db: db.execute(query, row).rowcount)


def _read(db: sqlite3.Connection, id: str) -> WholeSession | None:
    row = db.execute(
        f"""SELECT tag, head, expires_at, deadline, outbox, progress, {UNDELIVERED_SINCE}, due
        FROM sessions LEFT JOIN deliveries USING (id) WHERE id = ?""",
        (id,),
    ).fetchone()
    if row is None:
        return None
    tag, head, expires_at, deadline, outbox, progress, undelivered_since, due = row
    log = read_log(db, id, after=0)
    # SQLite has no checksums, so damage can show as a value of another type.
    if {type(part) for part in (tag, head, *log)} != {bytes} or not isinstance(expires_at, int):
        raise PartMissing("a part of it is garbled")
    query = f"SELECT digest, created_at FROM {INDEX_ENTRIES} WHERE id = ? ORDER BY digest"
    indexes = dict(db.execute(query, (id,)))
    entries = IndexEntries(max(indexes.values(), default=0), list(indexes), outbox)
    return WholeSession(
        id=id,
        tag=tag,
        head=head,
        log=log,
        options=read_options(db, id),
        receipts=dict(db.execute("SELECT key, receipt FROM receipts WHERE id = ?", (id,))),
        expires_at=expires_at,
        deadline=deadline,
        index_entries=entries if indexes or outbox else None,
        delivery=Delivery(progress or b"", undelivered_since),
        due_in_outbox=due,
    )


def _insert(db: sqlite3.Connection, session: WholeSession) -> None:
    id, delivery = session.id, session.delivery
    row = (id, session.tag, session.head, session.expires_at, session.deadline)
    db.execute("INSERT INTO sessions VALUES (?, ?, ?, ?, ?)", row)
    db.execute("INSERT INTO options VALUES (?, ?)", (id, session.options))
    append_to_log(db, id, session.log, after=0)
    receipts = [(id, key, receipt) for key, receipt in session.receipts.items()]
    db.executemany("INSERT INTO receipts VALUES (?, ?, ?)", receipts)
    if entries := session.index_entries:
        update_indexes(db, id, entries)
    if entries and entries.outbox:
        db.execute(
            "INSERT INTO deliveries VALUES (?, ?, ?, ?, ?)",
            (
                id,
                entries.outbox,
                delivery.progress,
                delivery.undelivered_since,
                session.due_in_outbox,
            ),
        )
