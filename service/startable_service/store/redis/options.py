"""What the operator chooses about Redis, besides its URL."""

from typing import Literal

from msgspec import Struct


class RedisOptions(Struct, frozen=True, kw_only=True):
    password: str = ""  # takes the place of any in the URL
    wait_replicas: int | Literal["auto"] = "auto"
    allow_loss: bool = False
