"""A failover's loss, made here by putting back a session's earlier keys."""

import pytest
from redis import Redis

from tests.support.client import DRAW, ok


@pytest.mark.parametrize("true_versions", [0, 1, 2, 5])
def test_a_stream_is_told_once_that_a_version_it_sent_is_lost(api, redis, true_versions):
    table = api.create()
    ok(table.act(0, DRAW))
    with Redis(port=redis.port) as client:
        names = client.keys(f"*{table.id}*")

        def saved():
            return {name: client.dump(name) for name in names}

        def put_back(keys):
            with client.pipeline() as together:
                for name, dump in keys.items():
                    together.restore(name, 600_000, dump, replace=True)
                together.publish(min(names, key=len), "").execute()

        fork = saved()
        for _ in range(true_versions):
            ok(table.post("/invite", table.host))
        truth = saved()
        put_back(fork)
        with table.stream(seen=0) as stream:
            stream.until(table.play(1)["version"])
            put_back(truth)
            told = stream.next()
            assert (told["rewound"], told["events"]) == (True, [])
            assert told["version"] == 2 + true_versions
            after = stream.until(table.play(1)["version"])
    assert after["events"]
    assert [view["rewound"] for view in stream.views].count(True) == 1


@pytest.mark.parametrize(("seen", "rewound"), [(1, False), (2, True)])
def test_whoever_has_seen_past_the_present_is_told_too(api, seen, rewound):
    table = api.create()
    for resuming in ({"headers": {"Last-Event-ID": str(seen)}}, {"seen": seen}):
        with table.stream(**resuming) as stream:
            assert stream.next()["rewound"] is rewound
    for wait in (None, 0.05):
        assert table.view(seen=seen, wait=wait)["rewound"] is rewound
