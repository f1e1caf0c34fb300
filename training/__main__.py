"""Train the `expert` bot from a seed, and write its weights."""

import os

# More threads gain nothing on matrices this small, and would change how sums are rounded.
# NumPy reads this when it is first imported.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

from argparse import ArgumentParser
from pathlib import Path
from time import process_time

import msgspec
import numpy as np

from startable_engine.startups._expert import network as engine
from training.experience import win_rate
from training.export import engine_weights
from training.ppo import GAMES_PER_ITERATION, train, untrained

SHIPPED = Path(engine.__file__).with_name(engine.WEIGHTS_FILE)
ITERATIONS = 3600
REPORT_EVERY = 200  # iterations
REPORT_GAMES = 4000


def main() -> None:
    parser = ArgumentParser("python -m training", description=__doc__)
    add = parser.add_argument
    add("--seed", type=int, default=1, help="default: 1")
    rounds = f"each plays {GAMES_PER_ITERATION} rounds (default: {ITERATIONS})"
    add("--iterations", type=int, default=ITERATIONS, help=rounds)
    add("--output", type=Path, default=SHIPPED, help="default: the engine's own weights file")
    arguments = parser.parse_args()
    if arguments.seed < 0 or arguments.iterations < 1:
        parser.error("--seed must be at least 0, and --iterations at least 1")
    if arguments.output.is_dir() or not arguments.output.parent.is_dir():
        parser.error("--output must name a file in a folder that exists")

    training_rng, report_rng = np.random.default_rng(arguments.seed).spawn(2)
    network = untrained(training_rng)
    for done in train(network, arguments.iterations, training_rng):
        if done % REPORT_EVERY == 0:
            wins = win_rate(network, REPORT_GAMES, report_rng)
            progress = f"{done} of {arguments.iterations}, {process_time() / 60:.1f} CPU minutes"
            print(f"{progress}: wins {wins:.1%} against three `standard`", flush=True)
    arguments.output.write_bytes(msgspec.msgpack.encode(engine_weights(network)))
    print(f"Wrote {arguments.output}")


if __name__ == "__main__":
    main()
