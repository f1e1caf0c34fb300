"""The bases of every game's structs. They let a type checker tell what may be sent to a client."""

from msgspec import Struct


class Packed(Struct, frozen=True, array_like=True):
    """Stored by position: add new fields last, with defaults, and never reuse a tag."""


class Strict(Struct, frozen=True, forbid_unknown_fields=True):
    """Read from a user, who should hear about a misspelt field."""


class BaseOptions(Strict, frozen=True):
    """A game's variants. Every field has a default."""


class BaseAction(Strict, frozen=True):
    """A move. Its tag need only differ from those of the same game."""


class BaseState(Packed, frozen=True):
    """A position, with every secret. It is stored, and never sent."""


class BaseFact(Packed, frozen=True):
    """Something that happened, with every secret. It is stored, and never sent."""


class BaseTable(Struct, frozen=True, tag_field="game"):
    """A position as one viewer sees it. Its tag is the game's id."""
