"""An HTTP server that receives webhooks. A serverless platform would replace this file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from standardwebhooks import WebhookVerificationError


@contextmanager
def listening(handle: Callable[[bytes, dict[str, str]], None]) -> Iterator[str]:
    """Serve on a free loopback port, and give its URL. If `handle` fails, Startable tries again."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            try:
                handle(body, {name.lower(): value for name, value in self.headers.items()})
                self.send_response(204)
            except WebhookVerificationError:
                self.send_response(401)
            self.end_headers()

        def log_message(self, format: str, *args: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        request_queue_size = 256  # each replica may open 64 connections at once

    with Server(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
