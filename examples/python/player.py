r"""A template for an AI player. It plays Startups against two bots: put your ideas in `choose`.

Generate its client in this folder with openapi-python-client, and then run it:

    openapi-python-client generate --path ../../openapi/openapi.json \
        --meta none --output-path startable_client
    python player.py [URL]
"""

import sys
import time
from collections.abc import Callable
from functools import partial
from typing import TypeVar
from uuid import uuid4

import httpx
from startable_client import AuthenticatedClient, models
from startable_client.api.play import act, create_session, get_state
from startable_client.types import Response

Action = models.StartupsDraw | models.StartupsTake | models.StartupsInvest | models.StartupsDiscard
Answer = TypeVar("Answer")


def choose(view: models.StartupsView) -> Action:
    """Prefer market cards with many chips, and invest in the companies that we already hold."""
    assert view.state is not None
    assert view.you is not None
    market, portfolio = view.state.market, view.state.players[view.you].portfolio

    def appeal(action: Action) -> int:
        match action:
            case models.StartupsTake(index=index):
                return market[index].chips - 1
            case models.StartupsInvest(company=company):
                return 1 + portfolio.count(company)
        return 0

    return max(view.legal_actions, key=appeal)


def with_retries(request: Callable[[], Response[Answer]]) -> Answer | None:
    """Repeat a request until it is answered. Its idempotency key makes that safe."""
    for attempt in range(6):
        try:
            response = request()
            if response.status_code not in (429, 503):
                return response.parsed
            time.sleep(int(response.headers["Retry-After"]))
        except httpx.TransportError:
            time.sleep(0.25 * 2**attempt)
    sys.exit("The server does not answer.")


def play(client: AuthenticatedClient, id: str) -> None:
    """Play one seat to the end."""
    seen = 0
    request = partial(get_state.sync_detailed, id, client=client, seen=seen)
    while True:
        view = with_retries(request)
        if isinstance(view, models.StartupsView):
            seen = view.version
            for event in view.events:
                print(event.text)
            if view.outcome:
                return
            if view.legal_actions:
                move = partial(act.sync_detailed, id, client=client, body=choose(view))
                request = partial(move, seen=seen, idempotency_key=str(uuid4()))
                continue
        elif not (isinstance(view, models.Problem) and view.status == 409):
            sys.exit(f"Refused: {view}")
        # It is another seat's turn, or a clock moved first. Wait for news.
        request = partial(get_state.sync_detailed, id, client=client, seen=seen, wait=25)


def connect(url: str, token: str) -> AuthenticatedClient:
    return AuthenticatedClient(url, token, timeout=httpx.Timeout(35))


def main(url: str = "http://127.0.0.1:8000", api_key: str = "none") -> None:
    bot = models.SeatSetup.from_dict({"bot": "standard"})
    seats = [models.SeatSetup(name="Py"), bot, bot]
    setup = models.StartupsSetup(game=models.StartupsSetupGame.STARTUPS, seats=seats)
    create = partial(create_session.sync_detailed, client=connect(url, api_key), body=setup)
    created = with_retries(partial(create, idempotency_key=str(uuid4())))
    if not isinstance(created, models.Created):
        sys.exit(f"Refused: {created}")
    play(connect(url, created.tokens.seats[0] or ""), created.session.id)


if __name__ == "__main__":
    main(*sys.argv[1:])
