"""The stored form of everything: one byte of format number, then MessagePack."""

from typing import Any, TypeVar

import msgspec
from msgspec.msgpack import Decoder

from startable_engine import GAMES
from startable_service.sessions.log import Entry
from startable_service.sessions.refusal import Refusal
from startable_service.sessions.retries import Receipt
from startable_service.sessions.session import Session

FORMAT = 1

T = TypeVar("T")


class _Named(msgspec.Struct, array_like=True):
    game: str


_PREFIX = bytes([FORMAT])
_ENCODER = msgspec.msgpack.Encoder()
_NAME = Decoder(_Named)
_RECEIPT = Decoder(Receipt)
# The types are only known at run time, so they are subscripted as values.
_session: Any = Session
_entry: Any = Entry
_SESSIONS = {id: Decoder(_session[game.State]) for id, game in GAMES.items()}
_ENTRIES = {id: Decoder(_entry[game.Action, game.Fact]) for id, game in GAMES.items()}
_OPTIONS = {id: Decoder(game.Options) for id, game in GAMES.items()}


def pack(value: object) -> bytes:
    return _PREFIX + _ENCODER.encode(value)


def unpack_session(data: bytes) -> Session[Any]:
    game = _unpack(_NAME, data).game
    if game not in GAMES:
        raise _too_new("holds a game that this server lacks")
    session: Session[Any] = _unpack(_SESSIONS[game], data)
    return session


def unpack_entry(game: str, data: bytes) -> Entry[Any, Any]:
    entry: Entry[Any, Any] = _unpack(_ENTRIES[game], data)
    return entry


def unpack_options(game: str, data: bytes) -> Any:
    return _unpack(_OPTIONS[game], data)


def unpack_receipt(data: bytes) -> Receipt:
    return _unpack(_RECEIPT, data)


def _unpack(decoder: "Decoder[T]", data: bytes) -> T:
    if data[:1] > _PREFIX:
        raise _too_new(f"is stored in format {data[0]}, and this server reads up to {FORMAT}")
    try:
        return decoder.decode(data[1:])
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise Refusal("unreadable_session", "This session's stored data is damaged.") from None


def _too_new(reason: str) -> Refusal:
    return Refusal("newer_format", f"This session {reason}. It needs a newer release of Startable.")
