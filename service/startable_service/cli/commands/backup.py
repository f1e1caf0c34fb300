"""Copy the embedded store to a file, even while it is being served."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from startable_service.cli.embedded_store import explaining_errors, refuse_own_file, store_path
from startable_service.failure import Failure
from startable_service.settings import HELP


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "`startable restore` puts the copy back."
    parser.add_argument(
        "file", help="the copy, which replaces an earlier one; - is standard output"
    )
    parser.add_argument("--data-dir", help=HELP["data_dir"])


def run(arguments: Namespace) -> None:
    from startable_service.store.sqlite.backups import back_up

    path, piped = store_path(arguments), arguments.file == "-"
    with explaining_errors(
        f"cannot copy {path} to {'standard output' if piped else arguments.file}"
    ):
        if not path.is_file():
            raise Failure(f"there is no embedded store at {path}; name its folder with --data-dir")
        if not piped:
            refuse_own_file(target := Path(arguments.file), path)
            back_up(path, target)
            print(f"Copied {path} to {target}.")
        elif sys.stdout.isatty():
            raise Failure("standard output is a terminal; redirect it, or name a file")
        else:
            back_up(path, sys.stdout.buffer)
            sys.stdout.flush()
