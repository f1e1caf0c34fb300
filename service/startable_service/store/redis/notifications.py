"""What is published when a session changes: a copy of the commit, or an empty message.

An empty message tells followers to read the log. A notification is empty when:
- it comes from release 1.0;
- the session has just been created or deleted;
- the commit is too large to send to every follower;
- nobody was subscribed at the previous commit, so encoding this one would probably be wasted;
- a Cluster would copy it to every node, because sharded pub/sub is off.
"""

from msgspec import DecodeError, msgpack

from startable_service.store.protocol import Commit, Notification

_MAX_REMEMBERED = 4096
_ENCODER, _DECODER = msgpack.Encoder(), msgpack.Decoder(Notification)


class Encoder:
    def __init__(self) -> None:
        self._unfollowed_tags: set[bytes] = set()

    def encode(self, commit: Commit) -> bytes:
        if commit.expected in self._unfollowed_tags:
            self._unfollowed_tags.remove(commit.expected)
        elif commit.expected and commit.small:
            return _ENCODER.encode(
                Notification(commit.expected, commit.tag, commit.head, commit.log)
            )
        return b""

    def note_no_followers(self, commit: Commit) -> None:
        if len(self._unfollowed_tags) >= _MAX_REMEMBERED:
            self._unfollowed_tags.clear()
        if commit.expected:  # a new session cannot have had followers yet
            self._unfollowed_tags.add(commit.tag)


def read(message: bytes) -> Notification | None:
    try:
        return _DECODER.decode(message)
    except DecodeError:
        return None
