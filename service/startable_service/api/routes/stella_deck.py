"""Stella's decks and their pictures."""

from hashlib import sha256
from typing import Annotated

from litestar.datastructures import Accept
from litestar.types import ASGIApp
from msgspec import Meta

from startable_engine import stella
from startable_engine.hosting import Language
from startable_engine.stella.pictures import picture, rendered
from startable_service.api.content.catalogue import Game, described
from startable_service.api.content.grid_image import Composer
from startable_service.api.http.call import Call
from startable_service.api.http.contract import Contract
from startable_service.api.http.parameters import LANGUAGE, Parameter
from startable_service.api.http.responses import content, no_content
from startable_service.decks import DeckList, FolderDeck
from startable_service.sessions.model.refusal import Refusal

_LANGUAGE = Parameter[Language](
    "language", "query", Language, "For the built-in name, words and descriptions. Default: `en`."
)
_DECK = Parameter[str]("deck", "query", str, "The deck that has the cards. Default: `base-1`.")
_CARDS = Parameter[str](
    "cards",
    "query",
    Annotated[str, Meta(pattern=r"^[^,]+(,[^,]+){0,14},?$", examples=["sky-whale,caged-sun"])],
    "The ids of 1 to 15 cards, with commas between them.",
    "the ids of 1 to 15 cards, with commas between them",
    required=True,
)
# Some client generators can read no image type.
_PICTURE_TYPES = ("image/svg+xml", "text/plain")
_GRID_TYPES = ("image/jpeg", "application/octet-stream")
_PICTURE_HEADERS = (
    (b"vary", b"Accept"),
    (b"cache-control", b"public, max-age=86400"),
    (b"content-security-policy", b"default-src 'none'"),
)
_FOR_EVER = ((b"vary", b"Accept"), (b"cache-control", b"public, max-age=31536000, immutable"))
# The operator may replace a picture at any time, so a cache must ask before it uses its copy.
_UNTIL_REPLACED = ((b"vary", b"Accept"), (b"cache-control", b"no-cache"))

PICTURE_PATHS = ("/v1/games/stella/cards/", "/v1/games/stella/grid.jpg")

_composer = Composer()


@Contract("GET", "/v1/games/stella", tag=None, parameters=(LANGUAGE,))
async def get_stella(call: Call[None]) -> Game:
    """Litestar's router does not fall back to `/v1/games/{game}` from a prefix of other routes."""
    return described(stella.INFO.id, call[LANGUAGE])


@Contract("GET", "/v1/games/stella/decks", "Games", parameters=(_LANGUAGE,))
async def list_decks(call: Call[None]) -> DeckList:
    """List Stella's decks.

    The built-in deck comes first, and then any that the operator has added.
    """
    return call.referee.decks.listed(call[_LANGUAGE] or "en")


@Contract("GET", "/v1/games/stella/decks/{deck:str}", "Games", parameters=(_LANGUAGE,))
async def get_deck(call: Call[None]) -> stella.Deck:
    """Get a Stella deck.

    Its cards and words come in the order from which they are shuffled. In the built-in deck, that
    never changes.
    """
    return call.referee.decks.contents(call.path["deck"], call[_LANGUAGE] or "en")


@Contract(
    "GET", "/v1/games/stella/cards/{card:str}", "Games", media=dict.fromkeys(_PICTURE_TYPES, str)
)
async def get_picture(call: Call[None]) -> ASGIApp:
    """Get a built-in card's picture.

    An SVG, two wide by three high, drawn with the viewer's own emoji font. Ask for
    `text/plain` to get its source as text.
    """
    media_type = _best_type(call, _PICTURE_TYPES)
    try:
        return content(picture(call.path["card"]).encode(), media_type, _PICTURE_HEADERS)
    except KeyError:
        raise Refusal("not_found", "There is no such card. The deck route lists them.") from None


@Contract(
    "GET",
    "/v1/games/stella/grid.jpg",
    "Games",
    parameters=(_CARDS, _DECK),
    media=dict.fromkeys(_GRID_TYPES, bytes),
    refusals=("not_found", "overloaded"),
)
async def get_grid(call: Call[None]) -> ASGIApp:
    """Get cards as one image.

    A JPEG with the cards in rows of five, numbered from 1, that looks the same on every device.
    One card alone has no number or border. A built-in one is 480 by 720 pixels, and may be cached
    for ever. One of the operator's keeps its shape, at up to 960 pixels a side, and has an `ETag`.
    """
    ids = [id.strip() for id in (call[_CARDS] or "").removesuffix(",").split(",")]
    media_type = _best_type(call, _GRID_TYPES)
    if (deck := call[_DECK] or stella.BUILT_IN_DECK) == stella.BUILT_IN_DECK:
        return content(await _composer.grid(_built_in_pictures(ids)), media_type, _FOR_EVER)

    pictures = await _folder_pictures(call.referee.decks.folder(deck), ids)
    etag = f'"{sha256(b"".join(pictures)).hexdigest()[:16]}"'
    headers = (*_UNTIL_REPLACED, (b"etag", etag.encode()))
    if etag in call.headers.get("if-none-match", ""):
        return no_content(304, headers)
    return content(await _composer.grid(pictures), media_type, headers)


def _built_in_pictures(ids: list[str]) -> list[bytes]:
    pictures = []
    for number, id in enumerate(ids, 1):
        try:
            pictures.append(rendered(id))
        except KeyError:
            raise _no_picture(number) from None
    return pictures


async def _folder_pictures(deck: FolderDeck, ids: list[str]) -> list[bytes]:
    pictures = []
    for number, id in enumerate(ids, 1):
        if id not in deck.pictures or not (jpeg := await deck.pictures[id].jpeg()):
            raise _no_picture(number)
        pictures.append(jpeg)
    return pictures


def _no_picture(number: int) -> Refusal:
    return Refusal("not_found", f"Card {number} of `cards` has no picture in this deck.")


def _best_type(call: Call[None], offered: tuple[str, ...]) -> str:
    accepted = ",".join(call.headers.getall("accept", ())) or "*/*"
    return Accept(accepted).best_match(list(offered)) or offered[0]


ROUTES = [get_stella, list_decks, get_deck, get_picture, get_grid]
