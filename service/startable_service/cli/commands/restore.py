"""Put a backup in place of the embedded store. Stop its server first."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from startable_service.cli.embedded_store import explaining_errors, refuse_own_file, store_path
from startable_service.failure import Failure
from startable_service.settings import HELP


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "The store that it replaces is kept, in a new folder inside the data folder."
    parser.add_argument("file", help="a copy that `startable backup` made; - is standard input")
    parser.add_argument("--data-dir", help=HELP["data_dir"])


def run(arguments: Namespace) -> None:
    from startable_service.store.sqlite.backups import restore

    path, piped = store_path(arguments), arguments.file == "-"
    name = "standard input" if piped else arguments.file
    with explaining_errors(f"cannot restore {name} to {path}"):
        if not piped:
            if not (source := Path(arguments.file)).is_file():
                raise Failure(f"there is no file at {source}")
            refuse_own_file(source, path)
        elif sys.stdin.isatty():
            raise Failure("standard input is a terminal; redirect it, or name a file")
        kept = restore(path, sys.stdin.buffer if piped else source)
    print(f"Restored {name} to {path}.")
    if kept:
        print(f"The store that it replaced is in {kept}.")
