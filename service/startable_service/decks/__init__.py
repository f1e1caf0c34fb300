"""Stella's decks: the built-in one, and the operator's folders of pictures."""

from startable_service.decks.library import DeckList, Decks, FolderDeck
from startable_service.decks.reading import read_decks

__all__ = ["DeckList", "Decks", "FolderDeck", "read_decks"]
