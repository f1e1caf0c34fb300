"""What a notification carries. It is empty from release 1.0, and when a commit is large."""

from msgspec import DecodeError, msgpack

from startable_service.store.protocol import Commit, News

_ENCODER, _DECODER = msgpack.Encoder(), msgpack.Decoder(News)


def written(commit: Commit) -> bytes:
    if commit.expected is None or not commit.small:
        return b""
    return _ENCODER.encode(News(commit.expected, commit.tag, commit.head, commit.log))


def read(message: bytes) -> News | None:
    try:
        return _DECODER.decode(message)
    except DecodeError:
        return None
