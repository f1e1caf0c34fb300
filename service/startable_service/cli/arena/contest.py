"""Seating the bots, and playing the games of one deal."""

import operator
import os
import shlex
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, redirect_stdout
from random import Random
from time import process_time
from typing import Any, Self

import msgspec
from msgspec import Struct

from startable_engine import GAMES, Decision, IllegalMove, InvalidSetup, Outcome, decision
from startable_service.cli.arena.bots import bot_traceback, load
from startable_service.cli.arena.time_limit import TimeLimit
from startable_service.decoding import BadInput, decode
from startable_service.failure import Failure

DEFAULT_PLAYERS = 4


class Tally(Struct):
    """One bot's totals for one deal, over every seat that it had in that deal's games."""

    seats: int = 0
    wins: float = 0
    score: int = 0
    moves: int = 0
    seconds: float = 0


Tallies = dict[str, Tally]


class _Turn(Struct, frozen=True):
    """A move that a bot is asked for."""

    bot: str
    seed: str
    decision: Decision[Any, Any]

    def report(self, problem: str, detail: str) -> str:
        repeat = f"To repeat it, add --deal={shlex.quote(self.seed)}"
        return f"`{self.bot}` {problem} in seat {self.decision.seat}. {repeat}\n{detail}"


class Contest(Struct, frozen=True):
    """A game and a bot for each seat. Bots are kept by name, so that workers can be sent this."""

    game: str
    bots: tuple[str, ...]
    options: Any
    time_limit: TimeLimit | None = None

    @classmethod
    def checked(cls, game: str, bots: Sequence[str], players: int | None, options: str) -> Self:
        """Fill the table with bots, and refuse bad arguments before any game is played."""
        rules = GAMES[game]
        default = min(max(DEFAULT_PLAYERS, rules.INFO.min_players), rules.INFO.max_players)
        players = players or max(default, len(bots))
        if players < len(bots):
            raise Failure(f"{len(bots)} bots do not fit in {players} seats.")
        try:
            chosen = decode(os.fsencode(options), rules.Options)
            rules.start(players, "", chosen)
        except BadInput as error:
            raise Failure(f"--options: {error}") from None
        except InvalidSetup as error:
            raise Failure(str(error)) from None
        with redirect_stdout(sys.stderr):
            for name in bots:
                load(game, name)
        filler = bots[-1] if len(bots) > 1 else "standard"
        return cls(game, (*bots, *[filler] * (players - len(bots))), chosen)

    def play_deal(self, seed: str) -> Tallies:
        """Play a deal once for each seat, rotating the bots so that all get the same cards."""
        tallies = {name: Tally() for name in self.bots}
        for shift in range(len(self.bots)):
            seated = self.bots[-shift:] + self.bots[:-shift]
            with redirect_stdout(sys.stderr):  # what a bot prints must not spoil the JSON
                outcome = self._play_game(seed, seated, tallies)
            for seat, name in enumerate(seated):
                tallies[name].seats += 1
                tallies[name].wins += (seat in outcome.winners) / len(outcome.winners)
                tallies[name].score += outcome.scores[seat]
        return tallies

    def _play_game(self, seed: str, seated: Sequence[str], tallies: Tallies) -> Outcome:
        rules = GAMES[self.game]
        bots = [load(self.game, name) for name in seated]
        rngs = [Random(f"{seed}:bot:{seat}") for seat in range(len(seated))]
        state, _ = rules.start(len(seated), seed, self.options)
        while not (outcome := rules.outcome(state)):
            seat = rules.waiting_on(state)[0]
            turn = _Turn(seated[seat], seed, decision(rules, state, seat))
            with self._time_limit_for(turn):
                began = process_time()
                try:
                    move = bots[seat](turn.decision, rngs[seat])
                except (Exception, SystemExit) as error:
                    raise Failure(turn.report("raised an error", bot_traceback(error))) from None
                tallies[turn.bot].seconds += process_time() - began
            tallies[turn.bot].moves += 1
            try:
                state, _ = rules.play(state, seat, _as_action(move, rules.Action))
            except IllegalMove as error:
                raise Failure(turn.report("moved illegally", f"{move!r}: {error}")) from None
        return outcome

    def _time_limit_for(self, turn: _Turn) -> AbstractContextManager[None]:
        if self.time_limit is None:
            return nullcontext()
        problem = f"took more than {self.time_limit.seconds:g} s for a move"
        position = msgspec.json.encode(turn.decision).decode()
        return self.time_limit.enforced(turn.report(problem, f"The position was: {position}"))


def _as_action(move: object, expected: Any) -> Any:
    """Validate a move as the server would validate its JSON. NumPy's integers are accepted."""
    try:
        return msgspec.convert(msgspec.to_builtins(move, enc_hook=operator.index), expected)
    except (msgspec.ValidationError, TypeError) as error:
        raise IllegalMove("invalid", f"This is not one of the game's actions. {error}.") from None
