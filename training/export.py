"""Turning the trained network into the whole-number weights that the engine runs."""

import numpy as np

from startable_engine.startups._expert.network import WEIGHT_UNIT, Matrix
from training.network import PREFERENCES, WIDTH, Network


def engine_weights(network: Network) -> dict[str, Matrix]:
    """The bot's layers without the critic's, with the scaling of the inputs folded in."""
    weights = network.weights
    company_scales, table_scales, *_ = network.scales
    summary_scales = np.concatenate([np.ones(WIDTH), table_scales])
    layers = {
        "company": weights["company"] * company_scales[:, None],
        "table": weights["table"] * table_scales[:, None],
        "summary": weights["summary"] * summary_scales[:, None],
        "context": weights["context"],
        "review": weights["review"],
        "output": weights["output"][:, :PREFERENCES],
    }
    return {name: np.rint(each * WEIGHT_UNIT).astype(int).tolist() for name, each in layers.items()}
