"""The order in which cards and words are dealt, and how a rematch gets different ones."""

from collections.abc import Sequence

from msgspec.structs import replace

from startable_engine.hosting import folded
from startable_engine.shuffle import shuffled
from startable_engine.stella._cards import Card
from startable_engine.stella._deck import built_in_deck
from startable_engine.stella._options import Avoid, Options
from startable_engine.stella._state import CARDS_DEALT, ROUNDS

# A fresh rematch leaves at least this many words to be shuffled, so its clues are not known ahead.
_WORDS_LEFT = 2 * ROUNDS


def dealt_cards(options: Options, seed: str) -> list[int]:
    """The cards that a game deals, in order, each as its index in the deck."""
    order = shuffled(range(len(options.cards or _built_in_cards(options))), seed, "cards")
    if not options.avoid:
        return list(order[:CARDS_DEALT])
    ids, avoided = _card_ids(options), set(options.avoid.cards)
    # The sort is stable, so avoided cards sink to the bottom and keep their shuffled order.
    return sorted(order, key=lambda index: ids[index] in avoided)[:CARDS_DEALT]


def dealt_words(options: Options, seed: str) -> tuple[str, ...]:
    """The clue for each round."""
    order = shuffled(_words(options), seed, "words")
    if not options.avoid:
        return order[:ROUNDS]
    avoided = set(map(folded, options.avoid.words))
    return tuple(sorted(order, key=lambda word: folded(word) in avoided)[:ROUNDS])


def fresh_options(options: Options, seed: str) -> Options:
    """The options for a rematch that avoids what this game dealt, and then what it avoided.

    The oldest are let back in first, so that enough cards and words remain for a game.
    """
    earlier, ids = options.avoid or Avoid(), _card_ids(options)
    cards = [*(ids[index] for index in dealt_cards(options, seed)), *earlier.cards]
    in_deck = {folded(word): word for word in reversed(_words(options))}
    in_deck.pop("", None)  # a rematch drops blank words
    words = map(folded, [*dealt_words(options, seed), *earlier.words])
    avoid = Avoid(
        _leaving(CARDS_DEALT, cards, ids),
        tuple(in_deck[word] for word in _leaving(_WORDS_LEFT, [*words], [*in_deck])),
    )
    return replace(options, avoid=avoid)


def _leaving(count: int, unwanted: Sequence[str], deck: Sequence[str]) -> tuple[str, ...]:
    """As many of the first unwanted items as leave `count` others in the deck."""
    known = set(deck)
    present = [item for item in dict.fromkeys(unwanted) if item in known]
    return tuple(present[: max(len(deck) - count, 0)])


def _built_in_cards(options: Options) -> Sequence[Card]:
    return built_in_deck(language=options.language).cards


def _card_ids(options: Options) -> list[str]:
    return [card.id for card in options.cards or _built_in_cards(options)]


def _words(options: Options) -> Sequence[str]:
    return options.words or built_in_deck(language=options.language).words
