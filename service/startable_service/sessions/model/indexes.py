"""The indexes that list an app's session. Each is named by a digest, to hide the app's own ids."""

from hashlib import sha256

from msgspec import json

from startable_service.sessions.model.session import Session


def index(app: str, *, group: str | None = None, player: str | None = None) -> bytes:
    return sha256(json.encode([app, group, player])).digest()[:16]


def indexes(session: Session) -> list[bytes]:
    if (app := session.app) is None:
        return []
    players = [seat.player for seat in session.seats if seat.player and seat.token]
    groups = [None, app.group] if app.group else [None]
    return [
        *(index(app.name, group=group) for group in groups),
        *(index(app.name, player=player) for player in players),
    ]
