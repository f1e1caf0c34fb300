"""A real master with two replicas and three sentinels, on a network that can be partitioned."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import redis

from harness.network import Network
from harness.processes import wait_until
from harness.replication import FAILOVER_SECONDS, Node, ReplicatedRedis

NAME = "tables"


class Sentinel(Node):
    def _prepare(self, folder: Path, network: Network | None) -> list[str]:
        folder.mkdir(parents=True)
        (folder / "sentinel.conf").write_text(
            f"sentinel announce-ip 127.0.0.1\nsentinel announce-port {self.public_port}\n"
        )
        return ["sentinel.conf", "--sentinel"]

    def master_port(self) -> int:
        return int(self.ask("SENTINEL", "GET-MASTER-ADDR-BY-NAME", NAME)[1])

    def is_ready(self, master: Node) -> bool:
        """Whether it knows this master, both replicas and both other sentinels, all as healthy."""
        known = [self.ask("SENTINEL", "MASTER", NAME)]
        known += self.ask("SENTINEL", "REPLICAS", NAME) + self.ask("SENTINEL", "SENTINELS", NAME)
        # Valkey goes on showing what the other sentinels said of a master that has been replaced.
        flags = [each[each.index("flags") + 1].replace(",master_down", "") for each in known]
        healthy = ["master", "slave", "slave", "sentinel", "sentinel"]
        return flags == healthy and self.master_port() == master.public_port


class SentinelRedis(ReplicatedRedis):
    def __init__(self, nodes: list[Node], sentinels: list[Sentinel], network: Network) -> None:
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in sentinels)
        super().__init__(f"redis+sentinel://{hosts}/{NAME}", nodes, network)
        self.sentinels = sentinels

    def named_master(self) -> Node:
        """The master that most of the sentinels name."""
        ports = [sentinel.master_port() for sentinel in self.sentinels]
        return max(self.nodes, key=lambda node: ports.count(node.public_port))

    def hand_over(self, master: Node) -> None:
        def is_accepted() -> object:
            with suppress(redis.ResponseError):  # until it has fresh news of the replicas
                return self.sentinels[0].ask("SENTINEL", "FAILOVER", NAME)
            return False

        wait_until(is_accepted)
        self.wait_for_successor(master)
        self.recover(master)

    def recover(self, node: Node) -> None:
        # The sentinels would do this too, but only after eight seconds.
        node.ask("REPLICAOF", "127.0.0.1", self.named_master().public_port)
        wait_until(self.is_healthy, FAILOVER_SECONDS)

    def is_healthy(self) -> bool:
        master = self.named_master()
        ready = all(sentinel.is_ready(master) for sentinel in self.sentinels)
        return ready and len(self.replicas_of(master)) == len(self.nodes) - 1

    def _is_replaced(self, master: Node) -> bool:
        return self.named_master() is not master


@contextmanager
def sentinel_redis(
    folder: Path, *options: str, down_after_ms: int, timers: Sequence[object] = ()
) -> Iterator[SentinelRedis]:
    """`options` are for the three nodes, and `timers` for `SENTINEL DEBUG`."""
    with ExitStack() as stack:
        network = stack.enter_context(Network())
        master, *replicas = nodes = [
            stack.enter_context(Node(folder / f"node-{number}", *options, network=network))
            for number in range(3)
        ]
        for replica in replicas:
            replica.ask("REPLICAOF", "127.0.0.1", master.public_port)
        for replica in replicas:
            replica.wait_for_copy(master)
        sentinels = [
            stack.enter_context(Sentinel(folder / f"sentinel-{number}", network=network))
            for number in range(3)
        ]
        for sentinel in sentinels:
            if timers:
                sentinel.ask("SENTINEL", "DEBUG", *timers)
            sentinel.ask("SENTINEL", "MONITOR", NAME, "127.0.0.1", master.public_port, 2)
            sentinel.ask("SENTINEL", "SET", NAME, "down-after-milliseconds", down_after_ms)
            sentinel.ask("SENTINEL", "SET", NAME, "failover-timeout", 2 * down_after_ms)
        group = SentinelRedis(nodes, sentinels, network)
        wait_until(group.is_healthy, FAILOVER_SECONDS)
        yield group
