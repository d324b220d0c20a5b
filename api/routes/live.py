"""Following a game: by asking, or by server-sent events."""

import asyncio
import time
from typing import Any

import msgspec
from litestar import Response
from litestar.response.base import ASGIResponse
from litestar.types import Receive, Scope, Send

from turnout.api import observability, settings
from turnout.api.operations import Call, Routes
from turnout.api.problems import Refusal
from turnout.api.tables import history
from turnout.api.tables.streams import Listener, Streams, token_hash_of
from turnout.api.wire import games as wire
from turnout.api.wire.requests import EventsQuery, StreamQuery

route = Routes("Events")

EVENT_STREAM = "text/event-stream"
_LAST_EVENT_ID = {
    "description": "The id of the last event received. It takes the place of `after`.",
    "schema": {"type": "string", "pattern": "^[0-9]{0,18}$"},
}


@route("GET", "/v1/games/{id}/events", wire.Events, token="optional")
async def get_events(call: Call, query: EventsQuery) -> Any:
    """List what has happened, as the caller may know it."""
    table = await call.tables.current(call.id)
    viewer = table.caller(call.token).seat
    events: list[bytes] = []
    size = 0
    async for batch in history.events_after(call.tables, table, viewer, query.after):
        encoded = [msgspec.json.encode(event) for event in batch[: query.limit - len(events)]]
        events += encoded
        size += sum(map(len, encoded))
        if len(events) == query.limit or size > settings.PAGE_BYTES:
            break
    more = query.after + len(events) < table.last_event(viewer)
    return {"events": list(map(msgspec.Raw, events)), "more": more}


@route("POST", "/v1/games/{id}/tickets", wire.Ticket, status=201, token="required")
async def create_ticket(call: Call) -> Any:
    """Get a ticket for the stream.

    A browser's `EventSource` sends no header, and a token must not go in a URL. A ticket can only listen.
    """
    table = await call.tables.current(call.id)
    expires_at = int(time.time()) + settings.TICKET_SECONDS
    return wire.Ticket(table.ticket(table.seat_of(call.token), expires_at), expires_at)


@route(
    "GET",
    "/v1/games/{id}/stream",
    media_type=EVENT_STREAM,
    token="optional",
    headers={"Last-Event-ID": _LAST_EVENT_ID},
)
async def stream_events(call: Call, query: StreamQuery) -> Any:
    """Follow the game by server-sent events.

    First comes `event: view`, then each event so far as `event: event`, with its `id`. After that each change
    sends its events and then a new view. `event: deleted` ends the stream. Comments keep it alive.
    """
    last = call.header(b"last-event-id")
    if last and not (last.isascii() and last.isdecimal() and len(last) <= 18):
        raise Refusal("invalid_request", "Last-Event-ID must be the id of an event, which is a number.")
    table = await call.tables.current(call.id)
    viewer = table.caller(call.token).seat
    if query.ticket is not None:
        viewer = table.seat_of_ticket(query.ticket)
    after = int(last) if last else query.after
    listener = Listener(table.id, viewer, token_hash_of(table, viewer), call.address, after, table.seq)
    call.services.streams.check_room(call.address)
    return _Stream(call.services.streams, listener, query.follow)


class _Stream(Response[bytes]):
    """Litestar's own streaming response costs a task group for each listener, and cannot keep alive."""

    def __init__(self, streams: Streams, listener: Listener, follow: bool) -> None:
        super().__init__(b"")
        self._sender = _Sender(streams, listener, follow)

    def to_asgi_response(self, *_: Any, **__: Any) -> ASGIResponse:
        return self._sender


class _Sender(ASGIResponse):
    def __init__(self, streams: Streams, listener: Listener, follow: bool) -> None:
        self._streams, self._listener, self._follow = streams, listener, follow

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_chunk(chunk: bytes) -> None:
            await send({"type": "http.response.body", "body": chunk, "more_body": True})

        async def serve() -> None:
            headers = [(b"content-type", EVENT_STREAM.encode()), (b"x-accel-buffering", b"no")]
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await self._streams.serve(self._listener, send_chunk, self._follow)
            await send({"type": "http.response.body", "body": b"", "more_body": False})

        self._streams.add(self._listener)
        observability.STREAMS.inc()
        serving = asyncio.create_task(serve())
        serving.add_done_callback(observability.log_failure)
        try:
            while (await receive())["type"] != "http.disconnect":  # which also comes when the reply ends
                pass
        finally:
            serving.cancel()
            observability.STREAMS.dec()
            self._streams.remove(self._listener)
