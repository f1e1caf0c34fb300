"""Opening the operator's store, and ending a command in one plain line if anything fails."""

import signal
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from startable_service.configured_store import open_configured_store
from startable_service.failure import Failure
from startable_service.logs import configure_logs
from startable_service.settings import Settings, user_path
from startable_service.store.protocol import Store, StoreRefused, StoreUnavailable
from startable_service.store.sqlite import file
from startable_service.store.sqlite.store import SqliteStore


@contextmanager
def command(what_failed: str) -> Iterator[None]:
    configure_logs("error")  # to standard error, since standard output may be carrying a backup
    # Being stopped is like Ctrl-C, so that scratch files are removed.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except BrokenPipeError:
        raise  # `main` ends quietly, as a reader such as `head` expects
    except (OSError, sqlite3.Error, StoreUnavailable) as error:
        raise Failure(f"{what_failed}: {getattr(error, 'strerror', None) or error}") from None
    finally:
        signal.signal(signal.SIGTERM, previous)


@asynccontextmanager
async def opened(settings: Settings) -> AsyncIterator[Store]:
    """Open the store beside any servers. Unlike them, this never makes an embedded store."""
    if settings.redis_url:
        store = open_configured_store(settings)
    elif (path := embedded_path(settings)).is_file():
        store = SqliteStore(path.parent, serving=False)
    else:
        raise Failure(f"there is no embedded store at {path}; use --data-dir or --redis-url")
    try:
        try:
            await store.ping()
        except StoreUnavailable as error:
            raise _cannot_use(store, error) from None
        yield store
    except StoreRefused as error:  # a backup file's errors pass through here too, but not as these
        raise _cannot_use(store, error) from None
    finally:
        await store.close()


def _cannot_use(store: Store, error: StoreUnavailable) -> Failure:
    return Failure(f"cannot use {store.description}: {error}")


def embedded_path(settings: Settings) -> Path:
    return file.path_in(Path(settings.data_dir))


def backup_path(name: str, settings: Settings) -> Path:
    """The path that the operator typed, unless using it would harm the store or a device."""
    try:
        path = user_path(name)
    except ValueError as error:
        raise Failure(f"the file's name {error}") from None
    store = embedded_path(settings)
    if path.resolve() in (
        own.resolve() for own in (*file.with_side_files(store), file.lock_of(store))
    ):
        raise Failure(f"{path} is one of the embedded store's own files")
    if path.exists() and not path.is_file():
        raise Failure(f"{path} is not a plain file; name one, or use - for a pipe")
    return path
