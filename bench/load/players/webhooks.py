"""The webhooks of the app named `load` in `STARTABLE_APPS`, if there is one.

An app has one URL, so Locust's master receives every message. It passes each on to the worker that
plays that table, which times it on the same clock that timed the move.
"""

import json
import os
import sys
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Any
from urllib.parse import urlsplit

from bench.load.report.figures import PLAY, TOLD

_APP = json.loads(os.environ.get("STARTABLE_APPS") or "{}").get("load", {})
APP_KEY: str = _APP["keys"][0] if _APP else ""
_URL: str = (_APP.get("webhook") or {}).get("url", "")
_PATIENCE_SECONDS = 10


class WebhookTimer:
    """Runs beside the players."""

    def __init__(self, environment: Any) -> None:
        self._environment = environment
        self._sent_at: dict[str, dict[int, float]] = {}  # by session, and then by version
        environment.runner.register_message("webhook_came", self._time)

    def expect(self, session_id: str, sent_at: dict[int, float]) -> None:
        if _URL:
            self._sent_at[session_id] = sent_at
            self._environment.runner.send_message("webhook_expected", session_id)

    def _time(self, msg: Any, **_: Any) -> None:
        session_id, versions, finished = msg.data
        sent_at = self._sent_at[session_id]
        for version in sent_at.keys() & versions:
            milliseconds = (time.perf_counter() - sent_at[version]) * 1000
            self._environment.stats.get(TOLD, PLAY).log(milliseconds, 0)
        if finished:
            del self._sent_at[session_id]


class WebhookReceiver:
    """Runs in the master, or in the only process. Under Locust, its threads are cheap greenlets."""

    def __init__(self, environment: Any) -> None:
        self._runner = environment.runner
        self._workers: dict[str, str] = {}  # by session
        self._first_expected_at: float | None = None
        self._any_came = False
        self._runner.register_message("webhook_expected", self._expect)
        if _URL:
            bind = environment.parsed_options.webhook_bind
            self._listen(f"//{bind}" if bind else _URL)

    def is_unreachable(self) -> bool:
        if self._any_came or self._first_expected_at is None:
            return False
        return time.monotonic() - self._first_expected_at > _PATIENCE_SECONDS

    def _expect(self, msg: Any, **_: Any) -> None:
        self._workers[msg.data] = msg.node_id
        self._first_expected_at = self._first_expected_at or time.monotonic()

    def _pass_on(self, data: Any) -> None:
        self._any_came = True
        session_id, events = data["session"]["id"], data["events"]
        if worker := self._workers.get(session_id):
            if finished := any(event["type"] == "finished" for event in events):
                del self._workers[session_id]
            versions = [event["version"] for event in events]
            self._runner.send_message("webhook_came", (session_id, versions, finished), worker)

    def _listen(self, url: str) -> None:
        pass_on = self._pass_on

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self) -> None:
                pass_on(json.loads(self.rfile.read(int(self.headers["Content-Length"])))["data"])
                self.send_response_only(204)
                self.end_headers()

        class Server(ThreadingHTTPServer):
            request_queue_size = 256

        host, port = urlsplit(url).hostname or "", urlsplit(url).port or 80
        try:
            server = Server((host, port), Handler)
        except OSError as error:
            sys.exit(f"Cannot receive webhooks at {host}:{port}: {error}. See --webhook-bind.")
        Thread(target=server.serve_forever, daemon=True).start()
