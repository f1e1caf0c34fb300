"""Strict JSON decoding, with errors that name the field and say what it accepts."""

import json
import re
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from startable_engine._common import listed


class BadInput(Exception):
    """The message quotes no value, since a value could be a token."""


def _number(text: str) -> int | float:
    """To JSON Schema 7.0 is an integer, and some languages can write it no other way."""
    number = float(text)
    return int(number) if number.is_integer() else number


_UNTYPED = msgspec.json.Decoder(float_hook=_number)


def decode(data: bytes, expected: Any) -> Any:
    """Read JSON as people save it: UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        encoding = json.detect_encoding(data)
        text = data if encoding == "utf-8" else data.decode(encoding)
        try:
            return _decoder(expected).decode(text)
        except msgspec.ValidationError:
            return _second_look(_UNTYPED.decode(text), expected)
    except (msgspec.DecodeError, UnicodeError) as error:
        reason = "its text is not UTF-8" if isinstance(error, UnicodeError) else str(error)
        raise BadInput(f"This is not JSON: {reason.removeprefix('JSON is malformed: ')}.") from None
    except RecursionError:
        raise BadInput("The JSON is nested too deeply.") from None


def _second_look(document: Any, expected: Any) -> Any:
    try:
        return msgspec.convert(document, expected)
    except msgspec.ValidationError as error:
        detail = "The JSON has an unknown field."
        with suppress(LookupError, AttributeError, TypeError):  # its name can pose as a location
            detail = _explain(str(error), document, expected)
        raise BadInput(detail) from None


def accepted(expected: Any) -> str:
    """Describe a type to a person."""
    return _describe(_info(expected))


@cache
def _decoder(expected: Any) -> "msgspec.json.Decoder[Any]":
    return msgspec.json.Decoder(expected)


@cache
def _info(expected: Any) -> inspect.Type:
    return inspect.type_info(expected)


def _explain(message: str, document: Any, expected: Any) -> str:
    problem, path = message, ""
    if located := re.fullmatch(r"(.*) - at `\$([\w.\[\]]*)`", message, re.DOTALL):
        problem, path = located.groups()
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", problem):
        path += f".{missing[1]}"
    info, value = _info(expected), document
    for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        info = _member(info, value, name)
        value = value.get(name) if name else value[int(index)]

    where = f"`{path.lstrip('.')}`" if path else "The JSON"
    if missing:
        return f"{where} is required: {_describe(info)}."
    if unknown := re.fullmatch(r"Object contains unknown field `(.*)`", problem, re.DOTALL):
        name = f" `{unknown[1]}`" if re.fullmatch(r"[\w-]{1,24}", unknown[1]) else ""
        known = [f"`{field}`" for field in _fields(info, value)]
        return f"{where} has an unknown field{name}. It takes {listed(known or ['none'])}."
    if problem.startswith("`"):  # one of the engine's own checks, already in plain words
        return f"{problem}."
    return f"{where} must be {_describe(info)}."


def _choices(info: inspect.Type) -> list[inspect.Type]:
    if isinstance(info, inspect.Metadata):
        return _choices(info.type)
    if isinstance(info, inspect.UnionType):
        return [choice for member in info.types for choice in _choices(member)]
    return [info]


def _fields(info: inspect.Type, value: Any) -> dict[str, inspect.Type]:
    """The fields of the struct that `value` was meant to be, with its tag among them."""
    structs = [choice for choice in _choices(info) if isinstance(choice, inspect.StructType)]
    fields: dict[str, inspect.Type] = {}
    if tag_field := structs[0].tag_field:
        fields[tag_field] = inspect.LiteralType(tuple(str(struct.tag) for struct in structs))
        structs = [struct for struct in structs if struct.tag == value.get(tag_field)] or structs
    return fields | {field.encode_name: field.type for field in structs[0].fields}


def _member(info: inspect.Type, value: Any, name: str) -> inspect.Type:
    if name:
        return _fields(info, value)[name]
    return [c.item_type for c in _choices(info) if isinstance(c, inspect.CollectionType)][0]  # noqa: RUF015


def _describe(info: inspect.Type) -> str:
    return listed(dict.fromkeys(map(_describe_one, _choices(info))), "or")


def _describe_one(info: inspect.Type) -> str:
    match info:
        case inspect.LiteralType(values):
            return listed(map(json.dumps, values), "or")
        case inspect.IntType(ge=low, le=high):
            return f"a whole number{_bounds(low, high)}"
        case inspect.FloatType(ge=low, le=high):
            return f"a number{_bounds(low, high)}"
        case inspect.StrType(min_length=low, max_length=high, pattern=pattern):
            if pattern and pattern.startswith("^http"):
                return f"an http or https address of up to {high} characters"
            plain = ", none of them a control character" if pattern else ""
            return f"text of {low} to {high} characters{plain}" if high else "text"
        case inspect.CollectionType(min_length=low, max_length=high):
            return f"a list of {low or 0} to {high} items" if high else "a list"
        case inspect.NoneType():
            return "null"
    return "an object"


def _bounds(low: float | None, high: float | None) -> str:
    if low is None:
        return ""
    return f", {low:.0f} or more" if high is None else f" from {low:.0f} to {high:.0f}"
