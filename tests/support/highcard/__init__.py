"""High Card, the least that a game can be. Each seat draws a card, and the highest wins.

Its action is called `draw`, like one of Startups', and it imports only what a new game may.
"""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from startable_engine import Decision, GameInfo, IllegalMove, Outcome, hosting, shuffled
from tests.support.highcard import _en, _ja
from tests.support.highcard._types import Action, Draw, Event, Fact, Options, State, Table

INFO = GameInfo("highcard", _en.NAME, _en.SUMMARY, min_players=2, max_players=4)
REFUSALS = {"too_deep": "The deck has too few cards"}
WORDS: Mapping[hosting.Language, hosting.Wording[Table, Action]] = {"en": _en, "ja": _ja}


def _random(decision: Decision[Table, Action], rng: Random) -> Action:
    return rng.choice(decision.legal_actions)


BOTS = {"random": _random, "standard": _random}


def tidy(options: Options) -> Options:
    return options


def start(
    players: int, seed: str, options: Options | None = None, first_seat: int = 0
) -> tuple[State, tuple[Fact, ...]]:
    hosting.check_table(INFO, players, first_seat)
    return State(shuffled(range(1, 7), seed, "cards"), (0,) * players, first_seat), ()


def waiting_on(state: State) -> tuple[int, ...]:
    return () if all(state.cards) else (state.turn,)


def legal_actions(state: State, seat: int) -> tuple[Action, ...]:
    return tuple(map(Draw, range(len(state.deck)))) if seat in waiting_on(state) else ()


def pick(state: State, seat: int) -> None:
    return None


def play(state: State, seat: int, action: Action) -> tuple[State, tuple[Fact, ...]]:
    hosting.check_turn(waiting_on(state), seat)
    if not isinstance(action, Draw):
        raise IllegalMove("wrong_phase", "The move is `draw`.")
    if action.depth >= len(state.deck):
        raise IllegalMove("too_deep", f"`depth` must be less than {len(state.deck)}.")
    card = state.deck[action.depth]
    state = replace(
        state,
        deck=hosting.without_item(state.deck, action.depth),
        cards=hosting.with_item(state.cards, seat, card),
        turn=(seat + 1) % len(state.cards),
    )
    return state, (Fact(seat, card),)


def view(state: State, seat: int | None = None) -> Table:
    card = None if seat is None else state.cards[seat] or None
    return Table(len(state.deck), tuple(map(bool, state.cards)), card)


def redact(state: State, fact: Fact, seat: int | None) -> Event:
    return Event(fact.seat, fact.card if seat == fact.seat else None, text="")


def outcome(state: State) -> Outcome | None:
    return None if waiting_on(state) else hosting.ranked(state.cards, state.cards)


def sample(decision: Decision[Table, Action], rng: Random) -> State:
    deck = rng.sample(range(1, 7), 6)
    cards = [deck.pop() if drawn else 0 for drawn in decision.table.drawn]
    return State(tuple(deck), tuple(cards), decision.seat)


__all__ = [
    "BOTS",
    "INFO",
    "REFUSALS",
    "WORDS",
    "Action",
    "Event",
    "Fact",
    "Options",
    "State",
    "Table",
    "legal_actions",
    "outcome",
    "pick",
    "play",
    "redact",
    "sample",
    "start",
    "tidy",
    "view",
    "waiting_on",
]
