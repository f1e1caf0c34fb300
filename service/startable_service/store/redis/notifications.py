"""What a notification carries. An empty one, as from release 1.0, says to read the log."""

from msgspec import DecodeError, msgpack

from startable_service.store.protocol import Commit, Notification

_MOST_UNHEARD = 4096
_ENCODER, _DECODER = msgpack.Encoder(), msgpack.Decoder(Notification)


class Writer:
    """Leaves a notification empty if nobody heard the last. A newcomer then reads the log once."""

    def __init__(self) -> None:
        self._unheard: set[bytes] = set()  # commits' tags

    def written(self, commit: Commit) -> bytes:
        if commit.expected in self._unheard:
            self._unheard.remove(commit.expected)
        elif commit.expected and commit.small:
            return _ENCODER.encode(
                Notification(commit.expected, commit.tag, commit.head, commit.log)
            )
        return b""

    def went_unheard(self, commit: Commit) -> None:
        if len(self._unheard) >= _MOST_UNHEARD:
            self._unheard.clear()
        if commit.expected:  # nobody can follow a session before it is made
            self._unheard.add(commit.tag)


def read(message: bytes) -> Notification | None:
    try:
        return _DECODER.decode(message)
    except DecodeError:
        return None
