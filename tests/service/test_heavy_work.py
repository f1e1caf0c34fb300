import asyncio
import gc
import itertools
import json
import math
from collections import Counter
from functools import partial
from unittest.mock import call, patch

import pytest

from bench.moves.longest import longest_setup
from startable_engine import startups
from startable_service.api.http import streams
from startable_service.decoding import decode
from startable_service.referee import heavy_work
from startable_service.referee.live import feed
from startable_service.referee.operations import changes
from startable_service.referee.operations.history import history
from startable_service.referee.referee import running
from startable_service.referee.renderer import Renderer
from startable_service.sessions.commands import seats
from startable_service.sessions.commands.requests import AnySetup
from startable_service.sessions.model.callers import Caller, Viewer
from startable_service.sessions.model.log import Entry
from startable_service.sessions.model.permissions import CHANGE_SEAT
from startable_service.sessions.model.refusal import Overloaded
from startable_service.sessions.model.session import Session
from startable_service.settings import Settings
from tests.support.client import BOT, Api, at_once, ok, people, refused

pytestmark = pytest.mark.anyio
BOTS_MATCH = {"game": "startups", "seats": [BOT] * 7, "options": {"rounds": 4}}


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def referee(tmp_path):
    async with running(Settings(data_dir=str(tmp_path))) as referee:
        yield referee


async def create(referee, setup):
    view, _, _ = await referee.creator.create(decode(setup, AnySetup), Caller(), None, "client")
    return view


async def turns_given_away(work):
    """How often the work lets others run, apart from its waits for the disk."""
    with patch.object(asyncio, "sleep", wraps=asyncio.sleep) as sleep:
        await work
    return sleep.await_args_list.count(call(0))


async def test_each_kind_of_heavy_work_lets_others_in_between_its_steps(referee, monkeypatch):
    longest = await create(referee, longest_setup())
    whole = await referee.repository.load(longest.id, after=0)
    monkeypatch.setattr(heavy_work, "_SLICE_SECONDS", 0)
    for work, steps in [
        (create(referee, json.dumps(BOTS_MATCH).encode()), 100),
        (create(referee, longest_setup()), 2 * 2400),
        (referee.repository.load(longest.id, after=0), 2400),
        (Renderer(whole).view(Viewer()), 2400),
        (history(referee.repository, longest.id, Caller(), 0, 2300, 100), 2 * 2400),
    ]:
        assert await turns_given_away(work) > steps
    ordinary = json.dumps({"game": "startups", "seats": [BOT, BOT, *people(1)]}).encode()
    monkeypatch.undo()
    assert await turns_given_away(create(referee, ordinary)) < 5


async def test_bots_between_two_of_a_persons_turns_let_others_in_too(referee, monkeypatch):
    monkeypatch.setattr(heavy_work, "_SLICE_SECONDS", 0)
    setup = {"game": "startups", "seats": [*[{"bot": "expert"}] * 6, *people(1)]}
    assert await turns_given_away(create(referee, json.dumps(setup).encode())) >= 12


async def test_a_table_of_slow_bots_takes_several_places_in_the_queue(referee):
    async def admitted(bot):
        setup = json.dumps({"game": "startups", "seats": [{"bot": bot}] * 3}).encode()
        creates = [create(referee, setup) for _ in range(17)]
        results = await asyncio.gather(*creates, return_exceptions=True)
        return sum(not isinstance(result, Overloaded) for result in results)

    assert await admitted("random") == 16
    assert await admitted("expert") == math.ceil(16 / startups.BOT_COSTS["expert"]) < 16


@pytest.mark.parametrize("bot_plays_on", [False, True], ids=["one move", "a whole game"])
async def test_a_crowd_is_woken_in_batches_and_shares_each_message(
    referee, monkeypatch, bot_plays_on
):
    monkeypatch.setattr(feed, "_BATCH", 10)
    monkeypatch.setattr(heavy_work, "_SLICE_SECONDS", 0)
    setup = json.dumps({"game": "startups", "seats": [*people(1), BOT, BOT]}).encode()
    view, tokens, _ = await referee.creator.create(decode(setup, AnySetup), Caller(), None, "")
    sent, turn = [], 0

    async def send(message):
        sent.append((turn, message.get("body")))

    def decide(draft, by):
        if bot_plays_on:
            return seats.set_bot(draft, by, 0, "random")
        return draft.move(0, startups.Draw())

    callers = [*[Caller()] * 40, Caller(tokens.seats[0])]
    apps = [streams.stream(referee, view.id, caller, None) for caller in callers]
    running = [asyncio.create_task(app({}, asyncio.Event().wait, send)) for app in apps]
    await asyncio.sleep(0.05)
    sent.clear()
    await changes.change(referee.repository, view.id, callers[-1], CHANGE_SEAT, decide)
    while len(sent) < len(callers):
        turn += 1
        await asyncio.sleep(0)
    for task in running:
        task.cancel()
    assert max(Counter(turn for turn, _ in sent).values()) <= 10
    assert sorted(Counter(id(body) for _, body in sent).values()) == [1, 40]


async def test_the_queue_is_bounded_and_keeps_places_from_creates():
    heavy = heavy_work.HeavyWorkQueue()
    creates = [heavy.do(range(3), creating=True) for _ in range(20)]
    others = [heavy.do(range(3)) for _ in range(50)]
    results = await asyncio.gather(*creates, *others, return_exceptions=True)
    runs = itertools.groupby(isinstance(result, Overloaded) for result in results)
    assert [(refused, len([*run])) for refused, run in runs] == [
        *((False, 16), (True, 4), (False, 48), (True, 2))
    ]
    assert await heavy.do(range(3), creating=True) == [0, 1, 2]


def test_a_burst_of_heavy_creates_is_served_or_shed_and_never_blamed_on_the_store(replicas):
    api = Api(replicas[0].url)
    table = api.create()
    *burst, moved = at_once([*[partial(api.post_setup, BOTS_MATCH)] * 60, partial(table.play, 6)])
    assert moved["version"] == 7
    made = [answer for answer in burst if answer.status_code == 201]
    assert {answer.json()["session"]["status"] for answer in made} == {"finished"}
    assert 16 <= len(made) < 60
    for answer in burst:
        if answer not in made:
            refused(answer, 503, "overloaded")


async def test_a_stream_from_the_start_keeps_nothing_of_what_it_sent(referee):
    def alive(kind):
        return sum(isinstance(thing, kind) for thing in gc.get_objects())

    id = (await create(referee, longest_setup())).id
    entries, sessions, sent = alive(Entry), alive(Session), asyncio.Queue()
    app = streams.stream(referee, id, Caller(), 0)
    stream = asyncio.create_task(app({}, asyncio.Event().wait, sent.put))
    await sent.get()
    message = (await sent.get())["body"]
    assert message.count(b'"version"') > 2400
    await asyncio.sleep(0.05)  # the feed reads the session for itself
    assert alive(Entry) <= entries
    assert alive(Session) <= sessions + 1  # the one that all its streams share
    assert not any(isinstance(holder, list | dict) for holder in gc.get_referrers(message))
    stream.cancel()


def test_a_large_create_counts_as_several(serve):
    api = Api(serve(creates_per_minute=10).url)
    cards = [{"id": str(i), "description": "絵" * 200} for i in range(200)]  # 120 KB
    large = {"game": "stella", "seats": people(3), "options": {"cards": cards}}
    assert [api.post_setup(large).status_code for _ in range(3)] == [201, 201, 429]
    ok(api.get("/v1/games"))
