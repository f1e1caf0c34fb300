"""What every language's sentences need to work out from a table. People count pictures from 1."""

from collections.abc import Iterator

from startable_engine.game import Decision, Outcome
from startable_engine.hosting import LABEL_LIMIT, clipped
from startable_engine.stella._actions import Action, Reveal
from startable_engine.stella._scoring import Spark
from startable_engine.stella._state import Result
from startable_engine.stella._view import Table


def labels(decision: Decision[Table, Action]) -> tuple[str, ...]:
    """A picture's number, and as much of what it shows as fits."""
    reveals = [action.position for action in decision.legal_actions if isinstance(action, Reveal)]
    positions = decision.pick.options if decision.pick else reveals
    cards = [(position + 1, decision.table.grid[position]) for position in positions]
    return tuple([clipped(f"{n}. {c.emoji or c.description}", LABEL_LIMIT) for n, c in cards])


def pictures(table: Table, width: int) -> Iterator[tuple[str, Spark | None]]:
    """A numbered line for each picture, and its result if it is revealed."""
    results = {reveal.position: reveal.result for reveal in table.reveals}
    for position, card in enumerate(table.grid):
        shows = clipped(card.description, width)
        if card.emoji and len(shows) + len(card.emoji) < width:
            shows = f"{card.emoji} {shows}"
        yield f"{position + 1}. {shows}", results.get(position)


def marks(table: Table) -> tuple[list[int], list[int]]:
    """The numbers of the viewer's marks, and of those among them that are not yet revealed."""
    revealed = {reveal.position for reveal in table.reveals}
    own = table.marks or ()
    return [p + 1 for p in own], [p + 1 for p in own if p not in revealed]


def sum_of_rounds(table: Table, seat: int) -> str:
    return " + ".join(str(result.scores[seat]) for result in table.results)


def penalties(table: Table) -> list[tuple[Result, int]]:
    """Each round with a penalty, and its seat. Until the game ends, only the last round counts."""
    results = {"over": table.results, "select": table.results[-1:], "reveal": ()}[table.phase]
    return [(r, seat) for r in results for seat, lost in enumerate(r.penalties) if lost]


def has_tie(outcome: Outcome) -> bool:
    return len(set(outcome.ranks)) < len(outcome.ranks)
