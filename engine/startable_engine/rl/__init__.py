"""The games as PettingZoo environments. Only this part of the engine needs PettingZoo."""

from importlib.util import find_spec

if not find_spec("pettingzoo"):
    raise ModuleNotFoundError("startable_engine.rl needs PettingZoo: run `pip install pettingzoo`.")

from startable_engine.rl._env import env
from startable_engine.rl._numbering import bot

__all__ = ["bot", "env"]
