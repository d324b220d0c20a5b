"""The web table: static files, served under a content security policy. It talks only to the public API."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from litestar import Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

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


@dataclass(frozen=True)
class _File:
    content: bytes
    media_type: str
    etag: str


@cache
def _paths() -> dict[str, Path]:
    """Every file that may be served, so that no request is ever turned into a path."""
    found = (path for path in STATIC.rglob("*") if path.suffix in MEDIA_TYPES)
    client = {f"client/{path.name}": path for path in CLIENT.glob("*.js")}
    return {path.relative_to(STATIC).as_posix(): path for path in found} | client


@cache
def _read(path: Path, modified: int) -> _File:
    content = path.read_bytes()
    return _File(content, MEDIA_TYPES[path.suffix], f'"{hashlib.sha256(content).hexdigest()[:20]}"')


def _respond(name: str, request: Request[Any, Any, Any]) -> Response[bytes]:
    path = _paths().get(name)
    if path is None:
        raise NotFoundException(f"The web table has no file '{name}'.")
    file = _read(path, path.stat().st_mtime_ns)
    headers = {
        "Content-Security-Policy": POLICY,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "ETag": file.etag,
    }
    if request.headers.get("if-none-match") == file.etag:
        return Response(b"", status_code=304, headers=headers, media_type=file.media_type)
    return Response(file.content, headers=headers, media_type=file.media_type)


def routes() -> list[HTTPRouteHandler]:
    """Handlers for `/` and `/static/...`, left out of the OpenAPI spec."""

    @get("/", include_in_schema=False, sync_to_thread=False)
    def page(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _respond("index.html", request)

    @get("/static/{name:path}", include_in_schema=False, sync_to_thread=False)
    def static_file(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _respond(request.path_params["name"].lstrip("/"), request)

    return [page, static_file]
