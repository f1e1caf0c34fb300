"""A TCP relay in front of a test's Redis, which can lose a reply, fall silent or change servers."""

import select
import socket
import threading
from contextlib import suppress


class Relay:
    def __init__(self, redis_port):
        self.replies_lost = 0
        self.redis_port = redis_port  # where new connections lead
        self._trigger = None
        self._subscribers, self._silenced = set(), set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"redis://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def lose_reply_to(self, text):
        """Pass on the next command that holds `text`, and hang up once Redis has answered it."""
        self._trigger = text

    def silence_subscribers(self):
        """Drop all that the present subscribers send or are sent, as a dead link does."""
        self._silenced |= {each for each in list(self._subscribers) if each.fileno() != -1}
        return len(self._silenced)

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._carry, args=(client,), daemon=True).start()

    def _carry(self, client):
        address = ("127.0.0.1", self.redis_port)
        with suppress(OSError), client, socket.create_connection(address) as redis:
            while data := (source := select.select([client, redis], [], [])[0][0]).recv(1 << 20):
                if b"SUBSCRIBE" in data:
                    self._subscribers.add(client)
                if client in self._silenced:
                    continue
                (redis if source is client else client).sendall(data)
                if source is client and self._trigger and self._trigger in data:
                    self._trigger = None
                    redis.recv(1 << 20)
                    self.replies_lost += 1
                    return

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
