"""Turning the trained network into the whole-number weights that the engine runs."""

import numpy as np

from startable_engine.startups._expert.network import WEIGHT_UNIT, Matrix
from training.network import PREFERENCES, WIDTH, Network

BIAS = 12  # the index of the table feature that is always 1


def engine_weights(network: Network) -> dict[str, Matrix]:
    """The bot's layers without the critic's, changed to take features that are not standardized."""
    weights = network.weights
    company_means, table_means, *_ = network.means
    company_scales, table_scales, *_ = network.scales

    company = weights["company"] * company_scales[:, None]
    table = weights["table"] * table_scales[:, None]
    table[BIAS] -= company_means @ company + table_means @ table
    context = weights["context"][WIDTH:] * table_scales[:, None]
    context[BIAS] -= table_means @ context

    layers = {
        "company": company,
        "table": table,
        "context": np.vstack([weights["context"][:WIDTH], context]),
        "review": weights["review"],
        "output": weights["output"][:, :PREFERENCES],
    }
    return {name: np.rint(each * WEIGHT_UNIT).astype(int).tolist() for name, each in layers.items()}
