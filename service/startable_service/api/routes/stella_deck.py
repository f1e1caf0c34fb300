"""Stella's built-in deck and its pictures."""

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
from startable_service.api.http.responses import content
from startable_service.sessions.model.refusal import Refusal

_LANGUAGE = Parameter[Language](
    "language", "query", Language, "For words and descriptions. Default: `en`."
)
_CARDS = Parameter[str](
    "cards",
    "query",
    Annotated[str, Meta(pattern=r"^[^,]+(,[^,]+){0,14},?$", examples=["sky-whale,caged-sun"])],
    "The ids of 1 to 15 built-in cards, with commas between them.",
    "the ids of 1 to 15 built-in cards, with commas between them",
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
_GRID_HEADERS = ((b"vary", b"Accept"), (b"cache-control", b"public, max-age=31536000, immutable"))

PICTURE_PATHS = ("/v1/games/stella/cards/", "/v1/games/stella/grid.jpg")

_composer = Composer()


@Contract("GET", "/v1/games/stella", tag=None, parameters=(LANGUAGE,))
async def get_stella(call: Call[None]) -> Game:
    """Litestar's router does not fall back to `/v1/games/{game}` from a prefix of other routes."""
    return described(stella.INFO.id, call[LANGUAGE])


@Contract("GET", "/v1/games/stella/decks/{deck:str}", "Games", parameters=(_LANGUAGE,))
async def get_deck(call: Call[None]) -> stella.Deck:
    """Get a built-in Stella deck.

    Its cards and words come in the order from which they are shuffled, which never changes.
    """
    try:
        return stella.built_in_deck(call.path["deck"], call[_LANGUAGE] or "en")
    except KeyError:
        raise Refusal("not_found", "There is no such deck. The built-in one is `base-1`.") from None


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
    parameters=(_CARDS,),
    media=dict.fromkeys(_GRID_TYPES, bytes),
    refusals=("not_found", "overloaded"),
)
async def get_grid(call: Call[None]) -> ASGIApp:
    """Get built-in cards as one image.

    A JPEG with the cards in rows of five, numbered from 1, that looks the same on every device.
    One card alone is 480 by 720 pixels, with no number or border. It may be cached for ever.
    """
    ids = call[_CARDS] or ""
    cards = []
    for number, card in enumerate(ids.removesuffix(",").split(","), 1):
        try:
            cards.append(rendered(card.strip()))
        except KeyError:
            detail = f"Card {number} of `cards` is not a built-in one. The deck route lists them."
            raise Refusal("not_found", detail) from None
    return content(await _composer.grid(cards), _best_type(call, _GRID_TYPES), _GRID_HEADERS)


def _best_type(call: Call[None], offered: tuple[str, ...]) -> str:
    accepted = ",".join(call.headers.getall("accept", ())) or "*/*"
    return Accept(accepted).best_match(list(offered)) or offered[0]


ROUTES = [get_stella, get_deck, get_picture, get_grid]
