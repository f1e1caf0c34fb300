"""A replica decides a keyed move on what it remembers. Whatever it missed, the answer is right."""

import pytest
from redis import Redis

from harness.processes import wait_until
from startable_engine import stella
from startable_service.referee.repository import cache
from startable_service.referee.repository.snapshot import Snapshot
from startable_service.referee.repository.tags import Tags
from startable_service.sessions.commands.draft import Draft
from startable_service.sessions.model import codec
from startable_service.store.protocol import Notification
from tests.support.client import DRAW, Api, ok, refused, types


@pytest.fixture
def tables(replicas):
    """One session: on the replica that remembers its version 1, and on another."""
    here, there = (Api(replica.url) for replica in replicas)
    table = here.create("stella")
    return table, table.through(there)


def select(table, seat, seen, position=0, key="k"):
    return table.act(seat, {"type": "select", "positions": [position]}, key=key, seen=seen)


def test_a_move_on_a_version_that_was_made_or_heard_here_reads_nothing(serve, own_redis):
    here, there = (Api(serve(redis_url=own_redis.url).url) for _ in range(2))
    table = here.create("stella")
    with Redis(port=own_redis.port) as redis:

        def loads():
            calls = redis.info("commandstats")  # a commit's script reads the session too
            return calls["cmdstat_hmget"]["calls"] - calls["cmdstat_rpush"]["calls"]

        before = loads()
        ok(select(table, 0, seen=1))
        assert loads() == before

        with table.stream() as stream:
            wait_until(lambda: loads() == before + 2)  # to open it, and once it has subscribed
            ok(select(table.through(there), 1, seen=2))
            stream.until(3)
            ok(select(table, 2, seen=3))
            stream.until(4)
        assert loads() == before + 3


@pytest.mark.parametrize("changes", [1, 30])
def test_a_move_follows_the_changes_that_were_missed(tables, changes):
    here, there = tables
    for _ in range(changes):
        ok(there.post("/invite", there.host))
    ok(select(there, 1, seen=1))
    view = ok(select(here, 0, seen=1))
    assert view == there.view(0, seen=1)
    assert (view["version"], types(view["events"])) == (changes + 3, ["selected"] * 2)


def test_a_token_that_was_replaced_elsewhere_is_refused_and_its_successor_is_not(tables):
    here, there = tables
    token = ok(there.post("/seats/0/token", there.host))["token"]
    refused(select(here, 0, seen=1), 401, "invalid_token")
    # The refused commit is what this replica now remembers as version 2.
    here.seats[0] = token
    assert ok(select(here, 0, seen=2, position=5))["state"]["marks"] == [5]


def test_a_session_that_was_deleted_elsewhere_stays_deleted(tables):
    here, there = tables
    ok(there.delete(), 204)
    refused(select(here, 0, seen=1), 404, "not_found")


def test_a_used_key_is_known_even_with_the_present_version(replicas, embedded):
    for server in (replicas[0], embedded):
        table = Api(server.url).create()
        invest = ok(table.act(0, DRAW, key="k", seen=1))["legal_actions"][0]
        refused(table.act(0, invest, key="k", seen=2), 422, "idempotency_mismatch")
        assert table.view()["version"] == 2


def test_the_cache_holds_the_latest_games_in_progress_and_no_more(replicas, redis, monkeypatch):
    monkeypatch.setattr(cache, "_MAX_SESSIONS", 2)
    api, kept = Api(replicas[0].url), cache.SessionCache()
    oldest, older, newest, over = made = [api.create() for _ in range(4)]
    version = over.play()["version"]
    with Redis(port=redis.port) as client:
        for table in made:
            head = client.hget(*client.keys(f"*{table.id}"), "head")
            kept.keep(Snapshot(codec.unpack_session(head), Tags()))
    assert [bool(kept.at(table.id, 1)) for table in (oldest, older, newest)] == [False, True, True]
    assert kept.at(over.id, version) is None


@pytest.fixture
def rivals(replicas, redis):
    """A session at version 1, and two different commits that each make its version 2."""
    table = Api(replicas[0].url).create("stella")
    with Redis(port=redis.port) as client:
        session = codec.unpack_session(client.hget(*client.keys(f"*{table.id}"), "head"))
    first, commits = Snapshot(session, Tags(b"tag-one-")), []
    for seat, tag in enumerate([b"tag-lost", b"tag-kept"]):
        draft = Draft(session, now=0)
        draft.move(seat, stella.Select((seat,)))
        head, log = codec.pack(draft.session), [*map(codec.pack, draft.entries)]
        commits.append(Notification(first.tag, tag, head, log))
    return first, *commits


def test_a_cached_commit_is_not_taken_for_another_that_has_its_version(rivals):
    first, lost, kept = rivals
    sessions = cache.SessionCache()
    sessions.after(first, lost)
    following = sessions.after(first, kept)
    assert (following.tag, following.entries[0].move[0]) == (kept.tag, 1)


def test_a_notification_does_not_follow_a_lost_commit_that_has_the_right_version(rivals):
    first, lost, kept = rivals
    draft = Draft(codec.unpack_session(kept.head), now=0)
    draft.move(2, stella.Select((2,)))
    head, log = codec.pack(draft.session), [*map(codec.pack, draft.entries)]
    third, sessions = Notification(kept.tag, b"tag-next", head, log), cache.SessionCache()
    assert sessions.after(sessions.after(first, lost), third) is None
    assert sessions.after(sessions.after(first, kept), third).session.version == 3
