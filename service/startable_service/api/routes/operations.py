"""For probes and Prometheus."""

from typing import Literal

from litestar import get
from litestar.types import ASGIApp
from msgspec import Struct

from startable_service import metrics
from startable_service.api.answers import answer, content
from startable_service.api.contract import contract
from startable_service.api.inputs import Request, referee_of


class Health(Struct, frozen=True):
    """All is well."""

    status: Literal["ok"]


@get("/healthz", opt=contract(tag="Operations", answer=Health))
async def check_health() -> ASGIApp:
    """Check that the process is alive.

    The store is not asked, so its outage restarts no replica.
    """
    return answer(Health("ok"))


@get("/readyz", opt=contract(tag="Operations", answer=Health, refusals=("store_unavailable",)))
async def check_readiness(request: Request) -> ASGIApp:
    """Check that the store answers.

    A full store still answers reads, and so still counts as ready.
    """
    await referee_of(request).ledger.store.ping()
    return answer(Health("ok"))


@get("/metrics", opt=contract(tag="Operations", media_types=("text/plain",), answer=str))
async def get_metrics() -> ASGIApp:
    """Get Prometheus metrics.

    They are summed over this replica's workers. Keep the route off the public network.
    """
    return content(metrics.exposition(), "text/plain; version=0.0.4; charset=utf-8")


ROUTES = [check_health, check_readiness, get_metrics]
