"""The example site, beside a real server whose clock a test can put forward."""

import json
from contextlib import contextmanager
from threading import Thread
from types import SimpleNamespace

import uvicorn

from examples.site.app import create_app
from harness.processes import free_port, wait_until
from tests.support.client import Api, ok
from tests.support.patched import with_movable_clock

KEY = "the-sites-key"
TICKET_SECONDS = 900


@contextmanager
def running_site(folder):
    port = free_port()
    url = f"http://localhost:{port}"  # the server is at 127.0.0.1, so its frame is cross-site
    flags = ("--apps", json.dumps({"site": {"keys": [KEY]}}), "--cors-origins", url)
    with with_movable_clock(folder, *flags, "--creates-per-minute", "0") as server:
        app = create_app(server.url, KEY, TICKET_SECONDS)
        site = uvicorn.Server(uvicorn.Config(app, port=port, log_config=None))
        thread = Thread(target=site.run, daemon=True)
        thread.start()
        try:
            wait_until(lambda: site.started)
            yield SimpleNamespace(url=url, server=server, api=Api(server.url))
        finally:
            site.should_exit = True
            thread.join()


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
