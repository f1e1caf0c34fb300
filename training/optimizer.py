"""The Muon optimizer: gradient descent with momentum, where each step is made orthogonal."""

import numpy as np

from training.games import Array

MOMENTUM = 0.95
WEIGHT_DECAY = 0.02


class Muon:
    def __init__(self, weights: dict[str, Array]) -> None:
        self._weights = weights
        self._momentum = {name: np.zeros_like(matrix) for name, matrix in weights.items()}

    def step(self, gradients: dict[str, Array], rate: float) -> None:
        for name, matrix in self._weights.items():
            momentum = self._momentum[name]
            momentum *= MOMENTUM
            momentum += gradients[name]
            matrix *= 1 - rate * WEIGHT_DECAY
            matrix -= rate * _orthogonal(momentum)


def _orthogonal(matrix: Array) -> Array:
    """The matrix with its singular values brought near 1, by Newton-Schulz iteration."""
    if matrix.shape[0] > matrix.shape[1]:
        wide = _orthogonal(matrix.T)
        return wide.T
    matrix = matrix / float(np.linalg.norm(matrix) + 1e-12)
    for _ in range(5):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix
