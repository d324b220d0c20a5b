"""The manual at /help: the pages of docs/, which are installed with the package."""

from html import escape
from pathlib import Path
from typing import Any

from litestar import Request, Response, get
from litestar.handlers import HTTPRouteHandler

from turnout.api.caching import cacheable
from turnout.api.manual import pages, search

_STYLE = Path(__file__).with_name("manual.css")
_POLICY = (
    "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache", "Referrer-Policy": "no-referrer"}
_FRAME = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Turnout</title>
<link rel="icon" href="{root}static/icon.svg">
<link rel="stylesheet" href="{root}help/manual.css">
</head>
<body>
<header>
<nav aria-label="Site">
<a href="{root}">Games</a><a href="{root}#/workshop">Workshop</a><a href="{root}help">Help</a>
<a href="{root}docs">API</a>
</nav>
<form action="{root}help" role="search">
<input type="search" name="q" value="{query}" maxlength="{most}" aria-label="Search the manual"
 placeholder="Search the manual">
</form>
</header>
<main>
{body}
</main>
</body>
</html>
"""


def _root(request: Request[Any, Any, Any]) -> str:
    """The way up to the site. Every link is relative, so that the manual works under a proxy's prefix."""
    below = request.scope["raw_path"].partition(b"?")[0].partition(b"/help")[2]
    return "../" * below.count(b"/") or "./"


def _framed(title: str, body: str, root: str, query: str = "") -> bytes:
    parts = {"title": escape(title), "query": escape(query), "most": search.MOST_CHARACTERS}
    return _FRAME.format(root=root, body=body, **parts).encode()


def _contents(request: Request[Any, Any, Any]) -> Response[bytes]:
    root, query = _root(request), request.query_params.get("q", "").strip()[: search.MOST_CHARACTERS]
    body = search.results(query, root) if query else pages.contents(root)
    return cacheable(request, _framed("Help", body, root, query), "text/html", _HEADERS)


def _page(name: str, request: Request[Any, Any, Any]) -> Response[bytes]:
    root = _root(request)
    if name == _STYLE.name:
        return cacheable(request, _STYLE.read_bytes(), "text/css", _HEADERS)
    if path := pages.attachments().get(name):
        return cacheable(request, path.read_bytes(), pages.ATTACHED[path.suffix], _HEADERS)
    if page := pages.manual().get(name.removesuffix(".md")):
        return cacheable(request, _framed(page.title, page.html(root), root), "text/html", _HEADERS)
    body = f"<p>The manual has no page called “{escape(name[:80])}”.</p>{pages.contents(root)}"
    return Response(_framed("Help", body, root), status_code=404, media_type="text/html", headers=_HEADERS)


def routes() -> list[HTTPRouteHandler]:
    @get("/help", include_in_schema=False, sync_to_thread=True)
    def contents(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _contents(request)

    @get("/help/{name:str}", include_in_schema=False, sync_to_thread=True)
    def page(request: Request[Any, Any, Any]) -> Response[bytes]:
        return _page(request.path_params["name"], request)

    return [contents, page]
