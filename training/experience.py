"""Playing rounds with the network, and working out how good each of its moves was."""

from typing import NamedTuple

import numpy as np

from training.games import MAX_PLAYERS, Array, Games, Player, Positions
from training.network import Network

TABLE_SIZES = {3: 0.14, 4: 0.5, 5: 0.14, 6: 0.11, 7: 0.11}
# The share of tables of each kind, by the chance that a rival is each `Player`.
RIVALS = {(0, 1, 0): 0.78, (0.75, 0.25, 0): 0.14, (0, 0, 1): 0.05, (0.3, 0.3, 0.4): 0.03}
# How far a move is credited with what happens later, in generalized advantage estimation.
LAMBDA = 0.7
MARGIN_SCALE = 8  # points


class Experience(NamedTuple):
    """The learner's moves. An advantage is how much better a move did than the critic expected."""

    positions: Positions
    moves: Array
    chances: Array
    advantages: Array
    returns: Array
    payouts: Array


def mixed_tables(count: int, rng: np.random.Generator) -> Games:
    """Tables of every size, with the learner in seat 0 and a mixture of rivals."""
    players = rng.choice(list(TABLE_SIZES), count, p=list(TABLE_SIZES.values()))
    rivals = rng.choice(list(RIVALS), count, p=list(RIVALS.values()))
    seating = rng.multinomial(1, rivals[:, None], (count, MAX_PLAYERS)).argmax(axis=2)
    seating[:, 0] = Player.LEARNER
    return Games(players, seating, rng)


def policy(preferences: Array, allowed: Array) -> Array:
    """The chance of each move: a softmax over those that are allowed."""
    preferences = np.where(allowed, preferences, -np.inf)
    odds = np.exp(preferences - preferences.max(axis=1, keepdims=True))
    chances: Array = odds / odds.sum(axis=1, keepdims=True)
    return chances


def gather(network: Network, games: Games, rng: np.random.Generator) -> Experience:
    """Play the games to their end, choosing each move at random by the network's policy."""
    seen, moves, chances, values, movers = [], [], [], [], []
    while len(playing := games.unfinished()):
        positions = games.observe(playing)
        outputs = network.forward(positions)
        odds = policy(outputs.preferences, positions.allowed)
        totals = odds.cumsum(axis=1)
        chosen = (totals > rng.random((len(playing), 1)) * totals[:, -1:]).argmax(axis=1)
        seen.append(positions)
        moves.append(chosen)
        chances.append(odds[np.arange(len(playing)), chosen])
        values.append(outputs.values)
        movers.append((playing, games.state["turn"][playing]))
        games.play(playing, chosen)

    # Going backwards, `ahead` holds what each seat's later moves say that its position is worth.
    ahead, returns = _rewards(games), []
    for mover, value in zip(reversed(movers), reversed(values), strict=True):
        returns.append(ahead[mover])
        ahead[mover] = LAMBDA * ahead[mover] + (1 - LAMBDA) * value
    all_returns = np.concatenate(returns[::-1])
    return Experience(
        positions=Positions(*map(np.concatenate, zip(*seen, strict=True))),
        moves=np.concatenate(moves),
        chances=np.concatenate(chances),
        advantages=all_returns - np.concatenate(values),
        returns=all_returns,
        payouts=np.concatenate([games.state["payouts"][m] for m in movers], dtype=np.float32),
    )


def _rewards(games: Games) -> Array:
    """Each seat's reward, from -1 to 1: half for winning, and half for its margin.

    The margin tells a near miss from a rout, which makes learning faster than wins alone do.
    """
    seats = np.arange(MAX_PLAYERS)
    scores = np.where(seats < games.state["players"][:, None], games.state["scores"], -np.inf)
    won = seats == games.state["winner"][:, None]
    ordered = np.sort(scores, axis=1)
    margins = scores - np.where(won, ordered[:, -2:-1], ordered[:, -1:])
    rewards: Array = won - 0.5 + np.tanh(margins / (2 * MARGIN_SCALE)) / 2
    return rewards.astype(np.float32)


def win_rate(network: Network, count: int, rng: np.random.Generator) -> float:
    """The share of rounds won against three `standard` bots, always making the preferred move."""
    seating = np.full((count, MAX_PLAYERS), Player.STANDARD)
    seating[:, 0] = Player.LEARNER
    games = Games(np.full(count, 4), seating, rng)
    while len(playing := games.unfinished()):
        positions = games.observe(playing)
        odds = policy(network.forward(positions).preferences, positions.allowed)
        games.play(playing, odds.argmax(axis=1))
    return float(np.mean(games.state["winner"] == 0))
