"""`startable restore`."""

import asyncio
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import get_args

from startable_service.cli.operator.copying import Outcome, copy_create_receipts, copy_sessions
from startable_service.cli.operator.output import tell
from startable_service.cli.operator.running import backup_path, command, embedded_path, opened
from startable_service.cli.operator.walk import Walk
from startable_service.failure import Failure
from startable_service.settings import Settings
from startable_service.store.protocol import Contents
from startable_service.store.sqlite import backups, file


def restore(settings: Settings, name: str, replace: bool) -> None:
    """`name` is a file's, or `-`."""
    source = None if name == "-" else backup_path(name, settings)
    if source is None and sys.stdin.isatty():
        raise Failure("standard input is a terminal; redirect it, or name a file")
    if source and not source.exists():
        raise Failure(f"there is no file at {source}")
    walk = Walk("Restoring")
    with command(f"cannot restore {source or 'standard input'}"):
        if settings.redis_url:
            with _as_file(source, folder=None) as backup:
                asyncio.run(_add_to_redis(backup, settings, replace, walk))
        else:
            store = embedded_path(settings)
            with file.locked(store), _as_file(source, store.parent) as backup:
                asyncio.run(_replace_embedded(backup, store, walk))
    walk.exit_if_incomplete()


async def _add_to_redis(path: Path, settings: Settings, replace: bool, walk: Walk) -> None:
    async with opened(settings) as store, backups.reading(path) as backup:
        await store.check()  # like `serve`, it refuses a Redis that would lose the sessions
        outcomes = await _copy(backup, store.contents, walk, replace)
    counts = ", ".join(f"{outcomes[outcome]:,} {outcome}" for outcome in get_args(Outcome))
    tell(f"Restored to {store.description}: {counts}.")


async def _replace_embedded(path: Path, store: Path, walk: Walk) -> None:
    with backups.scratch_file(store.parent) as scratch:
        async with backups.reading(path) as backup, backups.writing(scratch) as new_store:
            outcomes = await _copy(backup, new_store, walk, replace=False)
        kept = backups.move_aside(store)
        backups.move_into_place(scratch, store)
    added, expired = outcomes["added"], outcomes["already expired"]
    tell(
        f"Restored to the embedded store at {store}: {added:,} added, {expired:,} already expired."
    )
    if kept:
        tell(f"The store that it replaced is in {kept}.")


async def _copy(backup: Contents, target: Contents, walk: Walk, replace: bool) -> Counter[Outcome]:
    outcomes = await copy_sessions(backup, target, walk, replace=replace, grace=True)
    # The receipts go last, so that a create which is retried meanwhile finds its session.
    await copy_create_receipts(backup, target)
    return outcomes


@contextmanager
def _as_file(source: Path | None, folder: Path | None) -> Iterator[Path]:
    """SQLite cannot read a pipe, so standard input is saved in a folder first."""
    if source:
        yield source
        return
    with backups.scratch_file(folder) as scratch:
        with scratch.open("wb") as received:
            shutil.copyfileobj(sys.stdin.buffer, received)
        yield scratch
