"""Where uvicorn writes its answers."""

import asyncio


class CoalescingTransport:
    """Stands in for a transport, to send an answer's head and body in one packet and not two."""

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport = transport
        self.is_closing = transport.is_closing
        self.head_is_next = False
        self._head = b""

    def write(self, data: bytes) -> None:
        if self.head_is_next:
            self.head_is_next, self._head = False, data
        else:
            head, self._head = self._head, b""
            self._transport.write(head + data)

    def flush(self) -> None:
        """An answer to `HEAD` has no body to wait for."""
        if self._head:
            self.write(b"")

    def close(self) -> None:
        self.flush()
        self._transport.close()
