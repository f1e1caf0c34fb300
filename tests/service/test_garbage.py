"""Full collections are rare in the server, so a cycle for each request would swell its memory."""

import asyncio
import gc

import pytest

from startable_service.api.http import streams
from startable_service.decoding import decode
from startable_service.referee.referee import running
from startable_service.sessions.commands.requests import AnySetup
from startable_service.sessions.model.callers import Caller
from startable_service.settings import Settings


@pytest.fixture
def no_collector():
    gc.disable()
    yield
    gc.enable()


async def long_poll(referee, first):
    await streams.long_poll(referee, first, Caller(), 0.001, receive=asyncio.Event().wait)


async def stream(referee, first):
    async def hang_up():
        return {"type": "http.disconnect"}

    respond = streams.stream(referee, first.session.id, Caller(), None)
    await respond({}, hang_up, asyncio.Queue().put)


@pytest.mark.parametrize("follow", [long_poll, stream])
def test_a_follower_that_leaves_needs_no_collection(follow, tmp_path, no_collector):
    async def garbage():
        async with running(Settings(data_dir=str(tmp_path))) as referee:
            setup = decode(b'{"game": "stella", "seats": [{}, {}, {}]}', AnySetup)
            view, _, _ = await referee.creator.create(setup, Caller(), None, "client")
            first = await referee.repository.load(view.id)
            gc.collect()
            for _ in range(50):
                await follow(referee, first)
            return gc.collect()

    assert asyncio.run(garbage()) < 50
