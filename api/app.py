"""The ASGI application of one worker."""

from __future__ import annotations

import logging
import time
from collections.abc import Awaitable, Sequence
from functools import cache, partial
from typing import Any

from litestar import Litestar, Request, Response
from litestar.config.cors import CORSConfig
from litestar.enums import ScopeType
from litestar.exceptions import HTTPException
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from turnout.api import clock, docs, manual, observability, problems, settings, web
from turnout.api.gate import Gate
from turnout.api.operations import OPERATION, handlers
from turnout.api.problems import Refusal
from turnout.api.routes import OPERATIONS, testing
from turnout.api.services import Services

_log = logging.getLogger("turnout.http")
_timings = cache(observability.REQUESTS.labels)
_changes = cache(observability.CHANGES.labels)


def create_app(services: Services, lifespan: Sequence[Any] = ()) -> ASGIApp:
    """The database must have been migrated."""
    services.tables.on_change.append(lambda table: _changes(table.state.status).inc())
    operations = (*OPERATIONS, *testing.route) if clock.MOVABLE else OPERATIONS
    app = Litestar(
        [*handlers(operations, services), *docs.routes(), *manual.routes(), *web.routes()],
        cors_config=_cors(services.settings),
        exception_handlers={Exception: partial(_refuse, services)},
        lifespan=[lambda _: services.running(), *lifespan],
        logging_config=None,
        openapi_config=None,
        debug=False,
    )
    app.asgi_handler = _only_for_pages(app.asgi_handler)
    return _Observed(Gate(_with_head(app), services.settings), services.settings.access_log)


def _with_head(app: ASGIApp) -> ASGIApp:
    """Answers HEAD with the headers of GET. The reply ends with them, even a stream's."""

    def serve(scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        if scope.get("method") != "HEAD":
            return app(scope, receive, send)

        async def send_head(message: Message) -> None:
            if message["type"] == "http.response.start":
                await send(message)
                await send({"type": "http.response.body", "body": b"", "more_body": False})

        return app(scope | {"method": "GET"}, receive, send_head)

    return serve


def _only_for_pages(cors: Any) -> ASGIApp:
    """Litestar's CORS middleware takes a thirtieth of a move to find that there is no Origin."""

    def serve(scope: Any, receive: Receive, send: Send) -> Awaitable[None]:
        app: ASGIApp = cors if b"origin" in dict(scope["headers"]) else cors.app
        return app(scope, receive, send)

    return serve


def _cors(chosen: settings.Settings) -> CORSConfig:
    """Any page that the gate lets through may read the reply."""
    return CORSConfig(
        allow_origins=["*"] if "*" in chosen.cors_origins else [],
        allow_origin_regex=".+",
        allow_methods=["GET", "HEAD", "POST", "DELETE"],
        allow_headers=[
            "Authorization",
            "Cache-Control",
            "Idempotency-Key",
            "If-None-Match",
            "Last-Event-ID",
            "X-API-Key",
        ],
        expose_headers=["Date", "ETag", "Idempotent-Replayed", "Retry-After", "X-Server-Time"],
        max_age=3600,
    )


def _refuse(services: Services, request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    if isinstance(error, MemoryError):
        _log.error("short of memory")
        services.rulebooks.forget_all()  # and with them every table
        error = Refusal("unavailable", "The server is short of memory. Try again shortly.")
    refusal = error if isinstance(error, Refusal) else _refusal_for(request, error)
    headers = refusal.headers()
    if isinstance(error, HTTPException) and refusal.status == 405:
        headers["Allow"] = _allowed(error)
    observability.REFUSALS.labels(refusal.code).inc()
    body = services.rulebooks.encode_discreetly(refusal.body())
    return Response(body, status_code=refusal.status, media_type=problems.MEDIA_TYPE, headers=headers)


def _refusal_for(request: Request[Any, Any, Any], error: Exception) -> Refusal:
    if not isinstance(error, HTTPException) or error.status_code >= 500:
        operation = request.scope["state"].get(OPERATION)
        _log.error("request failed", exc_info=error, extra={"operation": operation})
        return Refusal("internal_error", "The server failed, and has logged why.")
    if error.status_code == 404:
        return Refusal("not_found", "There is nothing at this address. The routes are listed at /docs.")
    if error.status_code == 405:
        return Refusal("method_not_allowed", f"This address takes {_allowed(error)}.")
    return Refusal("invalid_request", error.detail)


def _allowed(error: HTTPException) -> str:
    methods = (error.headers or {})["allow"].split(", ")
    return ", ".join(sorted({*methods, *["HEAD"] * ("GET" in methods)}))


class _Observed:
    """Times, counts and logs each request, and adds the headers that every reply has."""

    def __init__(self, app: ASGIApp, access_log: bool) -> None:
        self._app, self._access_log = app, access_log

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != ScopeType.HTTP:
            return await self._app(scope, receive, send)
        began = time.perf_counter()

        def observe(message: Message) -> Awaitable[None]:
            if message["type"] == "http.response.start":
                headers = [*message["headers"], (b"x-server-time", b"%.3f" % clock.now())]
                names = dict(headers)
                if b"cache-control" not in names:
                    headers.append((b"cache-control", b"no-store"))
                if b"vary" not in names or not any(
                    name == b"vary" and b"origin" in value.lower() for name, value in headers
                ):
                    headers.append((b"vary", b"Origin"))  # or a copy kept for an <img> would fail a fetch
                if b"x-content-type-options" not in names:
                    headers.append((b"x-content-type-options", b"nosniff"))
                message["headers"] = headers
                self._count(scope, message["status"], time.perf_counter() - began)
            return send(message)

        await self._app(scope, receive, observe)

    def _count(self, scope: Any, status: int, seconds: float) -> None:
        operation = scope.get("state", {}).get(OPERATION, "other")
        _timings(operation, status).observe(seconds)
        if self._access_log:
            # The route's pattern, since a caller may have put a token in the path by mistake.
            about = {"method": scope["method"], "route": scope.get("path_template"), "operation": operation}
            if status < 400 and operation != "other" and "/v1/games/" in scope["path"]:
                about["game"] = scope.get("path_params", {}).get("id")
            client = scope["client"][0] if scope["client"] else None
            _log.info(
                "request", extra={**about, "status": status, "ms": round(seconds * 1000, 2), "client": client}
            )
