"""Try the example site, with a Startable server of its own."""

import json
import signal
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

import uvicorn

from harness.processes import Server

from .app import create_app


def main() -> None:
    parser = ArgumentParser("python -m examples.site", description=__doc__)
    parser.add_argument("--port", type=int, default=8080, help="the site's port (default: 8080)")
    parser.add_argument(
        "--ticket-seconds", type=int, default=900, help="how long a ticket lasts (default: 900)"
    )
    parser.add_argument(
        "--data-dir",
        type=Path,
        default=Path(__file__).with_name("startable-data"),
        help="where the server keeps the games (default: examples/site/startable-data)",
    )
    arguments = parser.parse_args()
    if not 60 <= arguments.ticket_seconds <= 604_800:
        parser.error("--ticket-seconds must be from 60 to 604800")

    origin, key = f"http://localhost:{arguments.port}", token_hex()
    settings = {
        "apps": json.dumps({"site": {"keys": [key]}}),
        "cors_origins": f"{origin},http://127.0.0.1:{arguments.port}",  # who may embed the table
        "data_dir": arguments.data_dir.expanduser().resolve(),
    }
    with TemporaryDirectory() as folder, Server(Path(folder), None, **settings) as server:
        print(f"Open {origin}/ and log in under any name. Ctrl-C stops the site.", flush=True)
        app = create_app(server.url, key, arguments.ticket_seconds)
        uvicorn.run(app, port=arguments.port, log_level="warning")


if __name__ == "__main__":
    # The server has a process group of its own, so it must be stopped from here.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        main()
