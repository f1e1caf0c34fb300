"""Issues tickets. Nothing is written."""

import secrets

from startable_service.now import now_ms
from startable_service.referee.repository.repository import SessionRepository
from startable_service.sessions.model import tickets
from startable_service.sessions.model.callers import Caller
from startable_service.sessions.model.permissions import ISSUE_TICKET, admit


async def issue(
    repository: SessionRepository, id: str, caller: Caller, seconds: int
) -> tuple[str, int]:
    """A ticket for the app's player, or for a spectator if it names none, and when it expires."""
    session = (await repository.load(id)).session
    viewer = admit(session, caller, ISSUE_TICKET)
    assert caller.token
    seat_token = None if viewer.seat is None else session.seats[viewer.seat].token
    expires_at, nonce = now_ms() + seconds * 1000, secrets.token_bytes(4)
    return tickets.issue(caller.token, session.salt, seat_token, expires_at, nonce), expires_at
