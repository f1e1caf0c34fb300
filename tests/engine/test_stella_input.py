"""Options as people's files and spreadsheets really give them."""

import json

import pytest

from startable_engine.stella import Options
from startable_service.decoding import BadInput, decode

CARDS = [{"id": str(number), "description": "1999"} for number in range(30)]


def read(**options):
    return decode(json.dumps(options).encode(), Options)


@pytest.mark.parametrize("between", ["\n", "\r\n", "\n\n", "\t\n", " \r\n\r\n"])
@pytest.mark.parametrize("words", [[*"abcd"], [f"{number:040}" for number in range(500)]])
def test_words_split_from_a_file_are_the_same_as_clean_ones(words, between):
    lines = (between.join(words) + between).split("\n")
    assert read(words=lines, avoid={"words": lines}) == read(words=words, avoid={"words": words})


def test_cards_from_a_spreadsheet_are_the_same_as_clean_ones():
    blanks = {"image_url": "", "emoji": "", "tags": ""}
    rows = [{"id": number, "description": 1999, **blanks} for number in range(30)]
    assert read(cards=rows, avoid={"cards": [7]}) == read(cards=CARDS, avoid={"cards": ["7"]})
    assert read(cards=[card | {"tags": ["sea\r", ""]} for card in CARDS]).cards[0].tags == ("sea",)


def test_a_valid_list_is_kept_as_sent_so_that_records_are_dealt_as_they_were_played():
    assert read(words=[" a", " ", "c", "d"], language="en-GB").words == (" a", " ", "c", "d")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"words": ["a", "b", "c", ""]}, "but it has 3 items"),
        ({"words": ["a\nb", *"cde"]}, "but it holds a line break"),
        ({"words": [None, *"cde"]}, "but it is null"),
        ({"words": "a b c d"}, "but it is text"),
        ({"cards": [CARDS[0] | {"id": True}, *CARDS]}, "but it is true"),
        ({"cards": [CARDS[0] | {"id": 1.5}, *CARDS]}, "but it is a number"),
    ],
)
def test_what_is_still_wrong_is_explained(options, reason):
    with pytest.raises(BadInput, match=reason):
        read(**options)
