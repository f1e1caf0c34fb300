"""The network in training: the bot's own layers, a critic, and their gradients.

The engine's `startups/_expert/network.py` runs the bot's layers and explains them. The critic
estimates the reward that a position will bring. It may read hidden cards, because it only judges
moves after they are made.
"""

from typing import NamedTuple

import numpy as np

from training import games
from training.games import COMPANIES, Array, Positions

WIDTH, SECRET_WIDTH, CRITIC_WIDTH = 64, 32, 96
# Each company has five outputs: its part of the draw's preference, the preferences for taking,
# investing and discarding it, and a guess at its final payout, which only helps learning.
PREFERENCES, OUTPUTS = 4, 5

_CRITIC_INPUTS = WIDTH + SECRET_WIDTH + games.TABLE_FEATURES + games.SECRET_TABLE_FEATURES
SHAPES = {
    "company": (games.COMPANY_FEATURES, WIDTH),
    "table": (games.TABLE_FEATURES, WIDTH),
    "context": (WIDTH + games.TABLE_FEATURES, WIDTH),
    "review": (WIDTH, WIDTH),
    "output": (WIDTH, OUTPUTS),
    "secret": (games.SECRET_COMPANY_FEATURES, SECRET_WIDTH),
    "critic": (_CRITIC_INPUTS, CRITIC_WIDTH),
    "value": (CRITIC_WIDTH, 1),
}
_MEAN = np.full(COMPANIES, 1 / COMPANIES, np.float32)


class Outputs(NamedTuple):
    """The network's answers, or the gradient of the loss with respect to each."""

    preferences: Array
    values: Array
    payouts: Array


class Network:
    def __init__(self, sample: Positions, rng: np.random.Generator) -> None:
        """Start with random weights. `sample` shows how large each input usually is."""
        self.weights = {
            name: rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
            for name, shape in SHAPES.items()
        }
        for name in "output", "value":
            self.weights[name] *= 0.1
        # Inputs are standardized, except that a constant one stays constant and acts as the bias.
        features = [_rows(each) for each in sample[:4]]
        self.means = [each.mean(axis=0) * (each.var(axis=0) > 0) for each in features]
        self.scales = [1 / np.sqrt(0.25 + each.var(axis=0)) for each in features]
        self._inputs: dict[str, Array] = {}

    def forward(self, positions: Positions) -> Outputs:
        companies, table, secret_companies, secret_table = (
            (features - mean) * scale
            for features, mean, scale in zip(positions[:4], self.means, self.scales, strict=True)
        )
        layer = self._layer
        first = layer("company", companies)
        first += layer("table", table)[:, None]
        second = layer("review", _relu(first))
        second += layer("context", np.hstack([_MEAN @ first, table]))[:, None]
        outputs = layer("output", _relu(second))

        self._secrets = _relu(layer("secret", secret_companies))
        known = np.hstack([_MEAN @ second, _MEAN @ self._secrets, table, secret_table])
        values = layer("value", _relu(layer("critic", known)))

        draw = outputs[:, :, 0].sum(axis=1, keepdims=True)
        preferences = np.hstack([draw, *(outputs[:, :, kind] for kind in range(1, PREFERENCES))])
        return Outputs(preferences, values[:, 0], outputs[:, :, PREFERENCES])

    def backward(self, loss: Outputs) -> dict[str, Array]:
        """The gradient of each layer's weights, for the positions of the last `forward`."""
        gradients = {}

        def record(name: str, gradient: Array) -> None:
            gradients[name] = _rows(self._inputs[name]).T @ _rows(gradient)

        def through(name: str, gradient: Array) -> Array:
            record(name, gradient)
            return _times(gradient, self.weights[name].T)

        def before_relu(gradient: Array, name: str) -> Array:
            gradient *= self._inputs[name] > 0
            return gradient

        critic = before_relu(through("value", loss.values[:, None]), "value")
        ends = [WIDTH, WIDTH + SECRET_WIDTH]
        mean_second, mean_secrets, _ = np.hsplit(through("critic", critic), ends)
        record("secret", (mean_secrets / COMPANIES)[:, None] * (self._secrets > 0))

        draw = np.repeat(loss.preferences[:, :1], COMPANIES, axis=1)
        others = np.hsplit(loss.preferences[:, 1:], PREFERENCES - 1)
        second = through("output", np.stack([draw, *others, loss.payouts], axis=2))
        second += (mean_second / COMPANIES)[:, None]
        before_relu(second, "output")
        first = through("review", second)
        first += through("context", COMPANIES * (_MEAN @ second))[:, None, :WIDTH] / COMPANIES
        before_relu(first, "review")
        record("company", first)
        record("table", COMPANIES * (_MEAN @ first))
        return gradients

    def _layer(self, name: str, inputs: Array) -> Array:
        self._inputs[name] = inputs
        return _times(inputs, self.weights[name])


def _rows(array: Array) -> Array:
    return array.reshape(-1, array.shape[-1])


def _times(array: Array, matrix: Array) -> Array:
    """`array @ matrix` as one large product, which is much faster than one for each position."""
    product: Array = _rows(array) @ matrix
    return product.reshape(*array.shape[:-1], -1)


def _relu(array: Array) -> Array:
    """Replace negative numbers with 0, in place."""
    np.maximum(array, 0, out=array)
    return array
