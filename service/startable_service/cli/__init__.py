"""The `startable` command."""

import argparse
import os
import sys
from importlib.metadata import version

from startable_service.cli.failure import Failure
from startable_service.cli.verify import verify
from startable_service.settings import HELP, BadSetting, Settings, flag, read_settings


def main() -> None:
    arguments = _parser().parse_args()
    try:
        if arguments.command == "serve":
            from startable_service.cli.serve import serve  # slow to import, and needed only here

            serve(read_settings(vars(arguments), os.environ))
        else:
            verify(arguments.record, arguments.commitment)
    except (BadSetting, Failure) as error:
        sys.exit(f"startable: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("startable", description="A referee for Startups and Stella.")
    parser.add_argument("--version", action="version", version=version("startable"))
    commands = parser.add_subparsers(dest="command", required=True)

    serve = commands.add_parser(
        "serve",
        help="run the service",
        epilog="Each flag is also a variable: --redis-url is STARTABLE_REDIS_URL. The flag wins.",
        allow_abbrev=False,
    )
    for name, text in HELP.items():
        default = getattr(Settings(), name)
        shown = ",".join(default) if isinstance(default, tuple) else default
        serve.add_argument(flag(name), help=f"{text} (default: {shown})" if shown else text)

    verify = commands.add_parser("verify", help="replay a game's record", allow_abbrev=False)
    verify.add_argument("record", nargs="?", default="-", help="a file, or - for standard input")
    verify.add_argument("--commitment", metavar="HEX", help="the View's `deal.commitment`")
    return parser
