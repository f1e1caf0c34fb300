"""Who plays what, and the games of one deal."""

import operator
import shlex
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from random import Random
from time import process_time
from typing import Any, Self

import msgspec
from msgspec import Struct

from startable_engine import GAMES, IllegalMove, InvalidSetup, Outcome, decision
from startable_service.cli.arena.bots import load, traceback
from startable_service.decoding import BadInput, decode
from startable_service.failure import Failure

USUAL_PLAYERS = 4


class Tally(Struct):
    """What one bot made of one deal, summed over the seats that it had in its games."""

    seats: int = 0
    wins: float = 0
    score: int = 0
    moves: int = 0
    seconds: float = 0


Tallies = dict[str, Tally]


class Contest(Struct, frozen=True):
    """A game, and a bot's name for each seat. It holds no code, so any process can play it."""

    game: str
    bots: tuple[str, ...]
    options: Any

    @classmethod
    def among(cls, game: str, bots: Sequence[str], players: int | None, options: str) -> Self:
        """Fill the table, and refuse now whatever would fail in every game."""
        rules = GAMES[game]
        usual = min(max(USUAL_PLAYERS, rules.INFO.min_players), rules.INFO.max_players)
        players = players or max(usual, len(bots))
        if players < len(bots):
            raise Failure(f"{len(bots)} bots do not fit in {players} seats.")
        try:
            chosen = decode(options.encode(), rules.Options)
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
        """Play a deal once for each seat, moving the bots round, so that all get the same cards."""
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
            name, known = seated[seat], decision(rules, state, seat)
            began = process_time()
            try:
                move = bots[seat](known, rngs[seat])
            except (Exception, SystemExit) as error:
                raise _blame(name, seat, seed, "raised an error", traceback(error)) from None
            tallies[name].seconds += process_time() - began
            tallies[name].moves += 1
            try:
                state, _ = rules.play(state, seat, _as_action(move, rules.Action))
            except IllegalMove as error:
                raise _blame(name, seat, seed, "moved illegally", f"{move!r}: {error}") from None
        return outcome


def _as_action(move: object, expected: Any) -> Any:
    """Be as strict as the server, which would get the move as JSON. NumPy's integers will do."""
    try:
        return msgspec.convert(msgspec.to_builtins(move, enc_hook=operator.index), expected)
    except (msgspec.ValidationError, TypeError) as error:
        raise IllegalMove("invalid", f"This is not one of the game's actions. {error}.") from None


def _blame(name: str, seat: int, seed: str, deed: str, detail: str) -> Failure:
    repeat = f"To repeat it, add --deal={shlex.quote(seed)}"
    return Failure(f"`{name}` {deed} in seat {seat}. {repeat}\n{detail}")
