"""Setting up a game."""

from startable_engine.game import GameInfo
from startable_engine.hosting import check_table
from startable_engine.stella._facts import Fact, Opened
from startable_engine.stella._options import Options, check_options
from startable_engine.stella._piles import dealt_cards, dealt_words
from startable_engine.stella._state import CARDS_DEALT, ROUNDS, ROW, Dealt, Seeker, State, face_down

INFO = GameInfo(
    id="stella",
    name="Stella: Dixit Universe",
    summary="Mark the pictures that fit a word, and score where others thought as you did.",
    min_players=3,
    max_players=6,
)


def start(
    players: int, seed: str, options: Options | None = None, first_seat: int = 0
) -> tuple[State, tuple[Fact, ...]]:
    """Deal a game, or raise `InvalidSetup`."""
    options = options or Options()
    check_table(INFO, players, first_seat)
    check_options(options)

    order = dealt_cards(options, seed)
    cards: tuple[Dealt, ...] = tuple(order)
    if own := options.cards:
        cards = tuple(own[index].face() for index in order)
    state = State(
        deck=options.deck,
        language=options.language,
        grid=cards[: 3 * ROW],
        pile=tuple(face_down(cards[i : i + ROW]) for i in range(3 * ROW, CARDS_DEALT, ROW)),
        words=dealt_words(options, seed),
        first_scouts=tuple((first_seat + i) % players for i in range(ROUNDS)),
        seekers=(Seeker(),) * players,
    )
    return state, (Opened(1, state.grid),)
