"""Setting up a game."""

from startable_engine.game import GameInfo, InvalidSetup
from startable_engine.hosting import check_table
from startable_engine.stella._cards import Card
from startable_engine.stella._deck import built_in_deck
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
    try:
        built_in_deck(options.deck, options.language)
    except KeyError:
        raise InvalidSetup(f"There is no deck `{options.deck}` in `{options.language}`.") from None

    order = dealt_cards(options, seed)
    cards: tuple[Dealt, ...] = tuple(order)
    if own := options.cards:
        cards = tuple(
            Card(card.id, card.description, card.emoji, card.image_url, tuple(card.tags))
            for card in (own[index] for index in order)
        )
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
