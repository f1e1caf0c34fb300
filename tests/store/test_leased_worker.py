"""Background work, on both stores."""

import asyncio

import pytest

from startable_service.referee.jobs.expiry import ExpiredSessions
from startable_service.referee.jobs.leased_worker import LeasedWorker
from startable_service.referee.jobs.repeat import repeat
from tests.support.commits import after, first

pytestmark = pytest.mark.anyio


async def test_a_session_that_hangs_or_fails_holds_up_no_other(store):
    hanging, failing, *sound = made = [first(deadline=1 + n) for n in range(40)]
    waiting, begun, finished = {commit.id: commit for commit in sound}, [], asyncio.Event()

    class Worker(LeasedWorker):
        capacity, poll_seconds, failure_event = 8, 0.02, "failed"

        async def claim(self, now, limit):
            return await store.claim(now, limit)

        async def process(self, id):
            begun.append(id)
            if id == hanging.id:
                await asyncio.Event().wait()
            if id == failing.id:
                raise ValueError("unreadable")
            await store.commit(after(waiting.pop(id)))
            if not waiting:
                finished.set()
            return True

    await asyncio.gather(*map(store.commit, made[:2]))
    worker = Worker(ExpiredSessions(store))
    running = asyncio.create_task(repeat("test", worker.step))
    async with asyncio.timeout(20):
        while begun.count(failing.id) < 2:  # by when both claims have lapsed
            await asyncio.sleep(0.02)
        await asyncio.gather(*map(store.commit, sound))
        await finished.wait()
        running.cancel()
        await asyncio.wait([running])
        await worker.close()
    assert begun.count(hanging.id) == 1
