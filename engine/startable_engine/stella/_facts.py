"""What happened, in full and in few bytes. `tell` turns a fact into one viewer's event."""

from startable_engine._common import Packed
from startable_engine.stella._state import Dealt


class Opened(Packed, frozen=True, tag=0):
    round: int
    grid: tuple[Dealt, ...]


class Selected(Packed, frozen=True, tag=1):
    seat: int


class Counted(Packed, frozen=True, tag=2):
    counts: tuple[int, ...]


class Revealed(Packed, frozen=True, tag=3):
    position: int
    scout: int
    seats: tuple[int, ...]
    stars: tuple[int, ...]
    card: Dealt


class Scored(Packed, frozen=True, tag=4):
    round: int


Fact = Opened | Selected | Counted | Revealed | Scored
