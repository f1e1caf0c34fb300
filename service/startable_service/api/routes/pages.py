"""The pages that a browser opens: the table, the embedded table and the API reference."""

import re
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

_FRAME = "frame/index.html"
_ORIGINS_PATH = "/static/frame/origins.js"
# Any origin may load these: the scripts that other sites use, their types, and the list that tells
# a site whether it may frame the table.
SCRIPT_PATHS = (
    "/static/client.js",
    "/static/client.d.ts",
    "/static/api.d.ts",
    "/static/embed.js",
    "/static/embed.d.ts",
    "/static/embed/",
    _ORIGINS_PATH,
)

_WEB = Path(__file__).parents[2] / "web"
_SWAGGER_UI_FILES = ("swagger-ui-bundle.js", "swagger-ui.css")
_MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".ts": "text/plain; charset=utf-8",
}
# Pictures may come from anywhere, since a custom card names its own.
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data: https: http:; base-uri 'self'; form-action 'none'; frame-ancestors "
)

_page = partial(route, http_method=["GET", "HEAD"])


@cache
def _files() -> dict[str, Path]:
    """Every file that is served, by name. A request only looks one up, and never builds a path."""
    own = (path for path in _WEB.rglob("*") if path.suffix in _MEDIA_TYPES)
    files = {path.relative_to(_WEB).as_posix(): path for path in own}
    # Only the package's static files are needed, so it is located without being imported.
    if (package := find_spec("swagger_ui")) and package.origin:
        static = Path(package.origin).with_name("static")
        files |= {f"reference/{name}": static / name for name in _SWAGGER_UI_FILES}
    return files


@cache
def _read(name: str) -> tuple[bytes, str]:
    """A file's bytes and its ETag."""
    body = _files()[name].read_bytes()
    return body, f'"{sha256(body).hexdigest()[:16]}"'


def _serve(request: Request, name: str) -> ASGIApp:
    if name not in _files():
        raise Refusal("not_found", "There is no such file.")
    body, etag = _read(name)
    framed_by = _embedding_origins(request) if name == _FRAME else []
    policy = _POLICY + (" ".join(framed_by) or "'none'")
    headers = [
        (b"etag", etag.encode()),
        (b"cache-control", b"no-cache"),
        (b"content-security-policy", policy.encode()),
        (b"referrer-policy", b"no-referrer"),
    ]
    if name == _FRAME:
        headers += _isolation_headers(request)
    if etag in request.headers.get("if-none-match", ""):
        return no_content(304, headers)
    return content(body, _MEDIA_TYPES[Path(name).suffix], headers)


def _isolation_headers(request: Request) -> list[tuple[bytes, bytes]]:
    """What a site that sends `Cross-Origin-Embedder-Policy` needs of its frames.

    The element asks for a policy only on such a site, since one can block a custom deck's pictures.
    """
    policy = request.query_params.get("coep")
    if policy not in ("credentialless", "require-corp"):
        return []
    return [
        (b"cross-origin-embedder-policy", policy.encode()),
        (b"cross-origin-resource-policy", b"cross-origin"),
    ]


def _embedding_origins(request: Request) -> list[str]:
    """The sites that may frame the table. A policy has no way to name the `null` origin."""
    return [origin for origin in request.app.state["settings"].cors_origins if origin != "null"]


def _origin_pattern(origins: Sequence[str]) -> str:
    """A regular expression for these origins, which may be like `https://*.example.com`."""
    choices = (
        "https?://.+" if origin == "*" else re.escape(origin).replace(r"\*", ".+")
        for origin in origins
    )
    return f"^({'|'.join(choices)})$"


def routes(api: Sequence[Route]) -> list[HTTPRouteHandler]:
    openapi = cache(lambda: encode(document(api)))

    @_page("/")
    async def table(request: Request) -> ASGIApp:
        return _serve(request, "index.html")

    @_page(_ORIGINS_PATH)
    async def origins(request: Request) -> ASGIApp:
        pattern = _origin_pattern(_embedding_origins(request))
        module = b"export default new RegExp(%b, 'i');\n" % encode(pattern)
        return content(module, _MEDIA_TYPES[".js"], [(b"cache-control", b"no-cache")])

    @_page("/docs")
    async def reference(request: Request) -> ASGIApp:
        # A page's links are relative, to work under any prefix. A trailing slash would break them.
        if request.scope["raw_path"].endswith(b"/"):
            return no_content(308, [(b"location", b"../docs")])
        return _serve(request, "reference/index.html")

    @_page("/static/{name:path}")
    async def static(request: Request, name: FromPath[str]) -> ASGIApp:
        return _serve(request, name.lstrip("/"))

    @_page("/openapi.json")
    async def contract() -> ASGIApp:
        return content(openapi(), "application/json")

    return [table, origins, reference, static, contract]
