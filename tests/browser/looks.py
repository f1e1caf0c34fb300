"""Themes to try, and measurements of how a screen looks."""

from pathlib import Path

LEGIBILITY = Path(__file__).with_name("legibility.js").read_text()

LIGHT = {"accent": "#0b57d0", "background": "#f4f5f7", "surface": "#ffffff", "text": "#1f2328"}
THEMES = {
    "the table's own": {},
    "light": LIGHT,
    "a pale accent on cream": {**LIGHT, "accent": "yellow", "surface": "#fdf6e3", "text": "#555"},
    "a dark accent on grey": {"accent": "navy", "background": "#333", "surface": "#222"},
    "only a background": {"background": "white"},
    "only a surface": {"surface": "#ffe9f0"},
    "only text": {"text": "#222"},
    "only an accent": {"accent": "#e00"},
}

_SET_THEME = """({ style }, theme) => {
  for (const name of ["accent", "background", "surface", "text", "font"]) {
    style.setProperty(`--startable-${name}`, theme[name] ?? "");
  }
}"""


def as_style(theme):
    return "".join(f"--startable-{name}: {value};" for name, value in theme.items())


def set_theme(screen, theme):
    """`screen` is a page, or the frame of an embedded table."""
    screen.locator("html").evaluate(_SET_THEME, theme)


def faults(screen, *kinds):
    """What `legibility.js` finds of these kinds, without repeats."""
    found = screen.locator("html").evaluate(LEGIBILITY)
    assert found["measured"] > 2, "the screen is not drawn yet"
    return sorted({fault for kind in kinds for fault in found[kind]})
