"""What a browser opens: the table, the API reference, and the contract that it renders."""

from collections.abc import Sequence
from functools import cache, partial
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import litestar
from litestar import route
from litestar.handlers import HTTPRouteHandler
from litestar.params import FromPath
from litestar.types import ASGIApp

from startable_service.api.http.contract import Route
from startable_service.api.http.responses import content, encode, no_content
from startable_service.api.openapi.document import document
from startable_service.sessions.model.refusal import Refusal

Request = litestar.Request[Any, Any, Any]

_WEB = Path(__file__).parents[2] / "web"
_SWAGGER_UI_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
}
# Pictures may come from anywhere, since a custom card names its own.
_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    b"img-src 'self' data: https: http:; base-uri 'none'; form-action 'none'; "
    b"frame-ancestors 'none'"
)

_page = partial(route, http_method=["GET", "HEAD"])


@cache
def _files() -> dict[str, Path]:
    """Everything that is served, by name. No request ever makes a path."""
    own = (path for path in _WEB.rglob("*") if path.suffix in _MEDIA_TYPES)
    files = {path.relative_to(_WEB).as_posix(): path for path in own}
    # Found, not imported: its files are all that is wanted of the package.
    if (package := find_spec("swagger_ui")) and package.origin:
        static = Path(package.origin).with_name("static")
        files |= {f"reference/{name}": static / name for name in _SWAGGER_UI_FILES}
    return files


@cache
def _read(name: str) -> tuple[bytes, str]:
    body = _files()[name].read_bytes()
    return body, f'"{sha256(body).hexdigest()[:16]}"'


def _serve(request: Request, name: str) -> ASGIApp:
    if name not in _files():
        raise Refusal("not_found", "There is no such file.")
    body, etag = _read(name)
    headers = [
        (b"etag", etag.encode()),
        (b"cache-control", b"no-cache"),
        (b"content-security-policy", _POLICY),
        (b"referrer-policy", b"no-referrer"),
    ]
    if etag in request.headers.get("if-none-match", ""):
        return no_content(304, headers)
    return content(body, _MEDIA_TYPES[Path(name).suffix], headers)


def routes(api: Sequence[Route]) -> list[HTTPRouteHandler]:
    openapi = cache(lambda: encode(document(api)))

    @_page("/")
    async def table(request: Request) -> ASGIApp:
        return _serve(request, "index.html")

    @_page("/docs")
    async def reference(request: Request) -> ASGIApp:
        # The pages' addresses are relative, to work under any prefix. A last slash would bend them.
        if request.scope["raw_path"].endswith(b"/"):
            return no_content(308, [(b"location", b"../docs")])
        return _serve(request, "reference/index.html")

    @_page("/static/{name:path}")
    async def static(request: Request, name: FromPath[str]) -> ASGIApp:
        return _serve(request, name.lstrip("/"))

    @_page("/openapi.json")
    async def contract() -> ASGIApp:
        return content(openapi(), "application/json")

    return [table, reference, static, contract]
