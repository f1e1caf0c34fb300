"""The decoder by itself. `bench/moves/bodies.py` times it."""

import json
from typing import Annotated

import msgspec
import pytest
from msgspec import UNSET, Meta, Struct, UnsetType, inspect

from bench.moves.bodies import BODIES
from startable_service.api.routes import API_ROUTES
from startable_service.decoding import BadInput, accepted, decode
from startable_service.sessions.commands.requests import AnySetup, BotChoice

CARDS = [{"id": f"c{number}", "description": "A card"} for number in range(30)]
SETUPS = [
    {"game": "startups", "seats": [{}] * 3},
    {"game": "startups", "seats": [{"name": "Aya", "player": "U1"}] * 3, "app": {}},
    {"game": "stella", "seats": [{"name": "Aya"}] * 3, "options": {"cards": CARDS}},
]


class Note(Struct, forbid_unknown_fields=True):
    pinned: bool | UnsetType = UNSET
    labels: Annotated[
        dict[Annotated[str, Meta(max_length=4)], Annotated[str, Meta(max_length=8)]],
        Meta(max_length=2),
    ] = {}


def read(document, expected):
    return decode(json.dumps(document).encode(), expected)


def nulled(document, parsed):
    """The document, with a null for every field that it leaves out, at every depth."""
    if isinstance(parsed, Struct):
        return document | {
            name: nulled(document[name], getattr(parsed, name)) if name in document else None
            for name in parsed.__struct_fields__
        }
    if isinstance(parsed, tuple):
        return list(map(nulled, document, parsed))
    return document


@pytest.mark.parametrize(
    ("document", "expected"),
    [
        *((setup, AnySetup) for setup in SETUPS),
        *((setup | {"options": {}}, AnySetup) for setup in SETUPS),
        ({}, Note),
    ],
)
def test_null_is_the_same_as_leaving_a_field_out(document, expected):
    plain = read(document, expected)
    assert nulled(document, plain) != document
    assert read(nulled(document, plain), expected) == plain


def test_no_body_has_a_field_whose_own_null_is_not_its_default():
    """The first, fast pass would keep such a null."""
    pending = list(inspect.multi_type_info([route.body for route in API_ROUTES if route.body]))
    checked = 0
    while pending:
        info = pending.pop()
        pending += getattr(info, "types", ())
        pending += [getattr(info, part) for part in ("type", "item_type") if hasattr(info, part)]
        for field in getattr(info, "fields", ()):
            pending.append(field.type)
            if not field.required and getattr(field.type, "includes_none", False):
                assert field.default is None, field.name
                checked += 1
    assert checked > 5


def test_a_required_null_is_kept():
    assert read({"bot": None}, BotChoice).bot is None
    with pytest.raises(BadInput, match=r'`bot` is required: "random", .* or null'):
        read({}, BotChoice)


@pytest.mark.parametrize(
    ("document", "detail"),
    [
        ({"pinned": "yes"}, "`pinned` must be true or false, but it is text."),
        ({"labels": []}, "an object of up to 2 keys (text of 0 to 4 characters) and their values"),
        ({"labels": dict.fromkeys("abc", "")}, "but it has 3 keys."),
        ({"labels": {"secret": ""}}, "but it has a key that has 6 characters."),
        ({"labels": {"a": "secret-secret"}}, "but it has a value that has 13 characters."),
        ({"labels": {"a": 3}}, "but it has a value that is a number."),
    ],
)
def test_flags_and_maps_are_explained_without_quoting_them(document, detail):
    with pytest.raises(BadInput) as refusal:
        read(document, Note)
    assert detail in str(refusal.value)
    assert "secret" not in str(refusal.value)
    assert accepted(bool) == "true or false"


@pytest.mark.parametrize(
    ("name", "detail"),
    [
        ("floats", "20000 values at most"),
        ("objects", "20000 values at most"),
        ("quotes", "20000 values at most"),
        ("longer integers", "fewer than 400 digits"),
    ],
)
def test_a_costly_body_is_refused_before_it_is_parsed(name, detail):
    with pytest.raises(BadInput, match=detail):
        decode(BODIES[name], AnySetup)


@pytest.mark.parametrize("filler", [",", "[{", '",', '\\",', ",\\", "9"])
def test_the_fullest_setup_is_read_whatever_its_text_holds(filler):
    setup = json.loads(BODIES["the fullest legal setup"])
    for card in setup["options"]["cards"]:
        card["description"] = (filler * 200)[:200]
        card["image_url"] = f"http://{filler * 493}"[:500]
    assert read(setup, AnySetup) == msgspec.convert(setup, AnySetup)
