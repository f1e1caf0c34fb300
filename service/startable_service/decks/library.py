"""The decks that this server offers."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from startable_engine import stella
from startable_engine.hosting import Language
from startable_service.decks.pictures import Picture
from startable_service.sessions.commands.requests import Setup
from startable_service.sessions.model.refusal import Refusal

_BUILT_IN_NAMES = {"en": "Built-in pictures", "ja": "標準の絵"}


class DeckSummary(Struct, frozen=True):
    """A deck that a game of Stella can be played with."""

    id: str
    """What `options.deck` takes."""
    name: str
    """A name to show to players."""
    size: int
    """How many cards it has."""


class DeckList(Struct, frozen=True):
    """Every deck that this server offers."""

    decks: tuple[DeckSummary, ...]
    """The built-in deck, and then the operator's in the order of their ids."""


class FolderDeck(Struct, frozen=True):
    """One of the operator's decks."""

    id: str
    name: str
    cards: tuple[stella.CustomCard, ...]
    words: tuple[str, ...] | None
    pictures: dict[str, Picture]  # by card id

    def words_in(self, language: Language) -> tuple[str, ...]:
        return self.words or stella.built_in_deck(language=language).words


class Decks:
    def __init__(self, folders: Iterable[FolderDeck] = ()) -> None:
        self._folders = {deck.id: deck for deck in folders}

    def listed(self, language: Language) -> DeckList:
        built_in = stella.built_in_deck()
        first = DeckSummary(built_in.id, _BUILT_IN_NAMES[language], len(built_in.cards))
        rest = [DeckSummary(deck.id, deck.name, len(deck.cards)) for deck in self._folders.values()]
        return DeckList((first, *rest))

    def contents(self, id: str, language: Language) -> stella.Deck:
        if id == stella.BUILT_IN_DECK:
            return stella.built_in_deck(id, language)
        deck = self.folder(id)
        return stella.Deck(id, tuple(card.face() for card in deck.cards), deck.words_in(language))

    def folder(self, id: str, refusal: str = "not_found") -> FolderDeck:
        if id not in self._folders:
            raise Refusal(refusal, "There is no such deck. `/v1/games/stella/decks` lists them.")
        return self._folders[id]

    def copied_into(self, setup: Setup) -> Setup:
        """The Setup with its deck's cards and words written out, to be stored with the game.

        The game, its rematches and its record then need no folder, on this server or any other.
        """
        options = setup.options
        if not isinstance(options, stella.Options) or options.deck == stella.BUILT_IN_DECK:
            return setup
        if options.cards and options.words:  # as in a record
            return setup
        deck = self.folder(options.deck, "invalid_setup")
        cards, words = options.cards or deck.cards, options.words or deck.words_in(options.language)
        return replace(setup, options=replace(options, cards=cards, words=words))
