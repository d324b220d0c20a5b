"""uvicorn's quickest HTTP connection, with what it lacks: limits on slow callers, and the body of a request
that offers to upgrade, as `curl --http2` and Java's client do.
"""

from __future__ import annotations

import asyncio
from http import HTTPStatus
from typing import Any, ClassVar

import httptools
import msgspec
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from turnout.api import problems, settings
from turnout.api.problems import Refusal


class Connection(HttpToolsProtocol):
    # The bytes held for each slow caller, with the one that has been slow for longest first.
    _holding: ClassVar[dict[Connection, int]] = {}
    _held: ClassVar[int] = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self._arriving, self._in_head = True, True
        self._arrived = self._unsent = 0
        self._request_timer: asyncio.TimerHandle | None = None
        self._reply_timer: asyncio.TimerHandle | None = None
        self._await_the_rest()

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        for timer in (self._request_timer, self._reply_timer):
            if timer is not None:
                timer.cancel()
        self._hold(0)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        self._arriving = True
        self._arrived += len(data)
        try:
            self._parse(data)
        except httptools.HttpParserError:
            return self._give_up(Refusal("invalid_request", "This is not an HTTP/1.1 request."))
        if self._arriving and self._in_head and self._arrived > settings.HEAD_BYTES:
            self._give_up(
                Refusal("too_large", f"A request's head may have at most {settings.HEAD_BYTES:,} bytes.")
            )
        elif self._arriving:
            self._await_the_rest()

    def _parse(self, data: bytes) -> None:
        while True:
            try:
                return self.parser.feed_data(data)
            except httptools.HttpParserUpgrade as upgrade:
                # The parser has stopped after the head. A new one reads it again, without the offer.
                if self.scope["method"] == "CONNECT":
                    raise httptools.HttpParserError from None
                line = b"%b %b HTTP/%b" % (
                    self.parser.get_method(),
                    self.url,
                    self.parser.get_http_version().encode(),
                )
                kept = [b"%b: %b" % header for header in self.headers if header[0] != b"upgrade"]
                data = b"\r\n".join([line, *kept, b"", data[upgrade.args[0] :]])
                self.parser = httptools.HttpRequestParser(self)

    def _should_upgrade(self) -> bool:
        """Makes uvicorn leave alone a request that the parser is going to stop at."""
        return True

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._unset_keepalive_if_required()
        self._arriving = self._in_head = True

    def on_headers_complete(self) -> None:
        self._in_head = False
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        super().on_message_complete()
        if not self.parser.should_upgrade():
            self._arriving, self._in_head, self._arrived = False, True, 0
            if self._request_timer is not None:
                self._request_timer.cancel()
                self._request_timer = None
                self._hold(self._unsent)
            if self.cycle.response_complete and self.timeout_keep_alive_task is None:  # it was answered early
                self.timeout_keep_alive_task = self.loop.call_later(
                    self.timeout_keep_alive, self.timeout_keep_alive_handler
                )

    def pause_writing(self) -> None:
        super().pause_writing()
        self._await_the_reader(None)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._reply_timer is not None:
            self._reply_timer.cancel()
        self._unsent = 0
        self._hold(self._arrived)

    def _await_the_rest(self) -> None:
        if self._request_timer is None:
            late = Refusal("too_slow", f"A request must arrive within {settings.REQUEST_SECONDS} seconds.")
            self._request_timer = self.loop.call_later(settings.REQUEST_SECONDS, self._give_up, late)
        self._hold(self._arrived + self._unsent)

    def _await_the_reader(self, before: int | None) -> None:
        self._unsent = self.transport.get_write_buffer_size()
        if before is not None and self._unsent >= before:
            return self.transport.abort()
        self._reply_timer = self.loop.call_later(
            settings.REQUEST_SECONDS, self._await_the_reader, self._unsent
        )
        self._hold(self._arrived + self._unsent)

    def _hold(self, size: int) -> None:
        holding = Connection._holding
        Connection._held += size - holding.get(self, 0)
        if size:
            holding[self] = size
        else:
            holding.pop(self, None)
        while size and Connection._held > settings.UNFINISHED_BYTES and len(holding) > 1:
            fair = settings.UNFINISHED_BYTES // len(holding)
            slowest = next(each for each, held in holding.items() if held >= fair)
            slowest._give_up(
                Refusal("too_slow", "The server has too many unfinished requests to wait for this.")
            )

    def _give_up(self, refusal: Refusal) -> None:
        """Closes the connection, and says why unless nothing was asked or some other reply is owed."""
        self._hold(0)
        cycle = self.cycle
        replying = cycle is not None and (
            not cycle.response_complete if self._in_head else cycle.response_started
        )
        if self._unsent:
            return self.transport.abort()
        if self._arrived and not replying and not self.transport.is_closing():
            body = msgspec.json.encode(refusal.body())
            head = (
                f"HTTP/1.1 {refusal.status} {HTTPStatus(refusal.status).phrase}\r\nconnection: close\r\n"
                f"content-type: {problems.MEDIA_TYPE}\r\ncontent-length: {len(body)}\r\n\r\n"
            )
            self.transport.write(head.encode() + body)
        self.transport.close()
