"""Every route, in the order in which the reference lists them."""

from startable_service.api.routes import games, operations, pages, seats, sessions, stella

API_ROUTES = [*sessions.ROUTES, *seats.ROUTES, *games.ROUTES, *stella.ROUTES, *operations.ROUTES]
ROUTES = [*API_ROUTES, *pages.routes(API_ROUTES)]
