"""Calls to Startable. They use the app's key, which never reaches a browser."""

from typing import Any

import httpx
from litestar.exceptions import HTTPException, NotFoundException, ServiceUnavailableException


class Startable:
    def __init__(self, url: str, app_key: str, ticket_seconds: int) -> None:
        self.url, self._ticket_seconds = url, ticket_seconds
        login = {"Authorization": f"Bearer {app_key}"}
        self._http = httpx.AsyncClient(base_url=f"{url}/v1", headers=login, trust_env=False)

    async def call(
        self, method: str, path: str, body: Any = None, key: str | None = None, **query: Any
    ) -> Any:
        params = {name: value for name, value in query.items() if value is not None}
        params["language"] = "en"  # so that a refusal is worded for players
        headers = {"Idempotency-Key": key} if key else {}
        try:
            answer = await self._http.request(
                method, path, json=body, params=params, headers=headers
            )
        except httpx.TransportError as error:
            raise ServiceUnavailableException("The game server does not answer.") from error
        if answer.status_code == 401 or answer.is_server_error:  # not the user's mistake
            raise ServiceUnavailableException(f"The game server answers {answer.status_code}.")
        if answer.status_code == 404:
            raise NotFoundException("There is no such game. It was cancelled, or has expired.")
        if answer.is_error:
            raise HTTPException(answer.json()["detail"], status_code=answer.status_code)
        return answer.json() if answer.content else None

    async def ticket(self, session: str, player: str) -> str:
        """A ticket for this player's own seat. Startable refuses if they have none."""
        body = {"seconds": self._ticket_seconds}
        made = await self.call("POST", f"sessions/{session}/tickets", body, player=player)
        return str(made["ticket"])

    async def close(self) -> None:
        await self._http.aclose()
