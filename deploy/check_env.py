"""Compose passes the replicas only the names that it lists, so it would hide a slip in `.env`."""

import os
import sys

from startable_service.settings import BadSetting, check_variable_names

FIXED_BY_COMPOSE = {
    "STARTABLE_HOST": "set PROXY_ADDRESS instead",
    "STARTABLE_PORT": "set PROXY_ADDRESS instead",
    "STARTABLE_REDIS_URL": "set EXTERNAL_REDIS_URL instead",
    "STARTABLE_DATA_DIR": "remove it, since the sessions are in Redis",
    "STARTABLE_TRUSTED_PROXIES": "name your proxy in deploy/nginx.conf instead",
}

if __name__ == "__main__":
    for name, advice in FIXED_BY_COMPOSE.items():
        if os.environ.get(name):
            sys.exit(f".env: {name} has no effect in Compose: {advice}")
    try:
        check_variable_names(os.environ)
    except BadSetting as error:
        sys.exit(f".env: {error}")
