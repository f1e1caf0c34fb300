"""What any site needs: templates, security headers and an error page."""

from pathlib import Path
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.di import Provide
from litestar.exceptions import HTTPException
from litestar.logging import LoggingConfig
from litestar.plugins.jinja import JinjaTemplateEngine
from litestar.response import Redirect, Template
from litestar.static_files import create_static_files_router
from litestar.template import TemplateConfig

from . import games, guards, pretend_login
from .startable import Startable

_HERE = Path(__file__).parent


def create_app(startable_url: str, app_key: str, ticket_seconds: int) -> Litestar:
    startable = Startable(startable_url, app_key, ticket_seconds)
    for_users = Router(
        "/",
        route_handlers=games.ROUTES,
        dependencies={
            "user": Provide(guards.current_user),
            "startable": Provide(lambda: startable, sync_to_thread=False),
        },
    )
    static_files = create_static_files_router("/static", [_HERE / "static"])
    templates = JinjaTemplateEngine(_HERE / "templates")
    templates.engine.globals.update(logged_in=pretend_login.logged_in, can_cancel=games.can_cancel)
    return Litestar(
        [for_users, *pretend_login.ROUTES, static_files],
        state=pretend_login.first_state(),
        before_request=guards.refuse_forgeries,
        template_config=TemplateConfig(instance=templates),
        response_headers={
            # A page holds a ticket, so the Back button must not bring it back after a logout.
            "Cache-Control": "no-store",
            "Content-Security-Policy": (
                f"default-src 'self'; script-src 'self' {startable_url}; "
                f"frame-src {startable_url}; frame-ancestors 'none'"
            ),
        },
        exception_handlers={HTTPException: _show_error},
        logging_config=LoggingConfig(
            configure_root_logger=False,
            log_exceptions="always",
            disable_stack_trace=set(range(400, 500)),
        ),
        on_shutdown=[startable.close],
        openapi_config=None,
    )


def _show_error(request: Request[Any, Any, Any], error: HTTPException) -> Response[Any]:
    if error.status_code == 401 and request.method == "GET":
        return Redirect("/login", query_params={"next": request.url.path})
    return Template("error.html", context={"reason": error.detail}, status_code=error.status_code)
