"""A real Redis Cluster on loopback, for the benchmarks and the tests."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import redis

from harness.processes import Redis, free_port, wait_until
from harness.slots import slot_ranges


class Node(Redis):
    def __init__(self, folder: Path, *options: str) -> None:
        self.bus = free_port()
        clustered = ("--cluster-enabled", "yes", "--cluster-port", str(self.bus))
        super().__init__(folder, *clustered, "--repl-diskless-sync-delay", "0", *options)
        self.id: str = self.ask("CLUSTER", "MYID")

    def ask(self, *command: object) -> Any:
        """Redis's own reply, unparsed."""
        with redis.Redis("127.0.0.1", self.port, decode_responses=True, protocol=2) as client:
            client.response_callbacks.clear()
            return client.execute_command(*command)

    def figure(self, name: str) -> int:
        """A number from `INFO`."""
        return int(self.ask("INFO").partition(f"\n{name}:")[2].split()[0])

    def wait_for_copy(self, master: "Node") -> None:
        wait_until(lambda: "master_link_status:up" in self.ask("INFO"))
        written = master.figure("master_repl_offset")
        wait_until(lambda: self.figure("master_repl_offset") >= written)


@contextmanager
def cluster(folder: Path, masters: int, replicas: int, *options: str) -> Iterator[list[Node]]:
    """The masters, and then a replica for each of the first few."""
    with ExitStack() as stack:
        folders = (folder / f"node-{number}" for number in range(masters + replicas))
        nodes = [stack.enter_context(Node(each, *options)) for each in folders]
        for number, slots in enumerate(slot_ranges(masters)):
            nodes[number].ask("CLUSTER", "ADDSLOTSRANGE", *slots)
            nodes[number].ask("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        # All meet all, since gossip would take seconds to introduce them.
        for number, node in enumerate(nodes):
            for other in nodes[:number]:
                node.ask("CLUSTER", "MEET", "127.0.0.1", other.port, other.bus)
        for master, replica in zip(nodes, nodes[masters:], strict=False):
            _follow(replica, master)
        wait_until(lambda: all(_is_settled(node, replicas) for node in nodes), seconds=60)
        yield nodes


def _follow(replica: Node, master: Node) -> None:
    def follows() -> object:
        with suppress(redis.ResponseError):  # until it has heard of its master
            return replica.ask("CLUSTER", "REPLICATE", master.id)
        return False

    wait_until(follows)
    replica.wait_for_copy(master)


def _is_settled(node: Node, replicas: int) -> bool:
    state, members = node.ask("CLUSTER", "INFO"), node.ask("CLUSTER", "NODES")
    whole = "cluster_state:ok" in state and "cluster_slots_ok:16384" in state
    return whole and members.count("slave") == replicas
