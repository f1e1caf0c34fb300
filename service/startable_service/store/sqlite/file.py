"""The embedded store's file: who may read it, and the lock that gives it one server at a time."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from startable_service.store.protocol import StoreUnavailable

# The file holds every hand and every seed.
OWNER_ONLY = 0o600


def path_in(data_dir: Path) -> Path:
    return data_dir.absolute() / "startable.sqlite"


def with_side_files(path: Path) -> list[Path]:
    """The file, and those that SQLite may keep beside it."""
    return [path.with_name(path.name + suffix) for suffix in ("", "-wal", "-shm", "-journal")]


def lock_of(path: Path) -> Path:
    """The lock is on a file of its own, so that the operator's commands can use the real one."""
    return path.with_suffix(".lock")


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold the store's lock, or raise `StoreUnavailable` if another process has it."""
    if not path.parent.exists():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.with_name(".gitignore").write_text("*\n")
    make_private(lock_of(path))
    with closing(sqlite3.connect(lock_of(path), timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                raise StoreUnavailable("another server is using it") from None
            raise
        yield


def make_private(path: Path) -> None:
    """Create the file if there is none. SQLite gives a new side file the mode of its main one."""
    with suppress(FileExistsError):
        path.touch(OWNER_ONLY, exist_ok=False)
    for each in with_side_files(path):
        # A file of another user's, or on a disk that has no modes, must stay as it is.
        with suppress(FileNotFoundError, PermissionError):
            each.chmod(OWNER_ONLY)
