"""The soak test's options."""

from argparse import ArgumentDefaultsHelpFormatter, ArgumentParser
from collections.abc import Sequence
from dataclasses import dataclass

_DESCRIPTION = """Play keyed moves on two servers, while they are killed and Redis is killed or
fails over. Exit with 1 if a record, a stream or a webhook has lost or doubled anything that was
acknowledged."""


@dataclass(frozen=True)
class Plan:
    redis: str
    moves: int
    kills: int
    failovers: int
    wait_replicas: int | None
    seed: int
    tables: int
    streams: float
    webhooks: float


def read_plan(arguments: Sequence[str] | None) -> Plan:
    parser = ArgumentParser(
        "python -m bench.soak",
        description=_DESCRIPTION,
        formatter_class=ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("--redis", choices=["one", "sentinel", "cluster"], default="one", help="how it is set up")
    add("--moves", type=int, default=1_000_000, help="at least this many")
    add("--kills", type=int, default=100, help="of a server, a lone Redis or everything")
    add("--failovers", type=int, default=20, help="with Sentinel or Cluster")
    add("--wait-replicas", type=int, help="the setting, which is otherwise left out")
    add("--seed", type=int, default=1, help="chooses the games and the faults")
    add("--tables", type=int, default=64, help="in play at once")
    add("--streams", type=float, default=0.25, help="share of tables with a stream")
    add("--webhooks", type=float, default=0.25, help="share of tables that are an app's")
    options = parser.parse_args(arguments)
    if min(options.moves, options.tables) < 1:
        parser.error("--moves and --tables must be 1 or more")
    if options.redis == "one":
        options.failovers = 0
    return Plan(**vars(options))
