"""Improving the network from its own games, by proximal policy optimization (PPO)."""

from collections.abc import Iterator

import numpy as np

from training.experience import Experience, gather, mixed_tables, policy
from training.games import Array, Positions
from training.network import Network, Outputs
from training.optimizer import Muon

GAMES_PER_ITERATION = 512
BATCH = 1024
LEARNING_RATE = 0.006
CLIP = 0.2  # a move stops being reinforced once its chance has changed by this share
ENTROPY_BONUS = 0.08  # keeps the policy trying other moves
VALUE_WEIGHT = 4.0
PAYOUT_WEIGHT = 0.5
PAYOUT_SCALE = 5  # points


def untrained(rng: np.random.Generator) -> Network:
    """A random network, with its inputs scaled to the positions of some random games."""
    games = mixed_tables(GAMES_PER_ITERATION, rng)
    seen = []
    while len(playing := games.unfinished()):
        seen.append(games.observe(playing))
        allowed = seen[-1].allowed
        games.play(playing, np.where(allowed, rng.random(allowed.shape), -1).argmax(axis=1))
    return Network(Positions(*map(np.concatenate, zip(*seen, strict=True))), rng)


def train(network: Network, iterations: int, rng: np.random.Generator) -> Iterator[int]:
    """Train the network in place, and yield the number of each iteration as it ends."""
    optimizer = Muon(network.weights)
    for iteration in range(iterations):
        remaining = 1 - iteration / iterations
        experience = gather(network, mixed_tables(GAMES_PER_ITERATION, rng), rng)
        experience.advantages[:] /= experience.advantages.std()
        count = len(experience.moves)
        for rows in np.array_split(rng.permutation(count), count // BATCH):
            positions = Positions(*(array[rows] for array in experience.positions))
            batch = Experience(positions, *(array[rows] for array in experience[1:]))
            loss = loss_gradient(network.forward(positions), batch, ENTROPY_BONUS * remaining)
            optimizer.step(network.backward(loss), LEARNING_RATE * remaining)
        yield iteration + 1


def loss_gradient(outputs: Outputs, batch: Experience, entropy_bonus: float) -> Outputs:
    """How the loss changes with each output: PPO's clipped loss, and two squared errors."""
    chances = policy(outputs.preferences, batch.positions.allowed)
    made = np.arange(len(chances)), batch.moves
    ratios = chances[made] / batch.chances
    unclipped = np.where(batch.advantages > 0, ratios < 1 + CLIP, ratios > 1 - CLIP)
    push: Array = batch.advantages * ratios * unclipped
    preferences = chances * push[:, None]
    preferences[made] -= push

    logs = np.log(chances + 1e-20)
    entropy = -(chances * logs).sum(axis=1, keepdims=True)
    preferences += entropy_bonus * chances * (logs + entropy)
    return Outputs(
        preferences,
        VALUE_WEIGHT * (outputs.values - batch.returns),
        PAYOUT_WEIGHT * (outputs.payouts - batch.payouts / PAYOUT_SCALE),
    )
