from collections.abc import Sequence

from startable_engine import Decision, Outcome
from tests.support.highcard._types import Action, Event, Table

NAME = "High Card"
SUMMARY = "Draw a card. The highest wins."
RULES = (SUMMARY,)
REFUSALS = {"wrong_phase": "You can only draw.", "too_deep": "The deck has only {} cards."}


def event(event: Event, names: Sequence[str]) -> str:
    return f"{names[event.seat]} draws."


def table(table: Table, names: Sequence[str], outcome: Outcome | None) -> str:
    return f"{names[outcome.winners[0]]} wins." if outcome else f"{table.deck_size} cards left."


def private(table: Table, seat: int) -> str:
    return f"You have a {table.card}." if table.card else "You have no card."


def prompt(decision: Decision[Table, Action]) -> str:
    return "Draw a card."


def labels(decision: Decision[Table, Action]) -> tuple[str, ...]:
    return tuple(f"Card {draw.depth + 1}" for draw in decision.legal_actions)


def refusal(code: str, table: Table, seat: int, action: Action | None, names: Sequence[str]) -> str:
    return REFUSALS[code].format(table.deck_size)
