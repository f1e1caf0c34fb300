"""Copy the embedded store to a file, even while it is being served."""

import os
import sqlite3
from argparse import ArgumentParser, Namespace
from pathlib import Path

from startable_service.failure import Failure
from startable_service.settings import HELP, read_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "To restore, serve a new data folder that holds the copy as startable.sqlite."
    parser.add_argument("file", type=Path, help="the copy; it replaces an earlier one")
    parser.add_argument("--data-dir", help=HELP["data_dir"])


def run(arguments: Namespace) -> None:
    from startable_service.store.sqlite.file import back_up, path_in

    settings = read_settings(vars(arguments), os.environ)
    path, target = path_in(Path(settings.data_dir)), arguments.file
    if settings.redis_url and arguments.data_dir is None:
        raise Failure("STARTABLE_REDIS_URL is set, so the sessions are in Redis: back that up")
    try:
        if not path.is_file():
            raise Failure(f"there is no embedded store at {path}; name its folder with --data-dir")
        if target.exists() and any(map(target.samefile, path.parent.glob("startable.*"))):
            raise Failure(f"{target} is one of the store's own files")
        back_up(path, target)
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", error)
        raise Failure(f"cannot copy {path} to {target}: {reason}") from None
    print(f"Copied {path} to {target}.")
