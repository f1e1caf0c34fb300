"""What a process does between requests."""

from collections.abc import Mapping

from startable_service.apps import AppSettings
from startable_service.referee.clocks import Clocks
from startable_service.referee.ledger import Ledger


async def run_chores(ledger: Ledger, apps: Mapping[str, AppSettings]) -> None:
    await Clocks(ledger).run()
