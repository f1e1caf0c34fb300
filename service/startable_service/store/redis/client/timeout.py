"""A time-out that does not blame Redis for time in which this process could not read a reply."""

import asyncio

from redis import exceptions

_TICK_SECONDS = 0.05
# A tick that comes late counts for only this much. It must count for something, or a process that
# is always busy would never time out.
_LATE_TICK_SECONDS = 0.02


class LoopAwareTimeout:
    """Like `asyncio.timeout`, but its clock nearly stops while the loop is blocked or frozen."""

    def __init__(self, seconds: float) -> None:
        self._seconds = self._left = seconds

    def __enter__(self) -> None:
        task = asyncio.current_task()
        assert task
        self._task, self._cancellations = task, task.cancelling()
        self._schedule_tick()

    def __exit__(self, kind: type[BaseException] | None, *error: object) -> None:
        self._timer.cancel()
        ran_out = self._left <= 0 and self._task.uncancel() <= self._cancellations
        if ran_out and kind is asyncio.CancelledError:
            raise exceptions.TimeoutError(f"no answer in {self._seconds} s")

    def _schedule_tick(self) -> None:
        loop = self._task.get_loop()
        self._timer = loop.call_later(_TICK_SECONDS, self._tick, loop.time())

    def _tick(self, scheduled_at: float) -> None:
        passed = self._task.get_loop().time() - scheduled_at
        self._left -= passed if passed < 2 * _TICK_SECONDS else _LATE_TICK_SECONDS
        if self._left > 0:
            self._schedule_tick()
        else:
            self._task.cancel()
