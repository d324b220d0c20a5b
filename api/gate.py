"""Decides who is asking, and turns other sites' pages away before any work is done.

CORS only keeps a page from reading a reply, so `Origin` is checked here. A site can also point its own name
at this machine, and would then count as the server's own origin, so `Host` is checked too.
"""

from __future__ import annotations

import hmac
import ipaddress
import logging
from collections.abc import Awaitable
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any
from urllib.parse import urlsplit

import msgspec
from litestar.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from turnout.api import callers, observability, problems
from turnout.api.problems import Refusal
from turnout.api.settings import Settings

_PORTS = {"http": 80, "https": 443}
_SHOWN = 200  # characters of a header, in a refusal
_log = logging.getLogger("turnout.http")


class Gate:
    def __init__(self, app: ASGIApp, chosen: Settings) -> None:
        self._app, self._chosen = app, chosen
        self._key = (chosen.api_key or "").encode()
        self._proxies = ProxyHeadersMiddleware(self._admit, list(chosen.trusted_proxies))
        self._knows_host = lru_cache(maxsize=64)(self._is_known_host)
        self._warned = False

    def __call__(self, scope: Any, receive: Any, send: Any) -> Awaitable[None]:
        if scope["type"] != "http":
            return self._app(scope, receive, send)
        proxied = _address(scope) in self._proxies.trusted_hosts
        if (detail := self._why_refused(dict(scope["headers"]), proxied)) is not None:
            return self._refuse(detail, send)
        return (self._proxies if proxied else self._admit)(scope, receive, send)

    def _admit(self, scope: Any, receive: Any, send: Any) -> Awaitable[None]:
        has_key = self._key and hmac.compare_digest(self._key, dict(scope["headers"]).get(b"x-api-key", b""))
        callers.act_for(callers.Cause(None if has_key else callers.payer_at(_address(scope))))
        return self._app(scope, receive, send)

    def _why_refused(self, headers: dict[bytes, bytes], proxied: bool) -> str | None:
        host = headers.get(b"host", b"").decode("latin-1")
        if host and not proxied and not self._knows_host(host):
            name = (_place(f"//{host}")[0] or host)[:_SHOWN]
            return (
                f"This server does not answer to the name '{name}'. If that is its name, start it with "
                f"--allowed-host {name}, or name its proxy in --trusted-proxies."
            )
        if (
            b"origin" not in headers or headers.get(b"sec-fetch-site") == b"same-origin"
        ):  # a page cannot set it
            return None
        origin = headers[b"origin"].decode("latin-1")
        forwarded = headers.get(b"x-forwarded-host", b"").decode("latin-1") if proxied else ""
        if self._may_call(origin, forwarded.partition(",")[0].strip() or host, proxied):
            return None
        return (
            f"Pages from {origin[:_SHOWN]} may not call this server. To let them, start it with "
            f"--cors-origin {origin[:_SHOWN]}"
        )

    def _is_known_host(self, host: str) -> bool:
        name = _place(f"//{host}")[0]
        named = any(fnmatchcase(name, each) for each in self._chosen.allowed_hosts)
        return named or _is_loopback(name) or _ip(name) is not None

    def _may_call(self, origin: str, host: str, proxied: bool) -> bool:
        if any(fnmatchcase(origin.lower(), each.replace("[", "[[]")) for each in self._chosen.cors_origins):
            return True
        name, port = _place(origin)
        if not name:
            return False
        own_name, own_port = _place(f"//{host}")
        usual = _PORTS.get(origin.partition(":")[0])
        # nginx's $host leaves the port out.
        if name == own_name and (port or usual) == (own_port or (proxied and port) or usual):
            return True
        # A proxy may put the server's address in Host, and then only the operator's word tells its name.
        if (
            port is None
            and name in self._chosen.allowed_hosts
            and _ip(name) is None
            and not _is_loopback(name)
        ):
            return True
        return self._chosen.loopback_origins and _is_loopback(name)

    async def _refuse(self, detail: str, send: Any) -> None:
        if (
            not self._warned
        ):  # once, since a page is not shown the refusal and its author must find it somewhere
            self._warned = True
            _log.warning("a request was turned away", extra={"cause": detail})
        refusal = Refusal("forbidden", detail)
        observability.REFUSALS.labels(refusal.code).inc()
        body = msgspec.json.encode(refusal.body())
        headers = [(b"content-type", problems.MEDIA_TYPE.encode()), (b"content-length", b"%d" % len(body))]
        await send({"type": "http.response.start", "status": refusal.status, "headers": headers})
        await send({"type": "http.response.body", "body": body})


def is_from_this_machine(scope: Any) -> bool:
    """A proxy's callers come from this machine too, so any sign of one counts against."""
    headers = dict(scope["headers"])
    passed_on = headers.keys() & {b"forwarded", b"x-forwarded-for", b"x-forwarded-host", b"x-real-ip", b"via"}
    host = _place("//" + headers.get(b"host", b"localhost").decode("latin-1"))[0]
    if passed_on or scope["http_version"] == "1.0":  # which nginx speaks until told otherwise
        return False
    return _is_loopback(_address(scope)) and (_is_loopback(host) or host == "0.0.0.0")


def _address(scope: Any) -> str:
    return str(scope["client"][0]) if scope.get("client") else ""


def _place(url: str) -> tuple[str, int | None]:
    """The name and port, or no name if there is more to it than that."""
    try:
        parts = urlsplit(url)
        if parts.path or parts.query or parts.fragment or "@" in parts.netloc:
            return "", None
        return (parts.hostname or "").removesuffix("."), parts.port
    except ValueError:
        return "", None


def _ip(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(name)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _is_loopback(name: str) -> bool:
    return f".{name}".endswith(".localhost") or bool((address := _ip(name)) and address.is_loopback)
