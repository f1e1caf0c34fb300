"""The Compose deployment as plain processes on loopback, with the settings that it ships."""

import os
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

from harness.processes import Process, Redis, Server, free_port

DEPLOY = Path(__file__).parents[1] / "deploy"


class Proxy(Process):
    """nginx. Only its addresses differ from the shipped ones: there is no Docker DNS to ask."""

    def __init__(self, folder: Path, replica_ports: Sequence[int]) -> None:
        port = free_port()
        self.url = f"http://127.0.0.1:{port}"
        servers = "".join(rf"server 127.0.0.1:{replica}\1;" for replica in replica_ports)
        settings = shutil.copytree(DEPLOY, folder) / "nginx.conf"
        _replace(settings, r"resolver .*\n *server api:8000 resolve(.*?);", servers)
        _replace(settings, r"listen 8080", f"listen 127.0.0.1:{port}")
        super().__init__(nginx_command(settings), port, folder)


def nginx_command(settings: Path) -> list[str]:
    # Debian keeps nginx off a user's PATH. And root's workers would run as `nobody`, who cannot
    # enter the folder.
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    own = "daemon off; user root root;" if os.geteuid() == 0 else "daemon off;"
    return [nginx, "-p", str(settings.parent), "-e", "stderr", "-c", str(settings), "-g", own]


def _replace(file: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, file.read_text())
    assert count == 1, f"{file.name} has {count} matches for {pattern}"
    file.write_text(text)


class Stack(NamedTuple):
    proxy: Proxy
    replicas: list[Server]
    redis: Redis


@contextmanager
def running_stack(folder: Path, replica_count: int = 2, **settings: object) -> Iterator[Stack]:
    """`settings` are Startable's, for every replica."""
    with ExitStack() as started:
        redis = started.enter_context(Redis(folder / "redis", str(DEPLOY / "redis.conf")))
        settings = {"redis_url": redis.url, "trusted_proxies": "*", **settings}
        replicas = [
            started.enter_context(Server(folder / "api", None, **settings))
            for _ in range(replica_count)
        ]
        ports = [replica.port for replica in replicas]
        yield Stack(started.enter_context(Proxy(folder / "nginx", ports)), replicas, redis)
