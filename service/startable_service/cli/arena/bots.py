"""Loading a bot by its name, and reporting errors in its code."""

import os
import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from traceback import TracebackException
from types import ModuleType
from typing import Any

from startable_engine import GAMES, Decision
from startable_service.failure import Failure

Bot = Callable[[Decision[Any, Any], Random], Any]


@cache
def load(game: str, name: str) -> Bot:
    """A built-in bot, or `module:function`, where the module may also be a file's path."""
    built_in = GAMES[game].BOTS
    if name.lower() in built_in:
        return built_in[name.lower()]
    module, _, function = name.rpartition(":")
    if not (module and function):
        known = ", ".join(f"`{each}`" for each in built_in)
        raise Failure(f"there is no bot `{name}`. Name {known}, or your own as module:function.")

    found = _from_file(module) if module.endswith(".py") else _import_module(module, Path())
    bot: Bot | None = getattr(found, function, None)
    if not callable(bot):
        raise Failure(f"{getattr(found, '__file__', module)} has no function `{function}`.")
    return bot


def _from_file(name: str) -> ModuleType:
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises for an unknown ~user)
    if not path.is_file():
        raise Failure(f"there is no file {path}.")
    module = _import_module(path.stem, path.parent)
    # Otherwise old/bot.py and new/bot.py would be one module, and a bot would play itself.
    if Path(getattr(module, "__file__", "")).resolve() != path.resolve():
        raise Failure(f"another module is called `{path.stem}`. Rename {path}.")
    return module


def _import_module(module: str, folder: Path) -> ModuleType:
    sys.path.insert(0, str(folder.absolute()))
    try:
        return import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise Failure(f"`{module}` is neither in this folder nor installed.") from None
        raise Failure(f"cannot import `{module}`.\n{bot_traceback(error)}") from None


def bot_traceback(error: BaseException) -> str:
    """The error as Python would show it, without the arena's own frames."""
    report = TracebackException.from_exception(error)
    ours = (str(Path(__file__).parent), import_module.__code__.co_filename, "<frozen importlib")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "".join(report.format()).rstrip()
