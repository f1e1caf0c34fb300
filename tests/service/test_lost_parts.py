"""A session that has lost a part, as in an eviction, gives no answer rather than a wrong one."""

import pytest
from redis import Redis

from tests.support.client import DRAW, ok, refused


@pytest.mark.parametrize("part", ["log", "receipts"])
def test_a_session_without_its_log_or_its_receipts_is_unreadable(api, redis, part):
    table = api.create()
    ok(table.act(0, DRAW, key="k"))
    with Redis(port=redis.port) as client:
        assert client.delete(*client.keys(f"*{table.id}:{part}")) == 1
    for response in (table.get(seen=0), table.act(0, DRAW, key="k"), table.set_bot(1, "random")):
        refused(response, 500, "unreadable_session")
