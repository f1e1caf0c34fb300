"""msgspec's JSON Schemas, reshaped for the tools that generate clients."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, get_args

import msgspec
from msgspec import UNSET, Struct
from msgspec import inspect as types

from startable_engine.hosting import GAMES, BaseAction
from startable_service.api.http.problems import CODES
from startable_service.api.openapi.docstrings import field_docstrings, unwrapped
from startable_service.sessions.commands.requests import AnySetup
from startable_service.sessions.views.events import event_type
from startable_service.sessions.views.record import AnyRecord
from startable_service.sessions.views.view import AnyView

Json = dict[str, Any]

_PREFIX = "#/components/schemas/"
_NULL = {"type": "null"}
_SHARED_ENUMS = {"bot": "Bot", "played_by": "PlayedBy"}
# Fields of answers that stay plain strings, and the schema that lists their known values.
_OPEN_FIELDS = {
    ("Problem", "code"): "ProblemCode",
    ("Game", "bots"): "Bot",
    ("Seat", "bot"): "Bot",
    ("SeatChangedEvent", "bot"): "Bot",
    ("RecordSeat", "bot"): "Bot",
}
_SHOWN_AS: dict[Any, Json] = {
    BaseAction: {"$ref": f"{_PREFIX}Action"},
    bytes: {"type": "string", "format": "binary"},
}


class Schemas:
    """The components for some types, and the schema with which to refer to each."""

    def __init__(self, roots: Iterable[Any]) -> None:
        unions = _unions()
        roots = [root for root in dict.fromkeys(roots) if root not in _SHOWN_AS]
        reached = [*roots, *(member for members in unions.values() for member in members)]
        structs = _structs_in(reached)
        self._answered = _structs_in([AnyView, AnyRecord])
        refs, found = msgspec.json.schema_components([*structs, *roots], ref_template="{name}")
        self._names = {ref["$ref"]: _name(s) for s, ref in zip(structs, refs, strict=False)}
        self._unions = {frozenset(map(_name, members)): name for name, members in unions.items()}
        self._roots = dict(zip(roots, refs[len(structs) :], strict=True))
        self.components = {name: _one_of(name, members) for name, members in unions.items()}
        for struct, ref in zip(structs, refs, strict=False):
            self.components[_name(struct)] = self._object(struct, found[ref["$ref"]])
        self.components = dict(sorted((self.components | _known_values()).items()))

    def of(self, root: Any) -> Json:
        return _SHOWN_AS.get(root) or self._reshape(self._roots[root])

    def _object(self, struct: type[Struct], original: Json) -> Json:
        name, config = _name(struct), struct.__struct_config__
        docstrings, properties = field_docstrings(struct), {}
        # Only what clients send is strict. An answer has every field, unless that can be `UNSET`.
        is_request = config.forbid_unknown_fields
        required = original["required"] if is_request else _always_present(struct)
        for field, value in original["properties"].items():
            schema = self._reshape(value)
            notes = [docstrings.get(field) or schema.pop("description", "")]
            # openapi-typescript makes a field with a default required, so a default becomes prose.
            default = schema.pop("default", None)
            if field == config.tag_field:
                schema["pattern"] = f"^{config.tag}$"  # Go's generator reads this, and not `enum`
            elif is_request and field not in required:
                schema = _or_null(schema)  # in a request, `null` asks for the default
                if default and not isinstance(default, dict):
                    notes.append(f"Default: `{json.dumps(default)}`.")
            if known := _OPEN_FIELDS.get((name, field)):
                notes.append(f"`{known}` lists the known values, and later releases may add more.")
                schema["x-known-values"] = known
            if "anyOf" in schema:
                schema["anyOf"] = [self._named(one, name, field) for one in schema["anyOf"]]
            if "items" in schema:
                schema["items"] = self._named(schema["items"], name, field)
            if description := " ".join(notes).strip():
                schema["description"] = description
            properties[field] = schema
        described = {"title": name, "description": unwrapped(struct.__doc__ or "")}
        schema = original | described | {"properties": properties, "required": required}
        if is_request and struct in self._answered:
            # As strict for a validator, but a generated client will not choke on a new field.
            # `false` would mean the same as this schema, but FastMCP refuses it here.
            del schema["additionalProperties"]
            schema["unevaluatedProperties"] = {"not": {}}
        return schema

    def _named(self, choice: Json, owner: str, field: str) -> Json:
        """C#'s generator mishandles an enum in a list or beside null, unless it has a name."""
        if "enum" not in choice:
            return choice
        name = _SHARED_ENUMS.get(field) or owner + field.title().replace("_", "")
        self.components[name] = {"title": name, "description": f"A value of `{field}`."} | choice
        return _ref(name)

    def _reshape(self, original: Json) -> Json:
        schema = dict(original)
        if "discriminator" in schema:
            members = frozenset(self._names[choice["$ref"]] for choice in schema["anyOf"])
            return _ref(self._unions[members])
        if "$ref" in schema:
            schema |= _ref(self._names[schema["$ref"]])
        for keyword in ("items", "additionalProperties", "propertyNames"):
            if isinstance(schema.get(keyword), dict):
                schema[keyword] = self._reshape(schema[keyword])
        if "anyOf" in schema:
            schema["anyOf"] = [self._reshape(choice) for choice in schema["anyOf"]]
        if "pattern" in schema:
            # Python needs `\Z` to refuse a last line break. Other languages mean that by `$`.
            schema["pattern"] = schema["pattern"].replace(r"\Z", "$")
        if "enum" in schema:
            schema["type"] = "string" if isinstance(schema["enum"][0], str) else "integer"
        return schema


def _always_present(struct: type[Struct]) -> list[str]:
    tag = struct.__struct_config__.tag_field
    fields = [f.encode_name for f in msgspec.structs.fields(struct) if f.default is not UNSET]
    return [tag, *fields] if tag else fields


def _known_values() -> dict[str, Json]:
    """Lists that grow. No answer refers to them, since a generated client rejects a new value."""
    lists = {
        "ProblemCode": ("The known values of a problem's `code`.", list(CODES)),
        **{
            f"{id.title()}Bot": (f"The bots that play {game.INFO.name}.", list(game.BOTS))
            for id, game in GAMES.items()
        },
    }
    return {
        name: {"title": name, "description": description, "type": "string", "enum": values}
        for name, (description, values) in lists.items()
    }


def _ref(name: str) -> Json:
    return {"$ref": _PREFIX + name}


def _or_null(schema: Json) -> Json:
    choices = schema.get("anyOf", [schema])
    return schema if _NULL in choices else {"anyOf": [*choices, _NULL]}


def _unions() -> dict[str, list[type[Struct]]]:
    """Each named union's members. Games may share a tag, so `Action` is no union to msgspec."""
    actions = {f"{id.title()}Action": _members(game.Action) for id, game in GAMES.items()}
    return {
        "Setup": _members(AnySetup),
        "View": _members(AnyView),
        "Record": _members(AnyRecord),
        "Action": [action for members in actions.values() for action in members],
        **actions,
        **{f"{id.title()}Event": _members(event_type(game)) for id, game in GAMES.items()},
    }


def _members(union: Any) -> list[type[Struct]]:
    return list(get_args(union) or [union])


def _structs_in(roots: Iterable[Any]) -> list[type[Struct]]:
    return list(dict.fromkeys(s for root in roots for s in _structs(types.type_info(root))))


def _structs(info: types.Type) -> Iterator[type[Struct]]:
    match info:
        case types.StructType(cls, fields):
            yield cls
            for field in fields:
                yield from _structs(field.type)
        case types.UnionType(members):
            for member in members:
                yield from _structs(member)
        case (
            types.CollectionType(item_type=inner)
            | types.DictType(value_type=inner)
            | types.Metadata(type=inner)
        ):
            yield from _structs(inner)


def _name(struct: type) -> str:
    """A game's own types carry its name, so that a new game never renames an old schema."""
    game = next((id for id in GAMES if id in struct.__module__.split(".")), "")
    return game.title() + struct.__name__


def _one_of(name: str, members: list[type[Struct]]) -> Json:
    field = members[0].__struct_config__.tag_field
    choices = [_ref(_name(member)) for member in members]
    mapping = {member.__struct_config__.tag: _PREFIX + _name(member) for member in members}
    union = {
        "title": name,
        "description": f"One of these, told apart by `{field}`. Later releases may add more.",
    }
    if len(mapping) < len(members):
        return union | {"anyOf": choices}  # the session's game decides which is meant
    return union | {
        "oneOf": choices,
        "discriminator": {"propertyName": field, "mapping": mapping},
        # C#'s generator looks for the tag here.
        "properties": {field: {"type": "string", "enum": list(mapping)}},
        "required": [field],
    }
