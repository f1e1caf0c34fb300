"""Backup files. Whichever store one came from, it is an embedded store's file."""

import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

from startable_service.store.protocol import Contents, StoreUnavailable
from startable_service.store.sqlite import file, tables
from startable_service.store.sqlite.contents import SqliteContents
from startable_service.store.sqlite.database import Database, connect, is_damage


@contextmanager
def scratch_file(folder: Path | None) -> Iterator[Path]:
    """An empty, private file in a folder, or in the system's. It goes unless it has been moved."""
    with TemporaryDirectory(prefix=".startable-", dir=folder) as own_folder:
        file.make_private(path := Path(own_folder, "partial"))
        yield path


@asynccontextmanager
async def writing(path: Path) -> AsyncIterator[Contents]:
    """Fill an empty file. It passes for a store only once the block has ended without an error."""
    with connect(path) as db:
        # Nobody needs a part of the file, so `move_into_place` syncs it once, as a whole.
        db.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
        tables.create_tables(db)
        async with _contents_of(db) as contents:
            yield contents
        tables.create_indexes(db)


@asynccontextmanager
async def reading(path: Path) -> AsyncIterator[Contents]:
    """Check the whole of a backup, and open it. The file is not changed."""
    with connect(path, "ro") as db:
        if not _is_sound(db, path.stat().st_size):
            raise StoreUnavailable("it is cut short or damaged")
        async with _contents_of(db) as contents:
            yield contents


def move_into_place(finished: Path, target: Path) -> None:
    """After a power cut, `target` is either what it was or the whole new file."""
    with finished.open("r+b") as content:
        os.fsync(content)
    finished.replace(target)
    if os.name == "posix":  # Windows cannot open a folder
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def move_aside(store: Path) -> Path | None:
    """Put a store's files, if there are any, in a new folder beside them, and return the folder.

    SQLite would apply a write-ahead log that is left behind to whatever takes the store's place.
    """
    if not (files := [each for each in file.with_side_files(store) if each.exists()]):
        return None
    kept = Path(mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}-", dir=store.parent))
    for each in files:
        each.rename(kept / each.name)
    return kept


def _is_sound(db: sqlite3.Connection, file_size: int) -> bool:
    try:
        tables.open_as_it_is(db)
        (page_size,) = db.execute("PRAGMA page_size").fetchone()
        (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        return False
    # SQLite takes the missing part of a last page for zeros, so its check may pass.
    return bool(verdict == "ok" and file_size % page_size == 0)


@asynccontextmanager
async def _contents_of(db: sqlite3.Connection) -> AsyncIterator[Contents]:
    database = Database(db, db, ExitStack())
    try:
        yield SqliteContents(database)
    finally:
        await database.close()
