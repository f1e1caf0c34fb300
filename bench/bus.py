"""Print the bytes that a move puts on a Redis Cluster's bus, in Markdown. Linux only."""

import random
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psutil

from harness.cluster import ClusterNode, cluster
from harness.processes import Server

MOVES = 3000
_SETUP = {"game": "startups", "seats": [{"name": name} for name in ("Aya", "Ben", "Cho", "Dee")]}


def bus_bytes(nodes: list[ClusterNode]) -> int:
    """Redis does not count them. They are all that it writes but to its clients and replicas."""
    return sum(
        psutil.Process(node.pid).io_counters().write_chars - node.figure("total_net_output_bytes")
        for node in nodes
    )


def bytes_a_move(folder: Path, nodes: list[ClusterNode], sharded: bool) -> float:
    url = nodes[0].url.replace("redis", "redis+cluster")
    with (
        Server(folder, redis_url=url, sharded_pubsub=sharded, log_level="warning") as server,
        httpx.Client(base_url=f"{server.url}/v1/sessions", trust_env=False) as http,
        ExitStack() as streams,
    ):
        # Twenty moves leave a game unfinished.
        tables = [
            http.post(str(http.base_url).rstrip("/"), json=_SETUP) for _ in range(MOVES // 20)
        ]
        before, rng = bus_bytes(nodes), random.Random(0)
        for table in (created.raise_for_status().json() for created in tables):
            view = table["session"]
            # Followed, so that a sharded notification carries its commit.
            streams.enter_context(http.stream("GET", f"{view['id']}/stream"))
            for _ in range(20):
                token = table["tokens"]["seats"][view["waiting_on"][0]]
                seat = {"Authorization": f"Bearer {token}"}
                action = rng.choice(http.get(view["id"], headers=seat).json()["legal_actions"])
                answer = http.post(f"{view['id']}/actions", headers=seat, json=action)
                view = answer.raise_for_status().json()
            streams.close()
        return (bus_bytes(nodes) - before) / MOVES


def main() -> None:
    print("| Masters, each with a replica | `PUBLISH` | Sharded |\n|---|---|---|")
    for masters in (3, 6):
        with TemporaryDirectory() as folder, cluster(Path(folder), masters, masters) as nodes:
            plain, sharded = (bytes_a_move(Path(folder), nodes, each) for each in (False, True))
        print(f"| {masters} | {plain:,.0f} | {sharded:,.0f} |", flush=True)


if __name__ == "__main__":
    main()
