"""Decoding all of a session, which is also how damage to it is found."""

from startable_engine.hosting import BaseOptions
from startable_service.sessions.model import codec
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.session import Session
from startable_service.store.protocol import PartMissing, WholeSession


def decode_whole(whole: WholeSession) -> tuple[Session, list[Entry], BaseOptions]:
    """Raises `Refusal` or `PartMissing`."""
    session = codec.unpack_session(whole.head)
    if len(whole.log) != session.version:
        raise PartMissing("its log does not have one entry for each version")
    log = [codec.unpack_entry(session.game_id, entry) for entry in whole.log]
    return session, log, codec.unpack_options(session.game_id, whole.options)
