"""A real Redis Cluster on loopback, for the benchmarks and the tests."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

import redis

from harness.network import Network
from harness.processes import free_port, wait_until
from harness.replication import FAILOVER_SECONDS, Node, ReplicatedRedis
from harness.slots import slot_ranges


class ClusterNode(Node):
    def _prepare(self, folder: Path, network: Network | None) -> list[str]:
        bus = free_port()
        self.public_bus = network.relay_to(self.host, bus) if network else bus
        options = f"--cluster-enabled yes --cluster-port {bus}"
        if network:
            options += (
                f" --cluster-announce-ip 127.0.0.1 --cluster-announce-port {self.public_port}"
                f" --cluster-announce-bus-port {self.public_bus}"
            )
        return [*super()._prepare(folder, network), *options.split()]

    @cached_property
    def id(self) -> str:
        return str(self.ask("CLUSTER", "MYID"))

    def is_ready(self, replicas: int) -> bool:
        """Whether it knows every slot's master and every replica, all as healthy."""
        state, members = self.ask("CLUSTER", "INFO"), self.ask("CLUSTER", "NODES")
        whole = "cluster_state:ok" in state and "cluster_slots_ok:16384" in state
        return whole and members.count("slave") == replicas and "fail" not in members


@contextmanager
def cluster(
    folder: Path, masters: int, replicas: int, *options: str, network: Network | None = None
) -> Iterator[list[ClusterNode]]:
    """The masters, and then a replica for each of the first few."""
    with ExitStack() as stack:
        nodes = [
            stack.enter_context(ClusterNode(folder / f"node-{number}", *options, network=network))
            for number in range(masters + replicas)
        ]
        for number, slots in enumerate(slot_ranges(masters)):
            nodes[number].ask("CLUSTER", "ADDSLOTSRANGE", *slots)
            nodes[number].ask("CLUSTER", "SET-CONFIG-EPOCH", number + 1)
        # Every node meets every other, since gossip would take seconds to introduce them.
        for number, node in enumerate(nodes):
            for other in nodes[:number]:
                node.ask("CLUSTER", "MEET", "127.0.0.1", other.public_port, other.public_bus)
        for master, replica in zip(nodes, nodes[masters:], strict=False):
            _replicate(replica, master)
        wait_until(lambda: all(node.is_ready(replicas) for node in nodes), seconds=60)
        yield nodes


def _replicate(replica: ClusterNode, master: ClusterNode) -> None:
    def is_accepted() -> object:
        with suppress(redis.ResponseError):  # until it has heard of its master
            return replica.ask("CLUSTER", "REPLICATE", master.id)
        return False

    wait_until(is_accepted)
    replica.wait_for_copy(master)


class ClusterRedis(ReplicatedRedis):
    """Three masters with a replica each."""

    def __init__(self, nodes: list[ClusterNode], network: Network) -> None:
        hosts = ",".join(f"127.0.0.1:{node.public_port}" for node in nodes)
        super().__init__(f"redis+cluster://{hosts}", nodes, network)
        self._members = nodes
        pairs = list(zip(nodes[:3], nodes[3:], strict=True))
        self._partners: dict[Node, Node] = dict([*pairs, *((b, a) for a, b in pairs)])

    def hand_over(self, master: Node) -> None:
        self._partners[master].ask("CLUSTER", "FAILOVER")
        self.wait_for_successor(master)
        self.recover(master)

    def recover(self, node: Node) -> None:
        wait_until(lambda: node.follows(self._partners[node]), FAILOVER_SECONDS)
        wait_until(lambda: all(each.is_ready(3) for each in self._members), FAILOVER_SECONDS)

    def _is_replaced(self, master: Node) -> bool:
        return self._partners[master].is_master()


@contextmanager
def cluster_redis(folder: Path, *options: str, down_after_ms: int) -> Iterator[ClusterRedis]:
    """A Cluster on a network that can be partitioned."""
    settings = (
        f"--cluster-node-timeout {down_after_ms} --cluster-require-full-coverage no"
        " --cluster-replica-validity-factor 0"
    )
    with (
        Network() as network,
        cluster(folder, 3, 3, *settings.split(), *options, network=network) as nodes,
    ):
        yield ClusterRedis(nodes, network)
