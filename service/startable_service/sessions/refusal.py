"""The one way to say no."""


class Refusal(Exception):
    """A request is refused and changes nothing. `detail` never holds a token or a secret."""

    def __init__(self, code: str, detail: str, retry_after: int = 1) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.retry_after = retry_after  # seconds; told only where waiting can help
