"""The exception for a request that is refused."""

from collections.abc import Callable

from startable_engine.hosting import Language


class Refusal(Exception):
    """A request is refused and changes nothing. `detail` never holds a token or a secret.

    `detail` is for the programmer. A player is told `for_player`, or else the code's phrase.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        retry_after: int = 1,
        *,
        for_player: Callable[[Language], str] | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.retry_after = retry_after  # seconds; sent only with a 429 or a 503
        self.for_player = for_player


class NotFound(Refusal):
    """There is no such session."""

    def __init__(self) -> None:
        detail = "No session has this id. It may have expired or been deleted."
        super().__init__("not_found", detail)


class Overloaded(Refusal):
    """Nothing is wrong with the request, but it must come back later."""

    def __init__(self, detail: str) -> None:
        super().__init__("overloaded", detail)
