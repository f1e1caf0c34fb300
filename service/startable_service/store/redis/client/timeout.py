"""A time-out that does not blame Redis for time in which this process was not listening."""

import asyncio

from redis import exceptions

_TICK_SECONDS = 0.05
# A late tick still shows one turn of the event loop in which no answer came.
_LATE_TICK_SECONDS = 0.02


class LoopAwareTimeout:
    """Like `asyncio.timeout`, but its clock all but stops while the loop is blocked or frozen."""

    def __init__(self, seconds: float) -> None:
        self._seconds = self._left = seconds

    def __enter__(self) -> None:
        task = asyncio.current_task()
        assert task
        self._task, self._cancellations = task, task.cancelling()
        self._wind()

    def __exit__(self, kind: type[BaseException] | None, *error: object) -> None:
        self._timer.cancel()
        ran_out = self._left <= 0 and self._task.uncancel() <= self._cancellations
        if ran_out and kind is asyncio.CancelledError:
            raise exceptions.TimeoutError(f"no answer in {self._seconds} s")

    def _wind(self) -> None:
        loop = self._task.get_loop()
        self._timer = loop.call_later(_TICK_SECONDS, self._tick, loop.time())

    def _tick(self, wound_at: float) -> None:
        passed = self._task.get_loop().time() - wound_at
        self._left -= passed if passed < 2 * _TICK_SECONDS else _LATE_TICK_SECONDS
        if self._left > 0:
            self._wind()
        else:
            self._task.cancel()
