"""A game as a PettingZoo environment, in which one agent steps at a time."""

from random import Random
from typing import Any, SupportsIndex

import msgspec
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from startable_engine import GAMES
from startable_engine.game import Decision, Game, InvalidSetup, decision
from startable_engine.rl._numbering import Numbering, Observation

Env = AECEnv[str, Observation, SupportsIndex | None]


def env(game: str, players: int = 4, render_mode: str | None = None, **options: Any) -> Env:
    """An environment for the game with this id and these options, or raise `InvalidSetup`."""
    return OrderEnforcingWrapper(_Table(game, players, render_mode, options))


class _Table(Env):
    def __init__(
        self, game: str, players: int, render_mode: str | None, options: dict[str, Any]
    ) -> None:
        self._numbering = Numbering(game)
        self._game = game  # the id and not the package, so that this can be copied and pickled
        if render_mode not in (None, "ansi"):
            raise InvalidSetup(f"`render_mode` must be 'ansi' or None, not {render_mode!r}.")
        try:
            self._options = msgspec.convert(msgspec.to_builtins(options), self._rules.Options)
        except msgspec.ValidationError as error:
            raise InvalidSetup(f"The options are wrong: {error}.") from None
        self._state, _ = self._rules.start(players, "", self._options)
        self._chosen: list[int] = []
        self._rng = Random()

        self.metadata = {"name": f"{game}_v0", "render_modes": ["ansi"], "is_parallelizable": False}
        self.render_mode = render_mode
        self.possible_agents = [f"player_{seat}" for seat in range(players)]
        example = decision(self._rules, self._state, 0)
        self.observation_spaces = {a: self._numbering.space(example) for a in self.possible_agents}
        self.action_spaces = {
            a: spaces.Discrete(self._numbering.size) for a in self.possible_agents
        }

    @property
    def _rules(self) -> Game[Any, Any, Any, Any, Any]:
        return GAMES[self._game]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Deal what `start` deals from `str(seed)`. Later resets with no seed follow from it."""
        if seed is not None:
            self._rng.seed(str(seed))
        deal = str(self._rng.getrandbits(128) if seed is None else seed)
        self._state, _ = self._rules.start(len(self.possible_agents), deal, self._options)
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._move_on()

    def observe(self, agent: str) -> Observation:
        seat = self.possible_agents.index(agent)
        if agent == self.agent_selection:
            return self._numbering.observe(decision(self._rules, self._state, seat), self._chosen)
        onlooker: Decision[Any, Any] = Decision(seat, self._rules.view(self._state, seat), (), None)
        return self._numbering.observe(onlooker, ())

    def step(self, action: SupportsIndex | None) -> None:
        """Act for `agent_selection`. A masked action raises `IllegalMove`, and changes nothing."""
        if self.terminations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{self.agent_selection} is still playing, so its action is a number.")
        known = decision(self._rules, self._state, self.possible_agents.index(self.agent_selection))
        if (move := self._numbering.choose(known, self._chosen, action)) is not None:
            self._state, _ = self._rules.play(self._state, known.seat, move)
            self._move_on()

    def _move_on(self) -> None:
        self._chosen = []
        if not (outcome := self._rules.outcome(self._state)):
            self.agent_selection = self.possible_agents[self._rules.waiting_on(self._state)[0]]
            return
        for seat, agent in enumerate(self.agents):
            self.rewards[agent] = (seat in outcome.winners) / len(outcome.winners)
            self.terminations[agent] = True
            self.infos[agent] = {"score": outcome.scores[seat], "rank": outcome.ranks[seat]}
        self._accumulate_rewards()

    def render(self) -> str | None:
        """The table as a spectator sees it, in the options' language."""
        if self.render_mode is None:
            return None
        rules, state = self._rules, self._state
        words = rules.WORDS[getattr(self._options, "language", "en")]
        return words.table(rules.view(state), self.possible_agents, rules.outcome(state))

    def close(self) -> None:
        """There is nothing to release, but PettingZoo asks for this wherever there is `render`."""
