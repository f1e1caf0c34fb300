"""Descriptions for the document, taken from the source."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise


def unwrapped(docstring: str) -> str:
    """A docstring with each paragraph on one line."""
    paragraphs = inspect.cleandoc(docstring).split("\n\n")
    return "\n\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)


def field_docstrings(struct: type) -> dict[str, str]:
    """The docstring on the line after each field. A subclass that has none keeps its base's."""
    found: dict[str, str] = {}
    for base in reversed(struct.__mro__):
        if hasattr(base, "__struct_fields__"):
            found |= _in_module(base.__module__).get(base.__name__, {})
    return found


@cache
def _in_module(name: str) -> dict[str, dict[str, str]]:
    """Python keeps no docstring of a field, so they are read from the source, class by class."""
    try:
        tree = ast.parse(inspect.getsource(sys.modules[name]))
    except (OSError, TypeError):  # a game that was installed without its source
        return {}
    return {node.name: _in_class(node) for node in tree.body if isinstance(node, ast.ClassDef)}


def _in_class(node: ast.ClassDef) -> dict[str, str]:
    found = {}
    for pair in pairwise(node.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(field)), ast.Expr(ast.Constant(str(docstring))):
                found[field] = unwrapped(docstring)
    return found
