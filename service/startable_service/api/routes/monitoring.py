"""For probes and Prometheus."""

from typing import Literal

from litestar.types import ASGIApp
from msgspec import Struct

from startable_service import metrics
from startable_service.api.http.call import Call
from startable_service.api.http.contract import Contract
from startable_service.api.http.responses import content


class Health(Struct, frozen=True):
    """All is well."""

    status: Literal["ok"]


@Contract("GET", "/healthz", "Operations")
async def check_health(call: Call[None]) -> Health:
    """Check that the process is alive.

    The store is not asked, so its outage restarts no replica.
    """
    return Health("ok")


@Contract("GET", "/readyz", "Operations", refusals=("store_unavailable",))
async def check_readiness(call: Call[None]) -> Health:
    """Check that the store answers.

    A full store still answers reads, and so still counts as ready.
    """
    await call.repository.store.ping()
    return Health("ok")


@Contract("GET", "/metrics", "Operations", media={"text/plain": str})
async def get_metrics(call: Call[None]) -> ASGIApp:
    """Get Prometheus metrics.

    They are summed over this replica's workers. Keep the route off the public network.
    """
    return content(metrics.exposition(), "text/plain; version=0.0.4; charset=utf-8")


ROUTES = [check_health, check_readiness, get_metrics]
