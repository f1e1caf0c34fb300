"""The two moves."""

from typing import Annotated

from msgspec import Meta

from startable_engine.hosting import BaseAction

POSITIONS = range(15)
MAX_MARKS = 10

Position = Annotated[int, Meta(ge=0, le=POSITIONS[-1])]


class Select(BaseAction, frozen=True, tag="select"):
    """Mark, in secret and for good, the grid positions that fit the word. Any order will do."""

    positions: Annotated[
        tuple[Position, ...],
        Meta(min_length=1, max_length=MAX_MARKS, extra_json_schema={"uniqueItems": True}),
    ]
    """Indexes into `grid`, from 0."""

    def __post_init__(self) -> None:
        valid = set(self.positions).intersection(POSITIONS)
        if not 1 <= len(valid) == len(self.positions) <= MAX_MARKS:
            raise ValueError("`positions` must be 1 to 10 different numbers from 0 to 14")


class Reveal(BaseAction, frozen=True, tag="reveal"):
    """As the scout, name one of your marks that nobody has revealed."""

    position: Position
    """An index into `grid`, from 0."""


Action = Select | Reveal
