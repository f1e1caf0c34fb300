"""Who made each move: a person, a bot or the clock."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from startable_service.sessions.model.log import Began, Entry, RanOut, Reseated

Mover = Literal["person", "bot", "clock"]


def beginning(log: Iterable[Entry]) -> tuple[int, Began]:
    """The index of the entry that dealt the game, and its note, given the whole log."""
    notes = ((index, note) for index, entry in enumerate(log) for note in entry.notes)
    return next((index, note) for index, note in notes if isinstance(note, Began))


def movers(log: Sequence[Entry]) -> Iterator[tuple[int, Mover]]:
    """The seat and the maker of each move in a whole log."""
    dealt, began = beginning(log)
    bots = [bot for _, bot in began.seats]
    for entry in log[dealt + 1 :]:
        for note in entry.notes:
            if isinstance(note, Reseated):
                bots[note.seat] = note.bot
        if entry.move:
            seat = entry.move[0]
            yield (
                seat,
                "clock" if RanOut(seat) in entry.notes else "bot" if bots[seat] else "person",
            )


def finished_by_bots(bots: Sequence[str | None], moves: Iterable[tuple[int, Mover]]) -> list[int]:
    """The seats that a person held at some time, and whose last move a bot made.

    `bots` has each seat's bot, or `None`, at the start of the game.
    """
    people = {seat for seat, bot in enumerate(bots) if bot is None}
    last = {}
    for seat, mover in moves:
        last[seat] = mover
        if mover != "bot":
            people.add(seat)
    return [seat for seat in sorted(people) if last.get(seat) == "bot"]


def bot_finished_seats(log: Sequence[Entry]) -> list[int]:
    """`finished_by_bots`, given a session's whole log."""
    return finished_by_bots([bot for _, bot in beginning(log)[1].seats], movers(log))
