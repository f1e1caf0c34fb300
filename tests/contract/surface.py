"""What a program can lean on beside the HTTP API, as lines that a later release must still give.

`python tests/contract/surface.py > FILE`, in a release's checkout, records that release.
"""

import inspect
import re
from collections.abc import Mapping
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect as types

import startable_engine
from startable_engine import rl, startups, stella
from startable_service import cli
from startable_service.api.http.problems import CODES
from startable_service.settings import Settings

DEMAND = " requires "


def surface():
    return [*_engine(), *_operation()]


def breaks(old, new):
    """The old lines that are gone, and the new demands that an old caller does not meet."""
    demands = [line for line in new if DEMAND in line and f"{line.split()[0]} exists" in old]
    gone = [f"no longer true: {line}" for line in old if line not in new and DEMAND not in line]
    return gone + [f"new: {line}" for line in demands if line not in old]


def _engine():
    for package in (startable_engine, startups, stella, rl):
        for name in package.__all__:
            path = f"{package.__name__}.{name}"
            yield f"{path} exists"
            yield from (f"{path} {fact}" for fact in _facts(getattr(package, name), name))


def _facts(value, name):
    if name in ("State", "Fact"):
        return  # what is in them is private
    if isinstance(value, Mapping):
        yield from (f"has the key {key}" for key in value)
    elif isinstance(value, msgspec.Struct):
        yield from (f"has {f}={getattr(value, f)}" for f in ("id", "min_players", "max_players"))
    elif members := get_args(value):
        yield from (f"includes {member.__name__}" for member in members)
    elif inspect.isfunction(inspect.unwrap(value)):
        yield from _parameters(value)
    elif inspect.isclass(value) and issubclass(value, msgspec.Struct):
        yield from _parameters(value)
        yield from (f"has {f.name}: {_shape(f.type)}" for f in types.type_info(value).fields)
        if tag := value.__struct_config__.tag:
            yield f"is tagged {value.__struct_config__.tag_field}={tag}"
    elif inspect.isclass(value) and issubclass(value, Exception):
        yield from (f"is caught as {base.__name__}" for base in value.__mro__[:-2])
        if inspect.isfunction(value.__init__):
            yield from _parameters(value)
    elif inspect.isclass(value):
        yield from (f"has {member}" for member in vars(value) if not member.startswith("_"))


def _parameters(function):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        name, kind = parameter.name, parameter.kind
        if kind in (parameter.POSITIONAL_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            yield f"takes {name} in place {place}"
        if kind in (parameter.KEYWORD_ONLY, parameter.POSITIONAL_OR_KEYWORD):
            yield f"takes {name} by name"
        if parameter.default is not parameter.empty:
            yield f"defaults to {name}={parameter.default!r}"
        elif kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            yield f"requires {name}"


def _shape(info):
    """A type without its limits or its module, written alike on every Python."""
    kind = type(info).__name__.removesuffix("Type")
    match info:
        case types.Metadata(type=inner):
            return _shape(inner)
        case types.UnionType(types=members):
            return " | ".join(sorted(map(_shape, members)))
        case types.CollectionType(item_type=inner):
            return f"{kind}[{_shape(inner)}]"
        case types.StructType(cls=struct):
            return struct.__name__
    return kind


def _operation():
    yield from (f"error {code} has status {status}" for code, (status, _) in CODES.items())
    for field in msgspec.structs.fields(Settings):
        yield f"STARTABLE_{field.name.upper()} defaults to {field.default!r}"
    parser = cli._parser()
    commands = parser._subparsers._group_actions[0].choices.values()
    for command in (parser, *commands):
        for action in command._actions:
            yield from (f"{command.prog} takes {s}" for s in action.option_strings or [action.dest])
    for target in re.findall(r"^([a-z]+):", Path("Makefile").read_text(), re.MULTILINE):
        yield f"make {target} exists"
    for file in sorted(Path("bench").glob("**/*.py")):
        flags = re.findall(r'\badd(?:_argument)?\(\s*"(--[\w-]+)"', file.read_text())
        yield from (f"bench.{file.parts[1].removesuffix('.py')} takes {flag}" for flag in flags)
    metrics = Path("service/startable_service/metrics.py").read_text()
    yield from (f"metric {name} exists" for name in re.findall(r'"(startable_\w+)"', metrics))


if __name__ == "__main__":
    print(*surface(), sep="\n")
