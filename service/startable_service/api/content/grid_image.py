"""Stella's cards, laid out and numbered as one JPEG."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont, ImageOps

from startable_service.sessions.model.refusal import Overloaded

_COLUMNS = 5
_WIDTH, _HEIGHT = 240, 360  # half of a rendered card, a size at which JPEG decodes for less
_GAP = 12
_BADGE = 72  # a chat on a phone shows the grid at a quarter of its size
_TABLE, _INK = "#14162b", "#ffffff"

MAX_WAITING = 32


class Composer:
    """Composes on one thread, so that pictures take neither the event loop nor a second core."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "grids")
        self._waiting = 0

    async def grid(self, cards: Sequence[bytes]) -> bytes:
        if len(cards) == 1:
            return cards[0]
        if self._waiting >= MAX_WAITING:
            raise Overloaded("Too many grids are waiting to be drawn.")
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(compose, cards))
        finally:
            self._waiting -= 1


def compose(cards: Sequence[bytes]) -> bytes:
    """Rows of five. The width is always that of a full row, so a card's size never varies.

    A picture of another shape is shown whole, in the middle of its place.
    """
    across, down = _WIDTH + _GAP, _HEIGHT + _GAP
    rows = -(-len(cards) // _COLUMNS)
    grid = Image.new("RGB", (_GAP + _COLUMNS * across, _GAP + rows * down), _TABLE)
    for position, jpeg in enumerate(cards):
        row, column = divmod(position, _COLUMNS)
        corner = _GAP + column * across, _GAP + row * down
        card = Image.open(BytesIO(jpeg))
        card.draft("RGB", (_WIDTH, _HEIGHT))
        grid.paste(ImageOps.pad(card, (_WIDTH, _HEIGHT), color=_TABLE), corner)
        badge = _badge(position + 1)
        grid.paste(badge, corner, badge)
    encoded = BytesIO()
    grid.save(encoded, "JPEG", quality=85)
    return encoded.getvalue()


@cache
def _badge(number: int) -> Image.Image:
    """A tab in the card's corner, drawn large and reduced, since Pillow's curves are jagged."""
    scale = 4
    side = _BADGE * scale
    badge = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(badge)
    draw.rounded_rectangle((-side, -side, side, side), side // 4, _TABLE)
    font = ImageFont.load_default(side * 0.75)  # Pillow carries this one within it
    middle = (side - _GAP * scale / 2) / 2
    draw.text((middle, middle), str(number), _INK, font, anchor="mm", stroke_width=scale)
    return badge.reduce(scale)
