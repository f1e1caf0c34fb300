"""A Redis client that knows nothing of Startable's keys or scripts.

`urls` reads a URL. A `Topology` (one server, `sentinel` or `cluster`) knows which master holds a
key. The `router` sends each command there through a `batcher`, and the `subscriber` listens there.
"""
