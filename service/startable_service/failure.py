"""How a command gives up."""


class Failure(Exception):
    """Shown to the user as one plain line."""
