"""Strict JSON decoding, with errors that name the field, what it accepts and what is wrong."""

import json
import re
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from startable_engine.hosting import Language
from startable_service.decoding._errors import accepted, explain
from startable_service.decoding._types import choices, type_info

__all__ = ["BadInput", "accepted", "decode", "primary_language"]

# The cost of a body is in its values, not its bytes. The longest game has under 15,000.
_MAX_VALUES = 20_000
_MAX_DIGITS = 400

_AS_ZEROS = bytes.maketrans(b"123456789", b"0" * 9)


class BadInput(Exception):
    """The message quotes no value, since a value could be a token."""


def decode(data: bytes, expected: Any) -> Any:
    """Read JSON as people save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark.

    `null` for an optional field is the same as leaving it out, and a language may have a region.
    """
    try:
        if (encoding := json.detect_encoding(data)) != "utf-8":
            data = data.decode(encoding).encode()
        if len(data) > _MAX_DIGITS:
            _check_cost(data)
        try:
            return _decoder(expected).decode(data)
        except msgspec.ValidationError:
            return _decode_leniently(_UNTYPED.decode(data), expected)
    except (msgspec.DecodeError, UnicodeError) as error:
        reason = "its text is not UTF-8" if isinstance(error, UnicodeError) else str(error)
        raise BadInput(f"This is not JSON: {reason.removeprefix('JSON is malformed: ')}.") from None
    except RecursionError:
        raise BadInput("The JSON is nested too deeply.") from None


def primary_language(tag: str) -> str:
    """`ja` for `ja-JP`, `JA` or `ja_JP`. Text that is not a language tag is returned as it is."""
    found = re.fullmatch(r"([A-Za-z]+)(?:[-_][A-Za-z0-9]{1,8})*", tag.strip())
    return found[1].lower() if found else tag


def _check_cost(data: bytes) -> None:
    """A list's length is checked only once all of it is built, so count before parsing."""
    most_quotes = 4 * _MAX_VALUES  # two around a key, and two around its value
    parts = data.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', most_quotes)
    outside_text = b"".join(parts[::2])
    if len(parts) > most_quotes or sum(map(outside_text.count, b",[{")) > _MAX_VALUES:
        raise BadInput(f"The JSON may hold {_MAX_VALUES} values at most.")
    if b"0" * _MAX_DIGITS in outside_text.translate(_AS_ZEROS):
        raise BadInput(f"A number must have fewer than {_MAX_DIGITS} digits.")


@cache
def _decoder(expected: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(expected)


def _number(text: str) -> int | float:
    """To JSON Schema 7.0 is an integer, and some languages can write it no other way."""
    number = float(text)
    return int(number) if number.is_integer() and -1e19 < number < 1e19 else number


_UNTYPED = msgspec.json.Decoder(float_hook=_number)


def _decode_leniently(document: Any, expected: Any) -> Any:
    """The slow path, which allows what `decode` promises, and explains what is still wrong."""
    _normalize([document], type_info(expected))
    try:
        return msgspec.convert(document, expected)
    except msgspec.ValidationError as error:
        raise BadInput(explain(str(error), document, expected)) from None


def _normalize(values: list[Any], info: inspect.Type) -> None:
    """In all the values that were meant as this type, drop optional nulls and language regions."""
    for choice in choices(info) if values else ():
        match choice:
            case inspect.CollectionType(item_type=item_type, max_length=most):
                lists = (v for v in values if type(v) is list and len(v) <= (most or _MAX_VALUES))
                _normalize([item for items in lists for item in items], item_type)
            case inspect.StructType(fields=fields, tag_field=tag_field, tag=tag):
                objects = [v for v in values if type(v) is dict and v.get(tag_field, tag) == tag]
                if mend := getattr(choice.cls, "mend", None):  # what this struct alone forgives
                    for each in objects:
                        mend(each)
                for field in fields:
                    _normalize_field(objects, field)


def _normalize_field(objects: list[dict[str, Any]], field: inspect.Field) -> None:
    name, is_language = field.encode_name, field.type == type_info(Language)
    for each in objects:
        if each.get(name) is None and not field.required:
            each.pop(name, None)
        elif is_language and type(each.get(name)) is str:
            each[name] = primary_language(each[name])
    _normalize([each[name] for each in objects if name in each], field.type)
