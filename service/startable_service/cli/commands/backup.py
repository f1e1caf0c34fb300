"""Copy a store's sessions to a file, even while it is being served."""

from argparse import ArgumentParser, Namespace

from startable_service.cli.store_flags import add_store_flags, settings_of


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "`startable restore` puts the sessions into any store."
    parser.add_argument(
        "file", help="the backup, which replaces an earlier one; - is standard output"
    )
    add_store_flags(parser)


def run(arguments: Namespace) -> None:
    from startable_service.cli.operator.backup import back_up

    back_up(settings_of(arguments), arguments.file)
