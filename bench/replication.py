"""Print what STARTABLE_REDIS_WAIT_REPLICAS=1 adds to the CPU that a move costs, in Markdown."""

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import uvloop

from bench.moves.costs import whole_games
from bench.moves.driver import Driver
from bench.moves.rows import alternate, ratio
from bench.moves.stacks import Ours
from harness.processes import Server
from harness.replication import Node


def _start(stack: ExitStack, wait_replicas: int) -> Ours:
    """A server, a master and its replica. The CPU of all three is counted."""
    folder = Path(stack.enter_context(TemporaryDirectory()))
    master, replica = (stack.enter_context(Node(folder / name)) for name in ("master", "replica"))
    replica.ask("REPLICAOF", "127.0.0.1", master.port)
    replica.wait_for_copy(master)
    server = stack.enter_context(
        Server(
            folder, redis_url=master.url, redis_wait_replicas=wait_replicas, creates_per_minute=0
        )
    )
    return Ours(server, master, Driver(server.port), [server, master, replica])


async def main() -> None:
    print("| Each table has | CPU a move, with 1 against 0 | Detail |\n|---|---|---|")
    with ExitStack() as stack:
        both = _start(stack, wait_replicas=1), _start(stack, wait_replicas=0)
        for label, streams in (("One client", False), ("Four seats on streams", True)):
            costs = await alternate(*(partial(whole_games, each, streams=streams) for each in both))
            row = ratio(label, costs[0], costs[1])
            print(f"| {row.measure} | {row.figure:.2f}x | {row.detail} |", flush=True)


if __name__ == "__main__":
    uvloop.run(main())
