"""msgspec's errors, put in a person's words."""

import json
import re
from typing import Any

from msgspec import inspect

from startable_engine.hosting import listed
from startable_service.decoding._types import choices, fields, type_info

_KINDS = {
    str: "text",
    int: "a number",
    float: "a number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
    type(None): "null",
}
_CHARACTERS = {"\n": "a line break", "\r": "a line break", "\t": "a tab"}


def accepted(expected: Any) -> str:
    """Describe a type to a person."""
    return _describe(type_info(expected))


def explain(message: str, document: Any, expected: Any) -> str:
    try:
        return _explain(message, document, expected)
    except (LookupError, AttributeError, TypeError):  # an unknown field's name can look like a path
        return "The JSON has an unknown field."


def _explain(message: str, document: Any, expected: Any) -> str:
    problem, path = message, ""
    if located := re.search(r" - at (?:`key` in )?`\$([\w.\[\]]*)`\Z", message[-300:]):
        problem, path = message.removesuffix(located[0]), located[1].removesuffix("[...]")
    if missing := re.fullmatch(r"Object missing required field `(\w+)`", problem):
        path += f".{missing[1]}"
    info, value = type_info(expected), document
    for name, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        if name:
            info, value = fields(info, value)[name], value.get(name)
        else:
            [info] = [c.item_type for c in choices(info) if isinstance(c, inspect.CollectionType)]
            value = value[int(index)]

    where = f"`{path.lstrip('.')}`" if path else "The JSON"
    if missing:
        return f"{where} is required: {_describe(info)}."
    if problem.startswith("Object contains unknown field"):
        unknown = re.fullmatch(r"Object contains unknown field( `[\w-]{1,24}`)", problem)
        known = listed([f"`{field}`" for field in fields(info, value)] or ["none"])
        return f"{where} has an unknown field{unknown[1] if unknown else ''}. It takes {known}."
    if problem.startswith("`"):  # a struct's own check, already in plain words
        return f"{problem}."
    fault = _fault(info, value)
    return f"{where} must be {_describe(info)}{f', but it {fault}' if fault else ''}."


def _fault(info: inspect.Type, value: Any) -> str | None:
    """What is wrong with a value, where what is accepted does not make that plain."""
    for choice in choices(info):
        match choice, value:
            case inspect.StrType(), str():
                return _size_fault(choice, len(value), "character") or _text_fault(choice, value)
            case inspect.CollectionType(), list():
                return _size_fault(choice, len(value), "item")
            case inspect.DictType(), dict():
                return _size_fault(choice, len(value), "key") or _entry_fault(choice, value)
            case _, bool():
                pass
            case ((inspect.IntType() | inspect.FloatType()), (int() | float())):
                return None
            case inspect.LiteralType(values), _ if _KINDS[type(values[0])] == _KINDS[type(value)]:
                return None
    return f"is {json.dumps(value) if isinstance(value, bool) else _KINDS[type(value)]}"


def _size_fault(info: Any, size: int, unit: str) -> str | None:
    if (info.min_length or 0) <= size <= (info.max_length or size):
        return None
    return {0: "is empty", 1: f"has one {unit}"}.get(size, f"has {size} {unit}s")


def _text_fault(info: inspect.StrType, text: str) -> str | None:
    if info.pattern is None or re.search(info.pattern, text):
        return None
    if control := re.search("[\x00-\x1f\x7f-\x9f]", text):
        return f"holds {_CHARACTERS.get(control[0], 'a control character')}"
    if not _is_address(info):
        return "is not in the right form"
    if " " in text:
        return "holds a space, which must be removed or written as %20"
    return "does not begin with http:// or https:// and a host"


def _entry_fault(info: inspect.DictType, entries: dict[str, Any]) -> str | None:
    for key, value in entries.items():
        if fault := _fault(info.key_type, key):
            return f"has a key that {fault}"
        if fault := _fault(info.value_type, value):
            return f"has a value that {fault}"
    return None


def _describe(info: inspect.Type) -> str:
    return listed(dict.fromkeys(way for choice in choices(info) for way in _ways(choice)), "or")


def _ways(info: inspect.Type) -> list[str]:
    match info:
        case inspect.LiteralType(values):
            return [json.dumps(value) for value in values]
        case inspect.BoolType():
            return ["true", "false"]
        case inspect.IntType(ge=low, le=high):
            return [f"a whole number{_bounds(low, high)}"]
        case inspect.FloatType(ge=low, le=high):
            return [f"a number{_bounds(low, high)}"]
        case inspect.StrType(max_length=high) if _is_address(info):
            return [f"an http or https address{f' of up to {high} characters' if high else ''}"]
        case inspect.StrType(min_length=low, max_length=high):
            return [f"text of {low or 0} to {high} characters" if high else "text"]
        case inspect.CollectionType(min_length=low, max_length=high):
            return [f"a list of {low or 0} to {high} items" if high else "a list"]
        case inspect.DictType(key_type=key, value_type=value, max_length=high) if high:
            keys = f"up to {high} keys ({_describe(key)})"
            return [f"an object of {keys} and their values ({_describe(value)})"]
        case inspect.NoneType():
            return ["null"]
    return ["an object"]


def _is_address(info: inspect.StrType) -> bool:
    return (info.pattern or "").startswith("^http")


def _bounds(low: float | None, high: float | None) -> str:
    if low is None:
        return ""
    return f", {low:.0f} or more" if high is None else f" from {low:.0f} to {high:.0f}"
