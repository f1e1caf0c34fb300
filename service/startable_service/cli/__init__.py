"""The `startable` command."""

import argparse
import os
import sys
from importlib import import_module
from importlib.metadata import version
from pkgutil import iter_modules

from startable_service.cli import commands
from startable_service.failure import Failure
from startable_service.settings import BadSetting


def main() -> None:
    arguments = _parser().parse_args()
    try:
        arguments.run(arguments)
        sys.stdout.flush()
    except (BadSetting, Failure) as error:
        sys.exit(f"startable: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would complain at its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(141)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("startable", description="A referee for Startups and Stella.")
    parser.add_argument("--version", action="version", version=version("startable"))
    choices = parser.add_subparsers(dest="command", required=True)
    for _, name, _ in iter_modules(commands.__path__):
        command = import_module(f"{commands.__name__}.{name}")
        own = choices.add_parser(
            name, help=command.__doc__, description=command.__doc__, allow_abbrev=False
        )
        own.set_defaults(run=command.run)
        command.add_arguments(own)
    return parser
