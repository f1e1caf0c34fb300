"""Add a backup's sessions to Redis, or put the backup in place of the embedded store."""

from argparse import ArgumentParser, Namespace

from startable_service.cli.store_flags import add_store_flags, settings_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = (
        "Redis may be served meanwhile, and nothing in it is deleted. The embedded store's server "
        "must be stopped, and the store that is replaced is kept in a new folder beside it."
    )
    parser.add_argument("file", help="a file that `startable backup` made; - is standard input")
    parser.add_argument(
        "--replace", action="store_true", help="also overwrite the sessions that Redis has"
    )
    add_store_flags(parser)


def run(arguments: Namespace) -> None:
    from startable_service.cli.operator.restore import restore

    restore(settings_of(arguments), arguments.file, arguments.replace)
