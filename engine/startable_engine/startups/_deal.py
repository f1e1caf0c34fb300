"""Setting up a game, and each round of a match."""

from typing import Literal

from startable_engine.game import GameInfo, InvalidSetup
from startable_engine.hosting import BaseOptions, check_table
from startable_engine.shuffle import shuffled
from startable_engine.startups._facts import Dealt, Fact
from startable_engine.startups._state import COMPANIES, Investor, Reckoning, State

INFO = GameInfo(
    id="startups",
    name="Startups",
    summary="Collect shares in six companies. The biggest holder of each is paid by all the rest.",
    min_players=3,
    max_players=7,
)

CARDS = tuple(company for company in COMPANIES for _ in range(company))
REMOVED = 5
HAND_SIZE = 3
STARTING_CHIPS = 10


class Options(BaseOptions, frozen=True):
    """The variant to play."""

    rounds: Literal[1, 4] = 1
    """1 for a single round, or 4 for a match."""


def tidy(options: Options) -> Options:
    """Return the options unchanged, since they hold no text to clean up."""
    return options


def start(
    players: int, seed: str, options: Options | None = None, first_seat: int = 0
) -> tuple[State, tuple[Fact, ...]]:
    """Deal a game, or raise `InvalidSetup`."""
    check_table(INFO, players, first_seat)
    rounds = (options or Options()).rounds
    if rounds not in (1, 4):
        raise InvalidSetup(f"`rounds` must be 1 or 4, not {rounds}.")
    state, dealt = deal(players, seed, rounds, first_seat, results=())
    return state, (dealt,)


def deal(
    players: int, seed: str, rounds: int, first_seat: int, results: tuple[Reckoning, ...]
) -> tuple[State, Dealt]:
    """Deal the round that follows `results`."""
    round_ = len(results) + 1
    cards = shuffled(CARDS, seed, f"round-{round_}")
    top = REMOVED + players * HAND_SIZE
    hands = tuple(tuple(sorted(cards[i : i + HAND_SIZE])) for i in range(REMOVED, top, HAND_SIZE))
    state = State(
        seed=seed,
        rounds=rounds,
        round=round_,
        investors=tuple(Investor(STARTING_CHIPS, hand) for hand in hands),
        removed=cards[:REMOVED],
        deck=cards[top:],
        turn=first_seat,
        results=results,
    )
    return state, Dealt(round_, first_seat, hands)
