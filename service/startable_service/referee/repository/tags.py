"""A session's latest tags, newest first, which tell whether the store has lost a commit."""

from msgspec import Struct

from startable_service.store.protocol import TAG_BYTES, TAGS_KEPT


class Tags(Struct, frozen=True):
    packed: bytes = b""

    def __contains__(self, tag: bytes) -> bool:
        return tag in self.packed

    @property
    def newest(self) -> bytes:
        return self.packed[:TAG_BYTES]

    def followed_by(self, tag: bytes) -> "Tags":
        return Tags((tag + self.packed)[: TAG_BYTES * TAGS_KEPT])

    def prove_lost(self, tag: bytes, versions_ago: int) -> bool:
        """Whether the commit with this tag is gone, as after a restore, and not merely old."""
        if tag in self:
            return False
        kept = len(self.packed) // TAG_BYTES
        is_recent = versions_ago < kept  # each commit makes at least one version
        # A list that is not full has every tag, unless it is from a store that keeps only one.
        is_complete = 1 < kept < TAGS_KEPT
        return is_recent or is_complete
