"""What happened, in full and in few bytes. `redact` turns a fact into one viewer's event."""

from startable_engine.hosting import BaseFact
from startable_engine.stella._state import Dealt


class Opened(BaseFact, frozen=True, tag=0):
    round: int
    grid: tuple[Dealt, ...]


class Selected(BaseFact, frozen=True, tag=1):
    seat: int


class Counted(BaseFact, frozen=True, tag=2):
    counts: tuple[int, ...]


class Revealed(BaseFact, frozen=True, tag=3):
    position: int
    scout: int
    seats: tuple[int, ...]
    stars: tuple[int, ...]
    card: Dealt


class Scored(BaseFact, frozen=True, tag=4):
    round: int


Fact = Opened | Selected | Counted | Revealed | Scored
