"""Reading the operator's folder of decks at start-up. No picture is decoded yet."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, TypeVar
from unicodedata import normalize

from msgspec import field, json

from startable_engine import stella
from startable_engine.hosting import Strict, clipped, plain_text
from startable_service.decks.library import Decks, FolderDeck
from startable_service.decks.pictures import BadPicture, Picture, is_picture
from startable_service.decoding import BadInput, decode
from startable_service.failure import Failure

T = TypeVar("T")

_FEWEST_CARDS, _MOST_CARDS = 30, 200
_LONGEST_DESCRIPTION = 200
# What file systems, archives and network drives leave about, besides names that start with a dot.
_SYSTEM_FOLDERS = {"__MACOSX", "@eaDir", "#recycle", "$RECYCLE.BIN", "lost+found"}


class _CardNotes(Strict, frozen=True):
    description: str = ""
    tags: tuple[str, ...] = ()


class _DeckNotes(Strict, frozen=True):
    """`deck.json`. Its words and cards are checked as a Setup's are, once they are put together."""

    name: Annotated[str, plain_text(100)] | None = None
    words: tuple[str, ...] | None = None
    cards: dict[str, Any] = field(default_factory=dict)


def read_decks(folder: str) -> Decks:
    """Raises `Failure`, with the name of the file, if any deck cannot be used."""
    if not folder:
        return Decks()
    root = Path(folder)
    with _blaming(root):
        entries = _entries(root)
        folders = [path for path in entries.values() if path.is_dir()]
        if not folders and any(map(is_picture, entries.values())):
            raise BadInput("It holds pictures. Put them in a folder inside it, one for each deck.")
    return Decks(map(_read_deck, folders))


def _read_deck(folder: Path) -> FolderDeck:
    with _blaming(folder):
        id = _name(folder)
        if id == stella.BUILT_IN_DECK:
            raise BadInput("That is the built-in deck's id. Rename the folder.")
        _checked(stella.Options, {"deck": id})
        files = {name: path for name, path in _entries(folder).items() if is_picture(path)}

    notes_file = folder / "deck.json"
    with _blaming(notes_file):
        notes = decode(notes_file.read_bytes(), _DeckNotes) if notes_file.exists() else _DeckNotes()
        words = stella.tidy(_checked(stella.Options, {"words": notes.words or None})).words
        card_notes = {normalize("NFC", name): each for name, each in notes.cards.items()}
        if strays := sorted(card_notes.keys() - files.keys()):
            raise BadInput(f"`cards` names {strays[0]!r}, and the folder has no such picture.")

    cards, pictures = [], {}
    for name, path in files.items():
        with _blaming(path):
            picture = Picture(path)
            picture.check()
        with _blaming(notes_file if name in card_notes else path, f"For {name!r}: "):
            card = _card(id, name, _checked(_CardNotes, card_notes.get(name) or {}))
        cards.append(card)
        pictures[card.id] = picture

    with _blaming(folder):
        if not _FEWEST_CARDS <= len(cards) <= _MOST_CARDS:
            needed = f"{_FEWEST_CARDS} to {_MOST_CARDS} JPEG, PNG or WebP files"
            raise BadInput(f"A deck needs {needed}, and this folder has {len(cards)}.")
    return FolderDeck(id, notes.name or id, tuple(cards), words, pictures)


def _card(deck: str, file_name: str, notes: _CardNotes) -> stella.CustomCard:
    # A name may be long and in any script, and fifteen ids must fit in the address of a grid.
    id = sha256(file_name.encode()).hexdigest()[:12]
    spaced = " ".join(Path(file_name).stem.replace("-", " ").replace("_", " ").split())
    fields = {
        "id": id,
        "description": notes.description or clipped(spaced or file_name, _LONGEST_DESCRIPTION),
        "image_url": stella.grid_image_url(deck, [id]),
        "tags": notes.tags,
    }
    return _checked(stella.CustomCard, fields)


def _checked(shape: type[T], fields: object) -> T:
    """Read the fields as if a request had sent them, with the same limits and the same errors."""
    checked: T = decode(json.encode(fields), shape)
    return checked


def _entries(folder: Path) -> dict[str, Path]:
    """What a folder holds, by name, in an order that is the same on every machine."""
    shown = (p for p in folder.iterdir() if p.name[0] != "." and p.name not in _SYSTEM_FOLDERS)
    return dict(sorted((_name(path), path) for path in shown))


def _name(path: Path) -> str:
    """macOS may store an accent apart from its letter, where other systems store one character."""
    with _blaming(path):
        return normalize("NFC", os.fsencode(path.name).decode())


@contextmanager
def _blaming(path: Path, part: str = "") -> Iterator[None]:
    cannot = f"cannot use {str(path)!r} for Stella's decks"
    try:
        yield
    except (BadInput, BadPicture) as error:
        raise Failure(f"{cannot}. {part}{error}") from None
    except UnicodeDecodeError:
        raise Failure(f"{cannot}. Its name is not UTF-8, so rename it.") from None
    except OSError as error:
        raise Failure(f"{cannot}: {error.strerror}") from None
