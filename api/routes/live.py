"""Following a game: by asking, or by server-sent events."""

import asyncio
from typing import Any

import msgspec
from litestar.types import Receive, Scope, Send

from turnout.api import clock, observability, settings
from turnout.api.operations import Call, Routes
from turnout.api.problems import Refusal, refusal
from turnout.api.tables import history, presence, tokens
from turnout.api.tables.streams import Listener, Streams
from turnout.api.wire import games as wire
from turnout.api.wire.events import Events
from turnout.api.wire.requests import EventsQuery, StreamQuery

route = Routes("Events")

EVENT_STREAM = "text/event-stream"
_LAST_EVENT_ID = {
    "description": "The id of the last event received. It takes the place of `after`.",
    "schema": {"type": "string", "pattern": "^[0-9]{0,18}$"},
}


@route("GET", "/v1/games/{id}/events", Events, token="optional")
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
    expires_at = int(clock.now()) + settings.TICKET_SECONDS
    return wire.Ticket(table.pass_for(table.seat_of(call.token), expires_at, "ticket"), expires_at)


@route("GET", "/v1/games/{id}/presence", wire.Presence, token="optional")
async def get_presence(call: Call) -> Any:
    """See who is connected, and who has been heard from lately.

    It is no part of the view, and changes no seq. A stream can bring it too.
    """
    table = await call.tables.current(call.id)
    table.caller(call.token)
    call.heard()
    (seats,) = await call.services.presence.at([presence.Roll.of(table)])
    return presence.encoded(seats)


@route(
    "GET",
    "/v1/games/{id}/stream",
    media_type=EVENT_STREAM,
    token="optional",
    headers={"Last-Event-ID": _LAST_EVENT_ID},
)
async def stream_events(call: Call, query: StreamQuery) -> Any:
    """Follow the game by server-sent events.

    Each change sends its events, each as `event: event` with its `id`, and then the `event: view` that they
    lead to. So does opening it with `after` or `Last-Event-ID`; with neither, a view comes before the whole
    log. `event: deleted` and `event: unseated` end the stream. Comments keep it alive.
    """
    last = call.header(b"last-event-id")
    if last and not (last.isascii() and last.isdecimal() and len(last) <= 18):
        raise Refusal("invalid_request", "Last-Event-ID must be the id of an event, which is a number.")
    table = await call.tables.current(call.id)
    table.caller(call.token)
    token_hash = call.token and tokens.hashed(call.token)
    if query.ticket is not None:
        token_hash = table.holder_of_pass(query.ticket, "ticket")
        if token_hash is None:
            words = "This ticket is not for this game, or has expired. Ask for a new one."
            raise refusal("bad_token", "bad-ticket", words)
        table.holder_of(token_hash)
    after = int(last) if last else query.after
    listener = Listener(table.id, token_hash, call.address, after, table.seq, query.moves, query.presence)
    call.services.streams.check_room(call.address)
    return _Stream(call.services.streams, listener, query.follow)


class _Stream:
    """Litestar's own streaming response costs a task group for each listener, and cannot keep alive."""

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
