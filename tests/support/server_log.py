"""What a server has logged."""

import json


def logged(server, event):
    lines = (json.loads(line) for line in server.log.read_text().splitlines() if line[:1] == "{")
    return [line for line in lines if line["event"] == event]
