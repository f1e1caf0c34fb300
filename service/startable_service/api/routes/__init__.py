"""Every route, in the order in which the reference lists them."""

from startable_service.api.http.contract import handlers
from startable_service.api.routes import (
    games,
    monitoring,
    pages,
    play,
    seats,
    sessions,
    stella_deck,
    tickets,
)

API_ROUTES = [
    route
    for area in (sessions, play, seats, tickets, games, stella_deck, monitoring)
    for route in area.ROUTES
]
ROUTES = [*handlers(API_ROUTES), *pages.routes(API_ROUTES)]
