"""List, delete or export a store's sessions, even while it is being served."""

from argparse import ArgumentParser, Namespace
from typing import get_args

from startable_service.cli.store_flags import add_store_flags, settings_of
from startable_service.sessions.model.session import Status


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    def add_action(name: str, help: str) -> ArgumentParser:
        action = actions.add_parser(name, help=help, description=help, allow_abbrev=False)
        add_store_flags(action)
        return action

    listing = add_action("list", "Show every session, oldest first.")
    listing.add_argument(
        "--status", type=str.lower, choices=get_args(Status), help="only those with this status"
    )
    listing.add_argument(
        "--name",
        metavar="TEXT",
        default="",
        help="only those with this in a seat's label, ignoring case and width",
    )
    listing.add_argument("--json", action="store_true", help="print one object on each line")
    deleting = add_action("delete", "Delete sessions, as their hosts could.")
    deleting.add_argument("ids", metavar="ID", nargs="+")
    add_action("export", "Print one line of JSON for each finished game, with its record.")


def run(arguments: Namespace) -> None:
    from startable_service.cli.operator import sessions

    settings = settings_of(arguments)
    match arguments.action:
        case "list":
            sessions.list_sessions(settings, arguments.status, arguments.name, arguments.json)
        case "delete":
            sessions.delete(settings, arguments.ids)
        case "export":
            sessions.export(settings)
