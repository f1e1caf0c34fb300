"""HTTP as bytes on a socket, for what a client library would not send."""

import socket
from http.client import parse_headers

import httpx


def head(line, *headers):
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def sized(line, body, *headers):
    return head(line, f"Content-Length: {len(body)}", *headers) + body


class Wire(socket.socket):
    def __init__(self, server, first=b"", *, window=None):
        super().__init__()
        self.settimeout(20)
        self.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if window:
            self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, window)
        self.connect(("127.0.0.1", server.port))
        self.file = self.makefile("rb")
        self.sendall(first)

    def answer(self):
        """The next answer. A stream's body is left unread."""
        status = int(self.file.readline().split()[1])
        headers = parse_headers(self.file)
        body = self.file.read(int(headers.get("content-length", 0)))
        return httpx.Response(status, headers=headers.items(), content=body)

    def has_ended(self):
        return self.file.read(1) == b""

    def __exit__(self, *error):
        self.file.close()
        self.close()
