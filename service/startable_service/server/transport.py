"""The transport to which uvicorn writes its responses."""

import asyncio


class CoalescingTransport:
    """Sends a response's head and body in one packet, where uvicorn would send two."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self.is_closing = transport.is_closing
        self.hold_next_write = False  # set when the next write will be a response's head
        self._held = b""

    def write(self, data: bytes) -> None:
        if self.hold_next_write:
            self.hold_next_write, self._held = False, data
        else:
            held, self._held = self._held, b""
            self._transport.write(held + data)

    def flush(self) -> None:
        """Send a head that no body follows, as in the response to a `HEAD` request."""
        if self._held:
            self.write(b"")

    def close(self) -> None:
        self.flush()
        self._transport.close()
