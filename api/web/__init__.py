"""The web table: static files, served under a content security policy. It talks only to the public API."""

from functools import cache
from pathlib import Path
from typing import Any

from litestar import Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

from turnout.api.caching import cacheable

__all__ = ["POLICY", "routes"]

STATIC = Path(__file__).parent / "static"
CLIENT = Path(__file__).parents[1] / "js"

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)

# Not `mimetypes`: on Windows it reads the registry, which may call a module text/plain.
MEDIA_TYPES = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
    ".txt": "text/plain",
}


@cache
def _paths() -> dict[str, Path]:
    """Every file that may be served, so that no request is ever turned into a path."""
    found = (path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    client = {f"client/{path.name}": path for path in CLIENT.glob("*.js")}
    return {path.relative_to(STATIC).as_posix(): path for path in found} | client


def _respond(name: str, request: Request[Any, Any, Any]) -> Response[bytes]:
    path = _paths().get(name)
    if path is None:
        raise NotFoundException(f"The web table has no file '{name}'.")
    headers = {
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
    }
    return cacheable(request, path.read_bytes(), MEDIA_TYPES[path.suffix], headers)


def routes() -> list[HTTPRouteHandler]:
    """Handlers for `/` and `/static/...`, left out of the OpenAPI spec."""

    @get("/", include_in_schema=False, sync_to_thread=False)
    def page(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _respond("index.html", request)

    @get("/static/{name:path}", include_in_schema=False, sync_to_thread=False)
    def static_file(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _respond(request.path_params["name"].lstrip("/"), request)

    return [page, static_file]
