"""The server itself."""

import io
from importlib.metadata import version
from typing import Any

import segno

from turnout.api import callers, observability, settings, shares
from turnout.api.gate import is_from_this_machine
from turnout.api.operations import Call, Routes
from turnout.api.problems import Refusal
from turnout.api.routes.art import SVG, picture
from turnout.api.wire import games as wire
from turnout.api.wire.requests import QrQuery
from turnout.core import limits
from turnout.core.bots import BOT_NAMES

route = Routes("Server")
_VERSION = version("turnout")


@route("GET", "/v1/server", wire.Server)
async def get_server(call: Call) -> Any:
    """See what this server offers, and its limits."""
    chosen = call.services.settings
    stated = {
        "body_bytes": settings.BODY_BYTES,
        "rule_text_bytes": limits.FILE_BYTES,
        "house_rules": limits.HOUSE_RULES,
        "requests_per_minute": chosen.rate_limit,
        "streams": chosen.max_streams,
        "streams_per_address": settings.STREAMS_FROM_AN_ADDRESS if chosen.rate_limit else 0,
        "moves_per_game": settings.MOVES_IN_A_GAME,
        "bytes_per_game": chosen.max_game_size,
        "bytes_per_address_per_day": chosen.max_daily_size if chosen.rate_limit else 0,
        "bytes_in_store": chosen.max_store_size,
        "playtest_games": settings.PLAYTEST_GAMES,
        "playtest_seconds": settings.PLAYTEST_SECONDS,
    }
    return wire.Server(
        _VERSION, list(BOT_NAMES), chosen.posted_rules, bool(chosen.api_key), chosen.share_url, stated
    )


@route("GET", "/v1/qr", media_type=SVG, cost=20)
async def draw_qr_code(call: Call, query: QrQuery) -> Any:
    """Draw a QR code, as for an invitation."""

    def draw() -> bytes:
        svg = io.BytesIO()
        segno.make(query.text, micro=False, encoding="utf-8").save(
            svg, kind="svg", light="#fff", omitsize=True
        )
        return svg.getvalue()

    return picture(call, await call.services.shares.run(shares.READS, draw), 0)


@route("GET", "/health", wire.Health, cost=0)
async def get_health(call: Call) -> Any:
    """Liveness: the worker is running."""
    return wire.Health("ok")


@route("GET", "/ready", wire.Health, cost=0, refusals=("unavailable",))
async def get_readiness(call: Call) -> Any:
    """Readiness: a move could be stored now, and the worker is not stopping."""
    if call.services.streams.closing:
        raise Refusal("unavailable", "The server is stopping.")
    await call.services.pulse.check()
    return wire.Health("ok")


@route("GET", "/metrics", media_type="text/plain", cost=0, refusals=("forbidden",))
async def get_metrics(call: Call) -> Any:
    """Prometheus metrics, summed over the workers.

    They are for a caller on the server's own machine, or one with the operator's key.
    """
    if not (callers.current().is_operator or is_from_this_machine(call.scope)):
        detail = "Metrics are for this machine. From elsewhere, set --api-key and send it as X-API-Key."
        raise Refusal("forbidden", detail)
    return observability.metrics()
