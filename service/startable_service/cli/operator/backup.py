"""`startable backup`."""

import asyncio
import os
import shutil
import stat
import sys
from contextlib import suppress
from pathlib import Path

from startable_service.cli.operator.copying import copy_create_receipts, copy_sessions
from startable_service.cli.operator.output import sessions, tell
from startable_service.cli.operator.running import backup_path, command, embedded_path, opened
from startable_service.cli.operator.walk import Walk
from startable_service.failure import Failure
from startable_service.settings import Settings
from startable_service.store.protocol import Contents
from startable_service.store.sqlite import backups, file


def back_up(settings: Settings, name: str) -> None:
    """`name` is a file's, or `-`."""
    target = None if name == "-" else backup_path(name, settings)
    if target is None and sys.stdout.isatty():
        raise Failure("standard output is a terminal; redirect it, or name a file")
    walk = Walk("Backing up")
    with command(f"cannot back up to {target or 'standard output'}"):
        asyncio.run(_back_up(settings, target, walk))
    walk.exit_if_incomplete()


async def _back_up(settings: Settings, target: Path | None, walk: Walk) -> None:
    async with opened(settings) as store:
        if target:
            with backups.scratch_file(target.resolve().parent) as scratch:
                count = await _fill(scratch, store.contents, walk)
                backups.move_into_place(scratch, target.resolve())
        else:
            # The store's own disk is likelier to have room than the folder for temporary files.
            folder = None if settings.redis_url else embedded_path(settings).parent
            with backups.scratch_file(folder) as scratch:
                count = await _fill(scratch, store.contents, walk)
                _send_to_standard_output(scratch)
    tell(f"Backed up {sessions(count)} from {store.description} to {target or 'standard output'}.")


async def _fill(path: Path, source: Contents, walk: Walk) -> int:
    async with backups.writing(path) as backup:
        # The receipts go first, so that none is for a session that was made too late to be copied.
        await copy_create_receipts(source, backup)
        return (await copy_sessions(source, backup, walk))["added"]


def _send_to_standard_output(path: Path) -> None:
    output = sys.stdout.fileno()
    # The shell makes the file of `> FILE` readable by everyone.
    if os.name == "posix" and stat.S_ISREG(os.fstat(output).st_mode):
        with suppress(PermissionError):
            os.fchmod(output, file.OWNER_ONLY)
    with path.open("rb") as content:
        shutil.copyfileobj(content, sys.stdout.buffer)
    sys.stdout.flush()
