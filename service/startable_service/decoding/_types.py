"""Looking into the type that was expected."""

from functools import cache
from typing import Any

from msgspec import inspect


@cache
def type_info(expected: Any) -> inspect.Type:
    return inspect.type_info(expected)


def choices(info: inspect.Type) -> list[inspect.Type]:
    """The plain types in a union, or the one."""
    if isinstance(info, inspect.Metadata):
        # A field may be typed as any text, while its schema lists the values that it takes.
        listed = (info.extra_json_schema or {}).get("enum")
        return [inspect.LiteralType(tuple(listed))] if listed else choices(info.type)
    if isinstance(info, inspect.UnionType):
        return [choice for member in info.types for choice in choices(member)]
    return [info]


def fields(info: inspect.Type, value: Any) -> dict[str, inspect.Type]:
    """The fields of the struct that `value` was meant to be, with its tag among them."""
    structs = [choice for choice in choices(info) if isinstance(choice, inspect.StructType)]
    found: dict[str, inspect.Type] = {}
    if tag_field := structs[0].tag_field:
        found[tag_field] = inspect.LiteralType(tuple(str(struct.tag) for struct in structs))
        structs = [struct for struct in structs if struct.tag == value.get(tag_field)] or structs
    return found | {field.encode_name: _without_null(field) for field in structs[0].fields}


def _without_null(field: inspect.Field) -> inspect.Type:
    """A field's type without null. Every optional field takes null, so errors do not mention it."""
    if field.required:
        return field.type
    return inspect.UnionType(tuple(c for c in choices(field.type) if c != inspect.NoneType()))
