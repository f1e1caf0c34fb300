"""The door for hosts and new games: what the registry checks, and the limits on users' text."""

from types import SimpleNamespace
from typing import Annotated

import msgspec
import pytest

import startable_engine
from startable_engine import hosting, startups
from tests.support import highcard


def like(module, without=None, **changes):
    names = {name: value for name, value in vars(module).items() if name != without}
    return SimpleNamespace(**names | changes)


def in_japanese(**changes):
    return like(highcard, WORDS=highcard.WORDS | {"ja": like(highcard.WORDS["ja"], **changes)})


@pytest.mark.parametrize(
    ("game", "lack"),
    [
        (like(highcard, without="redact"), "`redact`"),
        (like(highcard, without="WORDS"), "`WORDS`"),
        (like(highcard, BOTS={}), "the bot `random`; the bot `standard`"),
        (like(highcard, WORDS={"en": highcard.WORDS["en"]}), "words in `ja`"),
        (like(highcard, Table=highcard.State), "the base `BaseTable` on `State`"),
        (in_japanese(without="labels"), "`labels` in `ja`"),
        (in_japanese(REFUSALS={"wrong_phase": "だめ"}), "a sentence for `too_deep` in `ja`"),
        (in_japanese(REFUSALS={"too_deep": "だめ"}), "a sentence for `wrong_phase` in `ja`"),
    ],
)
def test_a_game_is_told_what_it_lacks_and_is_not_registered(game, lack):
    with pytest.raises(TypeError) as raised:
        hosting.register(game)
    assert str(raised.value) == f"The game tests.support.highcard lacks {lack}."
    assert "highcard" not in startable_engine.GAMES


def test_a_game_cannot_replace_another():
    with pytest.raises(ValueError, match="already a game `startups`"):
        hosting.register(like(highcard, INFO=startups.INFO))
    with pytest.raises(TypeError):
        startable_engine.GAMES["startups"] = highcard


@pytest.mark.parametrize("limit", [hosting.plain_text, hosting.web_address])
def test_text_may_have_no_control_character_even_at_its_end(limit):
    text = Annotated[str, limit(40)]
    assert msgspec.convert("https://例.jp/é", text)
    for control in "\n\x00\x1f\x7f\x9f":
        with pytest.raises(msgspec.ValidationError):
            msgspec.convert(f"https://a{control}", text)


def test_names_that_are_clipped_alike_stay_apart():
    names = ["x" * 1000 + end for end in "ab"] + ["Cho"]
    first, second, third = hosting.fitted(lambda names, _: names, names).splitlines()
    assert (first[-4:], second[-4:], third) == ("x…#1", "x…#2", "Cho")


def test_a_text_that_no_clipping_can_fit_loses_whole_lines_from_its_end():
    lines = [f"{number:099}" for number in range(30)]
    assert hosting.fitted(lambda *_: lines, []).splitlines() == [*lines[:16], "…"]
