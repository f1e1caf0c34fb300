"""A rematch is two commits, and is right whatever comes between or after them."""

from functools import partial

from redis import Redis

from harness.replication import Node
from tests.support.client import BOT, Api, at_once, ok, refused


def test_a_rematch_that_races_a_delete_is_answered_or_leaves_nothing(serve, own_redis):
    api, answered = Api(serve(redis_url=own_redis.url).url), set()
    for _ in range(20):
        table = api.create("stella", [BOT] * 3)
        rematch, deletion = at_once([partial(table.post, "/rematch", table.host), table.delete])
        ok(deletion, 204)
        if rematch.status_code != 404:
            answered.add(ok(rematch)["id"])
    with Redis(port=own_redis.port, decode_responses=True) as client:
        assert {name.split(":")[2] for name in client.keys("startable:*:log")} == answered


def test_a_rematch_that_was_deleted_is_not_made_again(api):
    table = api.create("stella", [BOT] * 3)
    ok(table.through(api, ok(table.post("/rematch", table.host))["id"]).delete(), 204)
    refused(table.post("/rematch", table.host), 404, "not_found")


def test_a_repeated_rematch_waits_for_the_replica(serve, owned, tmp_path):
    master, replica = (owned(Node(tmp_path / name)) for name in "ab")
    replica.follow(master)
    table = Api(serve(redis_url=master.url, redis_wait_replicas=1).url).create("stella", [BOT] * 3)
    ok(table.post("/rematch", table.host))
    with replica.frozen():
        refused(table.post("/rematch", table.host), 503, "store_unavailable")
