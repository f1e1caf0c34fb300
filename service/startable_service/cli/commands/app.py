"""Print a STARTABLE_APPS setting for a new app, with a fresh key and secret."""

import json
import secrets
from argparse import ArgumentParser, Namespace
from base64 import b64encode
from typing import Any

from startable_service import app_settings
from startable_service.failure import Failure


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = 'Use it as: export STARTABLE_APPS="$(startable app quiz)"'
    parser.add_argument("name", help="the name that its sessions belong to")
    parser.add_argument("--webhook", metavar="URL", help="where its sessions' changes are sent")


def run(arguments: Namespace) -> None:
    name = arguments.name.strip()
    if not app_settings.is_name(name):
        raise Failure(f"an app's name must be {app_settings.NAME_RULE}")
    app: dict[str, Any] = {"keys": [f"app_{secrets.token_hex(24)}"]}
    if arguments.webhook is not None:
        if not app_settings.is_url(url := arguments.webhook.strip()):
            raise Failure(f"--webhook must be {app_settings.URL_RULE}")
        secret = app_settings.SECRET_PREFIX + b64encode(secrets.token_bytes(33)).decode()
        app["webhook"] = {"url": url, "secrets": [secret]}
    print(json.dumps({name: app}, separators=(",", ":")))
