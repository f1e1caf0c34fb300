"""msgspec's JSON Schemas, reshaped for the tools that generate clients."""

import inspect
import json
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import msgspec
from msgspec import inspect as types

from startable_engine import GAMES
from startable_service.sessions.events import event_type
from startable_service.sessions.record import AnyRecord
from startable_service.sessions.requests import AnyAction, AnySetup
from startable_service.sessions.view import AnyView

Json = dict[str, Any]

_PREFIX = "#/components/schemas/"
_UNIONS = {
    "Setup": AnySetup,
    "View": AnyView,
    "Record": AnyRecord,
    "Action": AnyAction,
    **{f"{id.title()}Action": game.Action for id, game in GAMES.items()},
    **{f"{id.title()}Event": event_type(game) for id, game in GAMES.items()},
}


class Schemas:
    """The components for some types, and the schema with which to refer to each."""

    def __init__(self, roots: Iterable[Any]) -> None:
        roots = list(dict.fromkeys(roots))
        structs = list(dict.fromkeys(s for root in roots for s in _structs(types.type_info(root))))
        refs, found = msgspec.json.schema_components([*structs, *roots], ref_template="{name}")
        self._names = {ref["$ref"]: _name(s) for s, ref in zip(structs, refs, strict=False)}
        self._unions = {
            frozenset(_PREFIX + _name(member) for member in get_args(union)): name
            for name, union in _UNIONS.items()
        }
        self.components = {name: _one_of(name, union) for name, union in _UNIONS.items()}
        for struct, ref in zip(structs, refs, strict=False):
            described = {"title": _name(struct), "description": unwrapped(struct.__doc__ or "")}
            self.components[_name(struct)] = self._reshape(found[ref["$ref"]]) | described
        self.components = dict(sorted(self.components.items()))
        self._roots = dict(zip(roots, refs[len(structs) :], strict=True))

    def of(self, root: Any) -> Json:
        return self._reshape(self._roots[root])

    def _reshape(self, original: Json) -> Json:
        schema = dict(original)
        if "$ref" in schema:
            schema["$ref"] = _PREFIX + self._names[schema["$ref"]]
        if "items" in schema:
            schema["items"] = self._reshape(schema["items"])
        if "properties" in schema:
            schema["properties"] = {k: self._reshape(v) for k, v in schema["properties"].items()}
        if "anyOf" in schema:
            schema["anyOf"] = [self._reshape(choice) for choice in schema["anyOf"]]
        if "discriminator" in schema:
            members = frozenset(choice["$ref"] for choice in schema["anyOf"])
            return {"$ref": _PREFIX + self._unions[members]}
        if "enum" in schema:
            schema["type"] = "string" if isinstance(schema["enum"][0], str) else "integer"
        # openapi-typescript makes a field with a default required, so a default becomes prose.
        if (default := schema.pop("default", None)) and "$ref" not in schema:
            schema["description"] = f"Default: `{json.dumps(default)}`."
        return schema


def unwrapped(docstring: str) -> str:
    paragraphs = inspect.cleandoc(docstring).split("\n\n")
    return "\n\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)


def _structs(info: types.Type) -> Iterator[type]:
    match info:
        case types.StructType(cls, fields):
            yield cls
            for field in fields:
                yield from _structs(field.type)
        case types.UnionType(members):
            for member in members:
                yield from _structs(member)
        case types.CollectionType(item_type=inner) | types.Metadata(type=inner):
            yield from _structs(inner)


def _name(struct: type) -> str:
    """A game's own types carry its name, so that a new game never renames an old schema."""
    game = next((id for id in GAMES if id in struct.__module__.split(".")), "")
    return game.title() + struct.__name__


def _one_of(name: str, union: Any) -> Json:
    members = get_args(union)
    mapping = {member.__struct_config__.tag: _PREFIX + _name(member) for member in members}
    field = members[0].__struct_config__.tag_field
    return {
        "title": name,
        "description": f"One of these, told apart by `{field}`. Later releases may add more.",
        "oneOf": [{"$ref": ref} for ref in mapping.values()],
        "discriminator": {"propertyName": field, "mapping": mapping},
    }
