"""Run the service."""

import os
from argparse import ArgumentParser, Namespace

from startable_service.settings import HELP, Settings, flag, read_settings


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Each flag is also a variable: --redis-url is STARTABLE_REDIS_URL. The flag wins."
    )
    for name, text in HELP.items():
        default = getattr(Settings(), name)
        shown = ",".join(default) if isinstance(default, tuple) else default
        parser.add_argument(flag(name), help=f"{text} (default: {shown})" if shown else text)


def run(arguments: Namespace) -> None:
    from startable_service.server.run import serve

    serve(read_settings(vars(arguments), os.environ))
