"""An open embedded store: its two connections, and what their errors mean."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Self

from startable_service import metrics
from startable_service.store.protocol import PartMissing, StoreUnavailable
from startable_service.store.sqlite import file, tables
from startable_service.store.sqlite.writer import Statements, T, Writer, error_name

_DURABLE = """
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;  -- on macOS, a plain sync does not flush the disk's own cache
"""


class Damaged(StoreUnavailable):
    """A statement needed a part of the file that is damaged."""


class Database:
    """Reads have a connection of their own, which sees a commit only once it has been synced."""

    def __init__(
        self, reading: sqlite3.Connection, writing: sqlite3.Connection, opened: ExitStack
    ) -> None:
        self._reading, self._writer, self._opened = reading, Writer(writing), opened
        self.available_since = time.monotonic()

    @classmethod
    def for_serving(cls, path: Path) -> Self:
        """Open the file as its only server, since a second would not hear of this one's commits."""
        with ExitStack() as opened:
            opened.enter_context(file.locked(path))
            file.make_private(path)
            writing = opened.enter_context(connect(path))
            writing.executescript(f"PRAGMA journal_mode = WAL; {_DURABLE}")
            with writing:
                writing.execute("BEGIN IMMEDIATE")
                tables.create_tables(writing)
                tables.create_indexes(writing)
            return cls(opened.enter_context(connect(path)), writing, opened.pop_all())

    @classmethod
    def for_operator(cls, path: Path) -> Self:
        """Open a file that exists, whether or not it has a server."""
        with ExitStack() as opened:
            reading, writing = (opened.enter_context(connect(path)) for _ in range(2))
            for db in (reading, writing):
                tables.open_as_it_is(db)
            writing.executescript(_DURABLE)
            return cls(reading, writing, opened.pop_all())

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """The block's statements all see one moment. It must not await."""
        began = time.monotonic()
        try:
            with self._reading as db:
                db.execute("BEGIN")
                yield db
        except sqlite3.Error as error:
            raise self._as_store_error(error) from error
        finally:
            metrics.STORE_SECONDS.observe(time.monotonic() - began)

    @contextmanager
    def reading_a_session(self) -> Iterator[sqlite3.Connection]:
        """Like `reading`, but damage counts as that session's fault, and not as an outage."""
        try:
            with self.reading() as db:
                yield db
        except Damaged as error:
            raise PartMissing("it is on a damaged page of the file") from error

    async def write(self, statements: Statements[T], then: Callable[[T], None] | None = None) -> T:
        """See `Writer.write`."""
        try:
            return await self._writer.write(statements, then)
        except sqlite3.Error as error:
            raise self._as_store_error(error) from error

    async def close(self) -> None:
        await self._writer.close()
        self._opened.close()

    def _as_store_error(self, error: sqlite3.Error) -> StoreUnavailable:
        if is_damage(error):
            return Damaged(str(error))
        if isinstance(error, sqlite3.OperationalError):  # full or locked, which stops every game
            self.available_since = time.monotonic()
        return StoreUnavailable(str(error))


def is_damage(error: sqlite3.Error) -> bool:
    return error_name(error).startswith("SQLITE_CORRUPT")


def connect(path: Path, mode: str = "rw") -> closing[sqlite3.Connection]:
    address = f"{path.absolute().as_uri()}?mode={mode}"
    db = sqlite3.connect(address, uri=True, isolation_level=None, check_same_thread=False)
    # One damaged id must not fail a query that finds other sessions too.
    db.text_factory = lambda text: text.decode(errors="replace")
    db.execute("PRAGMA foreign_keys = ON")
    return closing(db)
