"""Play bots against each other, with no server."""

import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from contextlib import suppress

from startable_engine import GAMES

MAX_MOVE_SECONDS = 86_400


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "Example: startable arena startups mine:choose standard --games 2000"
    add = parser.add_argument
    add("game", choices=GAMES, type=str.lower)
    add(
        "bots",
        nargs="+",
        metavar="bot",
        help="`random`, `standard`, `expert` (Startups only), or your own as module:function. "
        "A single bot plays against `standard`. If you name several, the last fills the table.",
    )
    add("--players", type=_count, metavar="N", help="default: 4, or a seat for each bot if more")
    add("--games", type=_count, metavar="N", default=1000, help="in whole deals (default: 1000)")
    add("--options", metavar="JSON", default="{}", help="the game's options, as in the API")
    add("--seed", default="1", help="another seed gives other deals (default: 1)")
    add("--deal", metavar="SEED", help="play this one deal alone, to repeat a failure")
    add("--jobs", type=_count, metavar="N", default=os.cpu_count() or 1, help="default: every core")
    add(
        "--move-seconds",
        type=_seconds,
        metavar="S",
        help="end the run if a bot takes longer than this for one move (default: no limit)",
    )
    add("--json", action="store_true", help="print the standings as JSON")


def run(arguments: Namespace) -> None:
    from startable_service.cli.arena.contest import Contest
    from startable_service.cli.arena.runner import play_all
    from startable_service.cli.arena.standings import as_json, as_text, standings

    contest = Contest.checked(arguments.game, arguments.bots, arguments.players, arguments.options)
    if arguments.deal is None:
        deals = math.ceil(arguments.games / len(contest.bots))
        seeds = [f"{arguments.seed}/{number}" for number in range(1, deals + 1)]
    else:
        seeds = [arguments.deal]
    result = standings(contest, play_all(contest, seeds, arguments.jobs, arguments.move_seconds))
    print(as_json(result) if arguments.json else as_text(result))


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0.001 <= float(text) <= MAX_MOVE_SECONDS:
            return float(text)
    raise ArgumentTypeError(f"must be a number from 0.001 to {MAX_MOVE_SECONDS}, not {text!r}")
