"""The app named `load` in `STARTABLE_APPS`, if there is one: its key, and its receiver."""

import json
import os
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

_APP = json.loads(os.environ.get("STARTABLE_APPS") or "{}").get("load")
APP_KEY: str = _APP["keys"][0] if _APP else ""


def listen(hear: Callable[[Any], None]) -> None:
    """Call `hear` with each message's `data`. Under Locust, these threads are cheap greenlets."""

    class Receiver(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_POST(self) -> None:
            hear(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["data"])
            self.send_response_only(204)
            self.end_headers()

    class Server(ThreadingHTTPServer):
        request_queue_size = 256

    address = urlsplit(_APP["webhook"]["url"])
    server = Server((address.hostname or "", address.port or 80), Receiver)
    Thread(target=server.serve_forever, daemon=True).start()
