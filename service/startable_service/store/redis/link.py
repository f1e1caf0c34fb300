"""The gateway under its former names, until the store has switched to the new ones."""

from startable_service.store.redis.gateway import RedisGateway


class Link(RedisGateway):
    @property
    def clustered(self) -> bool:
        return self.is_cluster

    @property
    def subscriber(self) -> RedisGateway:
        return self
