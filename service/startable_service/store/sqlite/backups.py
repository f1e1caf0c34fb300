"""Copying the embedded store to a backup, and putting a backup in its place."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import BinaryIO

from startable_service.store.protocol import StoreUnavailable
from startable_service.store.sqlite import file, tables

# SQLite would apply a log that is left beside the file to whatever takes the file's place.
_FILE_SUFFIXES = ("", "-wal", "-shm", "-journal")


def back_up(path: Path, target: Path | BinaryIO) -> None:
    """Copy one moment of the store, without holding up its server. A file is never left partial."""
    if isinstance(target, Path):
        with _checked_copy(path, "rw", target.parent) as copy:
            copy.replace(target)
    else:
        with _checked_copy(path, "rw", path.parent) as copy, copy.open("rb") as content:
            shutil.copyfileobj(content, target)


def restore(path: Path, source: Path | BinaryIO) -> Path | None:
    """Put a backup in place of the store. Return the folder that keeps the old one, if any."""
    with file.locked(path), TemporaryDirectory(dir=path.parent) as folder:
        if not isinstance(source, Path):
            with Path(folder, "received").open("wb") as received:
                shutil.copyfileobj(source, received)
            source = Path(received.name)
        with _checked_copy(source, "ro", path.parent) as copy:
            kept = _move_aside(path)
            copy.replace(path)
    return kept


@contextmanager
def _checked_copy(source: Path, mode: str, parent: Path) -> Iterator[Path]:
    """Make a temporary copy of a store under `parent`, from where it can be renamed into place."""
    with TemporaryDirectory(dir=parent) as folder:
        copy = Path(folder, "copy")
        copy.touch(0o600)  # it holds every hand and seed
        with closing(sqlite3.connect(f"{source.absolute().as_uri()}?mode={mode}", uri=True)) as db:
            if not db.execute("SELECT 1 FROM sqlite_master WHERE name = 'by_expiry'").fetchone():
                raise StoreUnavailable("it is not a Startable store")
            tables.check_layout(db)
            # Unlike a copy of the pages, this reads each row, and so fails on a damaged file.
            db.execute("VACUUM INTO ?", (str(copy),))
        yield copy


def _move_aside(path: Path) -> Path | None:
    names = (path.with_name(path.name + suffix) for suffix in _FILE_SUFFIXES)
    if not (files := [name for name in names if name.exists()]):
        return None
    kept = Path(mkdtemp(prefix=f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S}-", dir=path.parent))
    for each in files:
        each.rename(kept / each.name)
    return kept
