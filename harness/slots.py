"""The hash slots that give each master of a Redis Cluster an even share of the shards."""

from redis.crc import REDIS_CLUSTER_HASH_SLOTS, key_slot

from startable_service.store.ids import SHARDS
from startable_service.store.redis import keys


def slot_of(shard: int) -> int:
    return key_slot(keys.timers(shard).encode())


def slot_ranges(masters: int) -> list[tuple[int, int]]:
    """Each master's first and last slot. A range ends just before the next one's first shard."""
    slots = sorted(map(slot_of, range(SHARDS)))
    starts = [0, *(slots[number * SHARDS // masters] for number in range(1, masters))]
    ends = [start - 1 for start in (*starts[1:], REDIS_CLUSTER_HASH_SLOTS)]
    return list(zip(starts, ends, strict=True))
