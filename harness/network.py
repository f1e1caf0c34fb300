"""A network on loopback that can be partitioned. Linux only.

Each host makes its connections from a loopback address of its own, and is reached through relays.
So a relay knows who is at both ends of a connection. Startable connects from 127.0.0.1, and can
reach both sides of any partition.
"""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from typing import Self

import uvloop

from harness.processes import free_port

_CLIENTS = "127.0.0.1"


class Network:
    def __init__(self) -> None:
        self._host_numbers = count(2)
        self._cut_off: frozenset[str] = frozenset()
        self._relays: list[asyncio.Server] = []
        self._loop = uvloop.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()

    def new_host(self) -> str:
        """The address from which a new host must make its connections."""
        return f"127.0.0.{next(self._host_numbers)}"

    def relay_to(self, host: str, port: int) -> int:
        """Open a relay to one of a host's ports, and return the port that it must announce."""
        public_port = free_port()
        starting = asyncio.start_server(
            lambda *streams: self._relay(host, port, *streams), "127.0.0.1", public_port
        )
        self._relays.append(asyncio.run_coroutine_threadsafe(starting, self._loop).result())
        return public_port

    @contextmanager
    def partition(self, *hosts: str) -> Iterator[None]:
        """Silently drop all traffic between these hosts and the others."""
        self._cut_off = frozenset(hosts)
        try:
            yield
        finally:
            self._cut_off = frozenset()

    async def _relay(
        self, host: str, port: int, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        source = writer.get_extra_info("peername")[0]

        def is_cut() -> bool:
            return source != _CLIENTS and (source in self._cut_off) != (host in self._cut_off)

        with closing(writer), suppress(OSError):
            host_reader, host_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(
                _copy(reader, host_writer, is_cut), _copy(host_reader, writer, is_cut)
            )

    async def _close_relays(self) -> None:
        for relay in self._relays:
            relay.close()
        # The hosts have been killed by now, so each connection ends by itself.
        if connections := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.wait(connections, timeout=5)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close_relays(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()


async def _copy(
    reader: asyncio.StreamReader, writer: asyncio.StreamWriter, is_cut: Callable[[], bool]
) -> None:
    """Copy one direction. A connection that has dropped data is closed when the partition ends."""
    with closing(writer), suppress(OSError):
        while (data := await reader.read(2**16)) and not is_cut() and not writer.is_closing():
            writer.write(data)
            await writer.drain()
        while is_cut():
            await asyncio.sleep(0.05)
