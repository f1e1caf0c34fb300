"""A session's `IndexEntries`, as the text that the scripts read."""

from startable_service.store.protocol import IndexEntries


def encode(entries: IndexEntries) -> str:
    """Write them as "outbox,created,index index …". `undelivered_since` is stored apart."""
    indexes = " ".join(sorted(index.hex() for index in entries.indexes))
    return f"{(entries.outbox or b'').hex()},{sortable(entries.created_at)},{indexes}"


def decode(text: str) -> IndexEntries:
    outbox, created_at, indexes = text.split(",")
    digests = [bytes.fromhex(index) for index in indexes.split()]
    return IndexEntries(int(created_at), digests, bytes.fromhex(outbox) or None)


def sortable(moment: int) -> str:
    """Pad a time with zeros, so that its text sorts as its number does."""
    return f"{moment:014}"
