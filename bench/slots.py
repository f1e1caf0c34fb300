"""Print the slots that give each master of a Redis Cluster an even share of the shards."""

import argparse

from harness.slots import slot_ranges
from startable_service.store.ids import SHARDS

if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m bench.slots", description=__doc__)
    parser.add_argument("masters", type=int, choices=range(1, SHARDS + 1), metavar="MASTERS")
    for first, last in slot_ranges(parser.parse_args().masters):
        print(first, last)
