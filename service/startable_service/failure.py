"""The error with which a command, or the server's start-up, ends."""


class Failure(Exception):
    """Shown to the user as one plain line."""
