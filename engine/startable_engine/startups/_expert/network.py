"""The expert's neural network, run in plain Python.

Every company goes through the same layers, so what the network learns about one holds for all:

1. `company` and `table` turn a company's features and the table's into a first opinion of it.
2. `review` makes a second opinion from the first. `context` adds to it what follows from the mean
   of all six first opinions and from the table's features.
3. `output` turns that into the preference for each move that involves the company.

All the arithmetic is in whole numbers, so the bot makes the same move on every machine.
"""

import struct
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

from startable_engine.startups._state import COMPANIES

Vector = Sequence[int]
Matrix = Sequence[Vector]  # a row for each input
WEIGHTS_FILE = "weights.msgpack"

# Numbers are in fixed point: these are what stands for 1.0 in a weight and in a layer's input.
WEIGHT_UNIT = 4096
INPUT_UNIT = 256


class Preferences(NamedTuple):
    """How much the network likes each move. A draw's preference is the sum over the companies."""

    draw: int
    take: int
    invest: int
    discard: int


class Network:
    def __init__(self, weights: Mapping[str, Matrix]) -> None:
        self._layers = {name: _Layer(matrix) for name, matrix in weights.items()}

    def preferences(self, companies: Sequence[Vector], table: Vector) -> dict[int, Preferences]:
        """The preferences for each company, given the features from `features.describe`."""
        layers, table = self._layers, _fixed_point(table)
        from_table = layers["table"].times(table)
        first = [layers["company"].activate(_fixed_point(each), from_table) for each in companies]
        mean = [sum(column) // len(first) for column in zip(*first, strict=True)]
        from_context = layers["context"].times([*mean, *table])
        second = [layers["review"].activate(each, from_context) for each in first]
        output = layers["output"]
        return {
            company: Preferences(*output.unpack(output.times(each)))
            for company, each in zip(COMPANIES, second, strict=True)
        }


@cache
def shipped_network() -> Network:
    data = files(__package__).joinpath(WEIGHTS_FILE).read_bytes()
    return Network(msgspec.msgpack.decode(data, type=dict[str, list[list[int]]]))


class _Layer:
    """A matrix in which each row is packed into one long integer, with 32 bits for each weight.

    Multiplying such an integer by an input multiplies the whole row at once, and adding two of
    them adds two vectors. This is several times faster than a Python loop over the weights.
    """

    def __init__(self, matrix: Matrix) -> None:
        self._format = struct.Struct(f"<{len(matrix[0])}i")
        self._sign_bits = int.from_bytes(b"\0\0\0\x80" * len(matrix[0]), "little")
        self._rows = [self._pack(row) for row in matrix]

    def times(self, inputs: Vector) -> int:
        """The product of the inputs and the matrix, still packed."""
        return sum([row * each for row, each in zip(self._rows, inputs, strict=True) if each])

    def activate(self, inputs: Vector, added: int) -> Vector:
        """The product plus another packed product, with negative numbers made 0 (a ReLU)."""
        totals = self.unpack(self.times(inputs) + added)
        return [total // WEIGHT_UNIT if total > 0 else 0 for total in totals]

    # In a packed vector, a negative number borrows from the next one. `struct` has no such
    # borrowing, and these two steps with the sign bits convert between the two forms.
    def _pack(self, vector: Vector) -> int:
        bits = int.from_bytes(self._format.pack(*vector), "little")
        return (bits ^ self._sign_bits) - self._sign_bits

    def unpack(self, packed: int) -> Vector:
        bits = (packed + self._sign_bits) ^ self._sign_bits
        return self._format.unpack(bits.to_bytes(self._format.size, "little"))


def _fixed_point(features: Vector) -> Vector:
    return [INPUT_UNIT * feature for feature in features]
