"""Types that differ by game, derived from the registry so that a new game needs no code here."""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any, TypeVar, cast

from msgspec import Struct, defstruct

from startable_engine.hosting import GAMES, AnyGame

S = TypeVar("S", bound=Struct)


def per_game(base: type[S], fields: Callable[[AnyGame], list[Any]]) -> dict[str, type[S]]:
    """A subclass of `base` for each game, with `fields` narrowed to that game's types."""
    tagged = base.__struct_config__.tag_field == "game"
    return {
        id: subclass(base, f"{id.title()}{base.__name__}", fields(game), id if tagged else None)
        for id, game in GAMES.items()
    }


def subclass(base: type[S], name: str, fields: list[Any], tag: str | None = None) -> type[S]:
    namespace = {"__doc__": base.__doc__}
    made = defstruct(name, fields, bases=(base,), namespace=namespace, tag=tag, kw_only=True)
    return cast("type[S]", made)


def union(types: Iterable[Any]) -> Any:
    return reduce(operator.or_, types)
