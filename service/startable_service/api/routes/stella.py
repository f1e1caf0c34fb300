"""Stella's built-in deck and its pictures."""

from litestar import get
from litestar.params import FromPath
from litestar.types import ASGIApp

from startable_engine import stella
from startable_engine.stella._cards import Language
from startable_engine.stella._pictures import picture
from startable_service.api.answers import answer, content
from startable_service.api.catalogue import CATALOGUE
from startable_service.api.contract import contract
from startable_service.api.inputs import Parameter, Request
from startable_service.sessions.refusal import Refusal

_LANGUAGE = Parameter("language", "query", Language, "For words and descriptions. Default: `en`.")
# Some client generators can read no image type.
_PICTURE_TYPES = ("image/svg+xml", "text/plain")
_PICTURE_HEADERS = (
    (b"vary", b"Accept"),
    (b"cache-control", b"public, max-age=86400"),
    (b"content-security-policy", b"default-src 'none'"),
)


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
    media_type = request.accept.best_match(list(_PICTURE_TYPES)) or _PICTURE_TYPES[0]
    try:
        return content(picture(card).encode(), media_type, _PICTURE_HEADERS)
    except KeyError:
        raise Refusal("not_found", "There is no such card. The deck route lists them.") from None


ROUTES = [get_stella, get_deck, get_picture]
