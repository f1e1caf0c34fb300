"""Redis masters with replicas, and the ways to make one fail over."""

import socket
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import redis

from harness.network import Network
from harness.processes import Redis, free_port, wait_until

# Long enough for a second election, and for a sentinel that has paused itself for 30 s.
FAILOVER_SECONDS = 90


class Node(Redis):
    """A Redis process. On a `Network`, the others reach it through a relay on `public_port`."""

    def __init__(self, folder: Path, *options: str, network: Network | None = None) -> None:
        port = free_port()
        self.host = network.new_host() if network else "127.0.0.1"
        self.public_port = network.relay_to(self.host, port) if network else port
        routing = ["--bind-source-addr", self.host] if network else []
        own = self._prepare(folder, network)
        super().__init__(folder, *own, *routing, *options, port=port)

    def _prepare(self, folder: Path, network: Network | None) -> list[str]:
        """The options for this kind of node."""
        announced = ["--replica-announce-port", str(self.public_port)]
        return [*announced, "--repl-diskless-sync-delay", "0"]

    def _answers(self, connection: socket.socket) -> bool:
        connection.sendall(b"PING\r\n")
        return not connection.recv(8).startswith(b"-LOADING")

    def ask(self, *command: object) -> Any:
        """Redis's own reply, unparsed."""
        with redis.Redis("127.0.0.1", self.port, decode_responses=True, protocol=2) as client:
            client.response_callbacks.clear()
            return client.execute_command(*command)

    def figure(self, name: str) -> int:
        """A number from `INFO`."""
        return int(self.ask("INFO").partition(f"\n{name}:")[2].split()[0])

    def is_master(self) -> bool:
        return bool(self.ask("ROLE")[0] == "master")

    def follows(self, master: "Node") -> bool:
        return bool(self.ask("ROLE")[2:4] == [master.public_port, "connected"])

    def follow(self, master: "Node") -> None:
        """Become a replica, and wait until the master counts this one as in step."""
        self.ask("REPLICAOF", "127.0.0.1", master.public_port)
        self.wait_for_copy(master)
        wait_until(lambda: f"port={self.public_port},state=online" in master.ask("INFO"))

    def wait_for_copy(self, master: "Node") -> None:
        """Wait until this replica has all that its master has written so far."""
        wait_until(lambda: self.follows(master))
        written = master.figure("master_repl_offset")
        wait_until(lambda: self.figure("master_repl_offset") >= written)


class ReplicatedRedis(ABC):
    """A master's fault lasts until it has been replaced. Each ends with every node healthy."""

    def __init__(self, url: str, nodes: Sequence[Node], network: Network) -> None:
        self.url, self.nodes, self._network = url, nodes, network

    def masters(self) -> list[Node]:
        return [node for node in self.nodes if node.is_master()]

    def replicas_of(self, master: Node) -> list[Node]:
        return [node for node in self.nodes if node.follows(master)]

    @contextmanager
    def killed(self, master: Node) -> Iterator[None]:
        master.kill()
        try:
            yield
        finally:
            self.wait_for_successor(master)
            master.start()
            self.recover(master)

    @contextmanager
    def without_a_replica(self, master: Node) -> Iterator[None]:
        """Kill one of a master's replicas, which starts no failover."""
        replica = self.replicas_of(master)[0]
        replica.kill()
        try:
            yield
        finally:
            replica.start()
            self.recover(replica)

    @contextmanager
    def cut_off(self, master: Node, *with_it: Node) -> Iterator[None]:
        """Partition a master from its peers. Startable can still reach it."""
        try:
            with self._network.partition(*(node.host for node in (master, *with_it))):
                yield
                self.wait_for_successor(master)
        finally:
            self.recover(master)

    def wait_for_successor(self, master: Node) -> None:
        wait_until(lambda: self._is_replaced(master), FAILOVER_SECONDS)

    @abstractmethod
    def hand_over(self, master: Node) -> None:
        """Make a planned failover, with Redis's one command for that."""

    @abstractmethod
    def recover(self, node: Node) -> None:
        """Wait until a node that was away is a replica, and another failover could be made."""

    @abstractmethod
    def _is_replaced(self, master: Node) -> bool:
        """Whether its peers have agreed on another master."""
