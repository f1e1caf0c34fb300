"""The Redis user that the manual gives."""

import re
from pathlib import Path

LOGIN = "startable:PASSWORD@"


def documented_acl():
    [command] = re.findall(r"```\n(ACL SETUSER .*?)```", Path("docs/redis.md").read_text(), re.S)
    return command.split()
