"""The pictures of the built-in cards, as self-contained SVG and as JPEG.

`scenes.toml` composes each card as a sky and then layers, from back to front. `scenery.toml` holds
the skies and the props that scenes share. Emoji are text, so the viewer's own font draws them.
The JPEGs in `pictures/` are those scenes drawn once, with one font, to look the same everywhere.
"""

from functools import cache
from html import escape
from importlib.resources import files
from importlib.resources.abc import Traversable

from msgspec import Struct

from startable_engine.stella._cards import BUILT_IN_DECK
from startable_engine.stella._deck import built_in_deck, read

_EMOJI_FONTS = "'Noto Color Emoji','Apple Color Emoji','Segoe UI Emoji',sans-serif"


class _Scenery(Struct, frozen=True, forbid_unknown_fields=True):
    defs: str
    skies: dict[str, tuple[str, ...]]
    props: dict[str, str]


class _Layer(Struct, frozen=True, forbid_unknown_fields=True):
    """One of `emoji`, `prop` and `path`, and how to place it. `scenes.toml` explains the fields."""

    emoji: str | None = None
    prop: str | None = None
    path: str | None = None
    width: float | None = None
    at: tuple[int, int] = (100, 150)
    size: int | tuple[int, int] = 100
    turn: int = 0
    flip: bool = False
    color: str | None = None
    opacity: float = 1


class _Scene(Struct, frozen=True, forbid_unknown_fields=True):
    sky: str
    layers: tuple[_Layer, ...]


@cache
def picture(card_id: str) -> str:
    """A built-in card as SVG text, 2 wide by 3 high. Raises `KeyError` for an unknown id."""
    scene = _scenes()[card_id]
    [card] = [card for card in built_in_deck().cards if card.id == card_id]
    tints = dict.fromkeys(layer.color for layer in scene.layers if layer.emoji and layer.color)
    return "\n".join(
        [
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 200 300" role="img"'
            f' font-family="{_EMOJI_FONTS}" font-size="85" text-anchor="middle"'
            ' stroke-linecap="round" stroke-linejoin="round">',
            f"<title>{escape(card.description)}</title>",
            f"<defs>{_scenery().defs}{_sky(scene.sky)}{''.join(map(_silhouette, tints))}</defs>",
            f'<rect width="200" height="300" fill="url(#sky-{scene.sky})"/>',
            *map(_draw, scene.layers),
            '<rect width="200" height="300" fill="url(#vignette)"/>',
            "</svg>\n",
        ]
    )


@cache
def rendered(card_id: str) -> bytes:
    """A built-in card as a JPEG, 480 by 720. Raises `KeyError` for an unknown id."""
    return _jpegs()[f"{card_id}.jpg"].read_bytes()


def _draw(layer: _Layer) -> str:
    paint = f'opacity="{layer.opacity:g}"'
    if layer.path and layer.width:
        paint += f' fill="none" stroke="{layer.color}" stroke-width="{layer.width:g}"'
    elif layer.emoji and layer.color:
        paint += f' filter="url(#tint-{layer.color[1:]})"'
    elif layer.color:
        paint += f' fill="{layer.color}" color="{layer.color}"'
    if layer.path:
        return f'<path d="{layer.path}" {paint}/>'
    # The baseline sits below the origin, so that an emoji turns about its middle.
    figure = _scenery().props[layer.prop] if layer.prop else f'<text y="29">{layer.emoji}</text>'
    return f'<g {paint}><g transform="{_placement(layer)}">{figure}</g></g>'


def _placement(layer: _Layer) -> str:
    x, y = layer.at
    wide, high = layer.size if isinstance(layer.size, tuple) else (layer.size, layer.size)
    wide = -wide if layer.flip else wide
    return f"translate({x} {y}) rotate({layer.turn}) scale({wide / 100:g} {high / 100:g})"


def _sky(name: str) -> str:
    colors = _scenery().skies[name]
    stops = "".join(
        f'<stop offset="{step / (len(colors) - 1):.2f}" stop-color="{color}"/>'
        for step, color in enumerate(colors)
    )
    return f'<linearGradient id="sky-{name}" x2="0" y2="1">{stops}</linearGradient>'


def _silhouette(color: str) -> str:
    """Colour fonts ignore `fill`, so a filter floods the emoji's outline instead."""
    return (
        f'<filter id="tint-{color[1:]}" color-interpolation-filters="sRGB">'
        f'<feFlood flood-color="{color}"/><feComposite in2="SourceAlpha" operator="in"/></filter>'
    )


@cache
def _scenes() -> dict[str, _Scene]:
    return read("scenes", dict[str, _Scene])


@cache
def _scenery() -> _Scenery:
    return read("scenery", _Scenery)


@cache
def _jpegs() -> dict[str, Traversable]:
    folder = files("startable_engine") / "stella" / "decks" / BUILT_IN_DECK / "pictures"
    return {file.name: file for file in folder.iterdir()}
