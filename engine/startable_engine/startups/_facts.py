"""Compact records of what happened, secrets included. `redact` makes a viewer's event of one."""

from startable_engine.hosting import BaseFact


class Dealt(BaseFact, frozen=True, tag=0):
    round: int
    first_seat: int
    hands: tuple[tuple[int, ...], ...]


class Drew(BaseFact, frozen=True, tag=1):
    seat: int
    company: int
    paid: tuple[int, ...]


class Took(BaseFact, frozen=True, tag=2):
    seat: int
    index: int
    company: int
    chips: int


class Invested(BaseFact, frozen=True, tag=3):
    seat: int
    company: int


class Discarded(BaseFact, frozen=True, tag=4):
    seat: int
    company: int


class ChipMoved(BaseFact, frozen=True, tag=5):
    seat: int
    company: int
    previous_seat: int | None


class Scored(BaseFact, frozen=True, tag=6):
    round: int


Fact = Dealt | Drew | Took | Invested | Discarded | ChipMoved | Scored
