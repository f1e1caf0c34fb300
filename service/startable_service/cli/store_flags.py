"""The flags with which an operator's command is told its store."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from msgspec.structs import replace

from startable_service.settings import HELP, Settings, flag, read_settings


def add_store_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group(
        "the store", "With neither flag, it is the one that `startable serve` would use here."
    ).add_mutually_exclusive_group()
    for name in ("redis_url", "data_dir"):
        group.add_argument(flag(name), type=_not_blank, help=HELP[name])


def settings_of(arguments: Namespace) -> Settings:
    settings = read_settings(vars(arguments), os.environ)
    # The flag names the embedded store, even where a variable names Redis.
    return settings if arguments.data_dir is None else replace(settings, redis_url="")


def _not_blank(value: str) -> str:
    """A shell variable that is not set must not send a command to another store."""
    if not value.strip():
        raise ArgumentTypeError("it is empty")
    return value
