"""The example site, beside a real server whose clock a test can put forward."""

import json
from contextlib import contextmanager
from threading import Thread

import uvicorn

from examples.site.app import create_app
from harness.processes import free_port, wait_until
from tests.support.client import Api, ok
from tests.support.patched import with_movable_clock

KEY = "the-sites-key"
TICKET_SECONDS = 900


class RunningSite:
    def __init__(self, server, port):
        self.server, self.api, self._port = server, Api(server.url), port
        self.url = f"http://localhost:{port}"  # the server is at 127.0.0.1, so it is another site

    def start(self):
        app = create_app(self.server.url, KEY, TICKET_SECONDS)
        self._uvicorn = uvicorn.Server(uvicorn.Config(app, port=self._port, log_config=None))
        self._thread = Thread(target=self._uvicorn.run, daemon=True)
        self._thread.start()
        wait_until(lambda: self._uvicorn.started)

    def stop(self):
        self._uvicorn.should_exit = True
        self._thread.join()


@contextmanager
def running_site(folder):
    port = free_port()
    apps, origin = json.dumps({"site": {"keys": [KEY]}}), f"http://localhost:{port}"
    flags = ("--apps", apps, "--cors-origins", origin, "--creates-per-minute", "0")
    with with_movable_clock(folder, *flags) as server:
        site = RunningSite(server, port)
        site.start()
        try:
            yield site
        finally:
            site.stop()


def finish(site, id):
    """Hand every seat to a bot, which ends the game at once."""
    path = f"/v1/sessions/{id}"
    for seat in ok(site.api.get(path, KEY))["seats"]:
        if not seat["bot"]:
            ok(
                site.api.request(
                    "PUT", f"{path}/seats/{seat['seat']}/bot", KEY, {"bot": "standard"}
                )
            )
