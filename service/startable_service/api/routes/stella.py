"""Stella's built-in deck and its pictures."""

from typing import Annotated

from litestar import get
from litestar.params import FromPath
from litestar.types import ASGIApp
from msgspec import Meta

from startable_engine import stella
from startable_engine.hosting import Language
from startable_engine.stella.pictures import picture, rendered
from startable_service.api.answers import answer, content
from startable_service.api.catalogue import CATALOGUE
from startable_service.api.contract import contract
from startable_service.api.grid import Composer
from startable_service.api.inputs import Parameter, Request
from startable_service.decoding import BadInput
from startable_service.sessions.refusal import Refusal

_LANGUAGE = Parameter("language", "query", Language, "For words and descriptions. Default: `en`.")
_CARDS = Parameter(
    "cards",
    "query",
    Annotated[str, Meta(pattern=r"^[^,]+(,[^,]+){0,14},?$", examples=["sky-whale,caged-sun"])],
    "The ids of 1 to 15 built-in cards, with commas between them.",
    "the ids of 1 to 15 built-in cards, with commas between them",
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


@get("/v1/games/stella")
async def get_stella() -> ASGIApp:
    """Litestar's router does not fall back to `/v1/games/{game}` from a prefix of other routes."""
    return answer(CATALOGUE[stella.INFO.id])


@get(
    "/v1/games/stella/decks/{deck:str}",
    opt=contract(tag="Games", parameters=(_LANGUAGE,), answer=stella.Deck),
)
async def get_deck(request: Request, deck: FromPath[str]) -> ASGIApp:
    """Get a built-in Stella deck.

    Its cards and words come in the order from which they are shuffled, which never changes.
    """
    try:
        return answer(stella.built_in_deck(deck, _LANGUAGE.read(request) or "en"))
    except KeyError:
        raise Refusal("not_found", "There is no such deck. The built-in one is `base-1`.") from None


@get(
    "/v1/games/stella/cards/{card:str}",
    opt=contract(tag="Games", media_types=_PICTURE_TYPES, answer=str),
)
async def get_picture(request: Request, card: FromPath[str]) -> ASGIApp:
    """Get a built-in card's picture.

    An SVG, two wide by three high, drawn with the viewer's own emoji font. Ask for
    `text/plain` to get its source as text.
    """
    media_type = _best_type(request, _PICTURE_TYPES)
    try:
        return content(picture(card).encode(), media_type, _PICTURE_HEADERS)
    except KeyError:
        raise Refusal("not_found", "There is no such card. The deck route lists them.") from None


@get(
    "/v1/games/stella/grid.jpg",
    opt=contract(
        tag="Games",
        parameters=(_CARDS,),
        media_types=_GRID_TYPES,
        answer=bytes,
        refusals=("not_found", "overloaded"),
    ),
)
async def get_grid(request: Request) -> ASGIApp:
    """Get built-in cards as one image.

    A JPEG with the cards in rows of five, numbered from 1, that looks the same on every device.
    One card alone is 480 by 720 pixels, with no number or border. It may be cached for ever.
    """
    ids = _CARDS.read(request)
    if ids is None:
        raise BadInput(f"`cards` must be {_CARDS.accepts}.")
    cards = []
    for number, card in enumerate(ids.removesuffix(",").split(","), 1):
        try:
            cards.append(rendered(card.strip()))
        except KeyError:
            detail = f"Card {number} of `cards` is not a built-in one. The deck route lists them."
            raise Refusal("not_found", detail) from None
    return content(await _composer.grid(cards), _best_type(request, _GRID_TYPES), _GRID_HEADERS)


def _best_type(request: Request, offered: tuple[str, ...]) -> str:
    return request.accept.best_match(list(offered)) or offered[0]


ROUTES = [get_stella, get_deck, get_picture, get_grid]
