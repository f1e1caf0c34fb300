"""The games as PettingZoo environments. This alone needs the extra: `startable[rl]`."""

from importlib.util import find_spec

if not find_spec("pettingzoo"):
    raise ModuleNotFoundError("startable_engine.rl needs the extra: install `startable[rl]`.")

from startable_engine.rl._env import env
from startable_engine.rl._numbering import bot

__all__ = ["bot", "env"]
