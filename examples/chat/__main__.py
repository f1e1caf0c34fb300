"""Try the chat bot in a terminal, on a Startable server of its own."""

import json
import signal
import sys
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory

from httpx import Client

from harness.processes import Server
from harness.receiver import new_secret

from .bot import on_command
from .listener import listening
from .terminal import GUIDE, Terminal
from .webhooks import on_webhook
from .words import WORDS


def main() -> None:
    parser = ArgumentParser("python -m examples.chat", description=__doc__)
    parser.add_argument("--language", choices=WORDS, default="en")
    language, key, secret = parser.parse_args().language, token_hex(), new_secret()

    def receive(body: bytes, headers: dict[str, str]) -> None:
        on_webhook(http, secret, body, headers, terminal.post)

    with TemporaryDirectory() as folder, listening(receive) as url:
        apps = {"chat": {"keys": [key], "webhook": {"url": url, "secrets": [secret]}}}
        with Server(Path(folder), apps=json.dumps(apps)) as server:
            login = {"Authorization": f"Bearer {key}"}
            http = Client(base_url=server.url, headers=login, trust_env=False)
            terminal = Terminal(partial(on_command, http), language, server.url)
            print(GUIDE, end="\n\n")
            terminal.type("/help")
            for line in sys.stdin:
                terminal.type(line)


if __name__ == "__main__":
    # The server has a process group of its own, so it must be stopped from here.
    for ending in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        main()
    print()
