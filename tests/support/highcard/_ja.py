from collections.abc import Sequence

from startable_engine import Decision, Outcome
from tests.support.highcard._types import Action, Event, Table

NAME = "ハイカード"
SUMMARY = "1枚ずつ引き、最も大きい数の人が勝ちます。"
RULES = (SUMMARY,)
REFUSALS = {"wrong_phase": "引くことしかできません。", "too_deep": "山札は{}枚しかありません。"}


def event(event: Event, names: Sequence[str]) -> str:
    return f"{names[event.seat]}が引きました。"


def table(table: Table, names: Sequence[str], outcome: Outcome | None) -> str:
    return f"{names[outcome.winners[0]]}の勝ちです。" if outcome else f"残り{table.deck_size}枚"


def private(table: Table, seat: int) -> str:
    return f"手札は{table.card}です。" if table.card else "手札はありません。"


def prompt(decision: Decision[Table, Action]) -> str:
    return "1枚引いてください。"


def labels(decision: Decision[Table, Action]) -> tuple[str, ...]:
    return tuple(f"{draw.depth + 1}枚目" for draw in decision.legal_actions)


def refusal(code: str, table: Table, seat: int, action: Action | None, names: Sequence[str]) -> str:
    return REFUSALS[code].format(table.deck_size)
