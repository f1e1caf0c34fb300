"""Play bots against each other, with no server."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace

from startable_engine import GAMES


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Example: startable arena startups mine:choose standard --games 2000"
    add = parser.add_argument
    add("game", choices=GAMES, type=str.lower)
    add(
        "bots",
        nargs="+",
        metavar="bot",
        help="`standard`, `random`, or your own as module:function. One bot alone faces "
        "`standard`; of several, the last fills the seats that are left.",
    )
    add("--players", type=_count, metavar="N", help="default: 4, or a seat for each bot if more")
    add("--games", type=_count, metavar="N", default=1000, help="in whole deals (default: 1000)")
    add("--options", metavar="JSON", default="{}", help="the game's options, as in the API")
    add("--seed", default="1", help="another seed gives other deals (default: 1)")
    add("--deal", metavar="SEED", help="play this one deal alone, to repeat a failure")
    add("--jobs", type=_count, metavar="N", default=os.cpu_count() or 1, help="default: every core")
    add("--json", action="store_true", help="print the standings as JSON")


def run(arguments: Namespace) -> None:
    from startable_service.cli.arena.contest import Contest
    from startable_service.cli.arena.runner import play_all
    from startable_service.cli.arena.standings import as_json, as_text, standings

    contest = Contest.among(arguments.game, arguments.bots, arguments.players, arguments.options)
    if arguments.deal is None:
        firsts = range(0, arguments.games, len(contest.bots))
        seeds = [f"{arguments.seed}/{number}" for number, _ in enumerate(firsts, 1)]
    else:
        seeds = [arguments.deal]
    result = standings(contest, play_all(contest, seeds, arguments.jobs))
    print(as_json(result) if arguments.json else as_text(result))


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)
