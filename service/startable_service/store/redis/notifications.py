"""What is published when a session changes: a copy of the commit, or an empty message.

An empty message tells followers to read the log. It is sent when a session is created or deleted,
and when a commit is too large to send to every follower.
"""

from msgspec import DecodeError, msgpack

from startable_service.store.protocol import Commit, Notification

_ENCODER, _DECODER = msgpack.Encoder(), msgpack.Decoder(Notification)


def encode(commit: Commit) -> bytes:
    if not (commit.expected and commit.small):
        return b""
    return _ENCODER.encode(Notification(commit.expected, commit.tag, commit.head, commit.log))


def read(message: bytes) -> Notification | None:
    try:
        return _DECODER.decode(message)
    except DecodeError:
        return None
