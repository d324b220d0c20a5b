"""The spec, and Swagger UI to read it with. Nothing comes from another host, so both work offline."""

import gzip
from functools import cache
from pathlib import Path
from typing import Any

from litestar import Request, Response, get
from litestar.exceptions import NotFoundException
from litestar.handlers import HTTPRouteHandler

from turnout.api import spec
from turnout.api.caching import cacheable

_STATIC = Path(__file__).with_name("static")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "connect-src 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_FILES = {
    "index.html": "text/html",
    "start.js": "text/javascript",
    "swagger-ui-bundle.js": "text/javascript",
    "swagger-ui.css": "text/css",
    "LICENSES.txt": "text/plain",
}
_spec_text = cache(spec.text)


def _file(name: str, request: Request[Any, Any, Any]) -> Response[bytes]:
    if name not in _FILES:
        raise NotFoundException
    headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "max-age=3600", "Vary": "Accept-Encoding"}
    packed = _STATIC / f"{name}.gz"
    if not packed.exists():
        content = (_STATIC / name).read_bytes()
    elif "gzip" in request.headers.get("accept-encoding", ""):
        content, headers["Content-Encoding"] = packed.read_bytes(), "gzip"
    else:
        content = gzip.decompress(packed.read_bytes())
    return cacheable(request, content, _FILES[name], headers)


def routes() -> list[HTTPRouteHandler]:
    @get("/openapi.json", sync_to_thread=True)
    def openapi() -> Response[bytes]:
        return Response(_spec_text().encode(), media_type="application/json")

    @get("/docs", sync_to_thread=True)
    def page(request: Request[Any, Any, Any]) -> Response[bytes]:
        if request.scope["raw_path"].endswith(b"/"):  # the page's links are relative, for a proxy's sub-path
            return Response(b"", status_code=308, headers={"Location": "../docs"})
        return _file("index.html", request)

    @get("/docs/{name:str}", sync_to_thread=True)
    def asset(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _file(request.path_params["name"], request)

    return [openapi, page, asset]
