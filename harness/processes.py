"""Real Redis and Startable processes on loopback, for the benchmarks and the tests."""

import os
import random
import signal
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

_START_SECONDS = 120  # a server on a busy machine can take half a minute
_SYNC_EVERY_WRITE = ("--appendonly", "yes", "--appendfsync", "always")
_given_out: set[int] = set()


def free_port() -> int:
    """A port below the range that outgoing connections use, so a restart finds it still free."""
    # Parallel test workers each draw from a range of their own.
    first = 20_000 + 1_000 * (int(os.environ.get("PYTEST_XDIST_WORKER", "gw11")[2:]) % 12)
    while True:
        port = random.SystemRandom().randrange(first, first + 1_000)
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port))
            if port not in _given_out:
                _given_out.add(port)
                return port


def wait_until(condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"still false after {seconds} s")
        time.sleep(0.02)


class Process:
    """A server that is started at once, and can be killed, frozen and started again."""

    def __init__(
        self, command: Sequence[str], port: int, folder: Path, env: Mapping[str, str] | None = None
    ) -> None:
        self.command, self.port, self.folder = command, port, folder
        self.log = folder / f"{port}.log"
        inherited = {k: v for k, v in os.environ.items() if not k.startswith("STARTABLE_")}
        self._env = {**inherited, **(env or {})}
        folder.mkdir(parents=True, exist_ok=True)
        self.start()

    def start(self) -> None:
        with self.log.open("ab") as log:
            self.popen = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                process_group=0,
            )
        try:
            wait_until(self._is_up, _START_SECONDS)
        except BaseException:
            self.kill()
            raise

    def _is_up(self) -> bool:
        if self.popen.poll() is not None:
            raise RuntimeError(f"{self.command[0]} exited:\n{self.log.read_text()}")
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port), 1) as connection:
            return self._answers(connection)
        return False

    def _answers(self, connection: socket.socket) -> bool:
        return True

    @property
    def pid(self) -> int:
        return self.popen.pid

    def signal(self, number: signal.Signals) -> None:
        self.popen.send_signal(number)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        self.signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self.signal(signal.SIGCONT)

    def kill(self) -> None:
        """SIGKILL it, with any workers."""
        if self.popen.poll() is None:
            os.killpg(self.pid, signal.SIGKILL)
            self.popen.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()


class Redis(Process):
    def __init__(self, folder: Path, *options: str, port: int | None = None) -> None:
        """`options` are redis-server's own.

        It syncs every write, as `serve` demands, unless they say otherwise or start with a file.
        """
        port = port or free_port()
        self.url = f"redis://127.0.0.1:{port}"
        own = [] if "--tls-port" in options else ["--port", str(port)]
        own += ["--bind", "127.0.0.1", "--save", "", "--dir", "."]
        defaults = () if options and options[0].endswith(".conf") else _SYNC_EVERY_WRITE
        super().__init__(["redis-server", *defaults, *options, *own], port, folder)


class Server(Process):
    def __init__(self, folder: Path, port: int | None = None, **settings: object) -> None:
        """`settings` are Startable's, such as `redis_url`."""
        port = port or free_port()
        self.url = f"http://127.0.0.1:{port}"
        env = {f"STARTABLE_{name.upper()}": str(value) for name, value in settings.items()}
        command = [sys.executable, "-m", "startable_service", "serve", "--port", str(port)]
        super().__init__(command, port, folder, env)

    def _answers(self, connection: socket.socket) -> bool:
        connection.sendall(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
        return connection.recv(12) == b"HTTP/1.1 200"
