"""What the `backup` and `restore` commands share."""

import os
import sqlite3
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from startable_service.failure import Failure
from startable_service.settings import read_settings


def store_path(arguments: Namespace) -> Path:
    from startable_service.store.sqlite.file import path_in

    settings = read_settings(vars(arguments), os.environ)
    if settings.redis_url and arguments.data_dir is None:
        raise Failure("STARTABLE_REDIS_URL is set, so the sessions are in Redis: use its own tools")
    return path_in(Path(settings.data_dir))


def refuse_own_file(file: Path, store: Path) -> None:
    own = [store, *store.parent.glob(f"{store.name}-*"), store.with_suffix(".lock")]
    if file.exists() and any(each.exists() and file.samefile(each) for each in own):
        raise Failure(f"{file} is one of the store's own files")


@contextmanager
def explaining_errors(what_failed: str) -> Iterator[None]:
    from startable_service.store.protocol import StoreUnavailable

    try:
        yield
    except (OSError, sqlite3.Error, StoreUnavailable) as error:
        raise Failure(f"{what_failed}: {getattr(error, 'strerror', error)}") from None
