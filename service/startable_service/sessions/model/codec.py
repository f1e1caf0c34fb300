"""The stored form of everything: one byte of format number, then MessagePack."""

from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.msgpack import Decoder

from startable_engine.hosting import GAMES, BaseOptions
from startable_service.sessions.model.idempotency import Receipt
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.refusal import Refusal
from startable_service.sessions.model.session import Session

# Everything is written in this format. Earlier ones only lack fields at the end, and so still
# decode. A server refuses a later one, since it would drop the new fields when it next wrote.
FORMAT = 4

T = TypeVar("T")
S = TypeVar("S", bound=Struct)


class _GameId(Struct, array_like=True):
    game_id: str


def _decoder(base: type[S], **types: Any) -> "Decoder[S]":
    """Reads `base`, with some fields narrowed to one game's types. They keep their positions."""
    fields = [(f.name, types.get(f.name, f.type), f.default) for f in msgspec.structs.fields(base)]
    return Decoder(msgspec.defstruct(base.__name__, fields, bases=(base,), kw_only=True))


_tuple: Any = tuple  # a game's types are known only at run time, so they subscript it as values
_ENCODER = msgspec.msgpack.Encoder()
_GAME_ID = Decoder(_GameId)
_RECEIPT = Decoder(Receipt)
_SESSIONS = {id: _decoder(Session, state=game.State | None) for id, game in GAMES.items()}
_ENTRIES = {
    id: _decoder(Entry, facts=_tuple[game.Fact, ...], move=_tuple[int, game.Action] | None)
    for id, game in GAMES.items()
}
_OPTIONS: "dict[str, Decoder[BaseOptions]]" = {id: Decoder(g.Options) for id, g in GAMES.items()}


def pack(value: Session | Entry | Receipt | BaseOptions) -> bytes:
    return FORMAT.to_bytes() + _ENCODER.encode(value)


def unpack_session(data: bytes) -> Session:
    game_id = _unpack(_GAME_ID, data).game_id
    if game_id not in GAMES:
        raise _too_new("holds a game that this server lacks")
    return _unpack(_SESSIONS[game_id], data)


def unpack_entry(game_id: str, data: bytes) -> Entry:
    return _unpack(_ENTRIES[game_id], data)


def unpack_options(game_id: str, data: bytes) -> BaseOptions:
    return _unpack(_OPTIONS[game_id], data)


def unpack_receipt(data: bytes) -> Receipt:
    return _unpack(_RECEIPT, data)


def _unpack(decoder: "Decoder[T]", data: bytes) -> T:
    if data and data[0] > FORMAT:
        raise _too_new(f"is stored in format {data[0]}, and this server reads up to {FORMAT}")
    try:
        return decoder.decode(data[1:])
    except (msgspec.DecodeError, UnicodeDecodeError):
        raise unreadable("is damaged") from None


def unreadable(reason: str) -> Refusal:
    return Refusal("unreadable_session", f"This session's stored data {reason}.")


def _too_new(reason: str) -> Refusal:
    return Refusal("newer_format", f"This session {reason}. It needs a newer release of Startable.")
