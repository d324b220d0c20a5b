"""Server-sent events.

Nothing is queued for a listener. Each keeps its place in the game's log, is woken when there is more, and
reads on from there. So a slow one costs no memory and holds nobody up, and none can miss an event.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from turnout.api import settings
from turnout.api.problems import Refusal
from turnout.api.storage import notices
from turnout.api.tables import history
from turnout.api.tables.table import Table, Viewer
from turnout.api.tables.tables import Tables

Send = Callable[[bytes], Awaitable[None]]

_RETRY_SECONDS = 1
_OPENING = b"retry: %d\n" % (_RETRY_SECONDS * 1000)
_KEEP_ALIVE = b": keep-alive\n\n"
_DELETED = b"event: deleted\ndata: {}\n\n"


@dataclass(slots=True, eq=False)
class Listener:
    game_id: str
    viewer: Viewer
    token_hash: str | None  # of the seat when the stream opened
    address: str
    after: int  # the last event that it has had
    seq: int  # of the last view that it has had
    news: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True)
class _Audience:
    seq: int  # the latest that this worker has heard of
    listeners: set[Listener] = field(default_factory=set)


class Streams:
    def __init__(self, tables: Tables, options: settings.Settings) -> None:
        self._tables, self._options = tables, options
        self._audiences: dict[str, _Audience] = {}
        self._by_address: Counter[str] = Counter()
        self._missed = asyncio.Event()
        self.open = 0
        self.closing = False
        tables.on_change.append(lambda table: self._heard(table.id, table.seq))

    async def run(self) -> None:
        database = self._tables.store.database
        watching = notices.watch(database, self._heard, self._missed.set, lambda: bool(self._audiences))
        await asyncio.gather(watching, self._catch_up(), self._keep_alive())

    def deleted(self, game_id: str) -> None:
        self._heard(game_id, notices.GONE)

    def close(self) -> None:
        """Ends every stream. Their clients come back, to another worker or after the restart."""
        self.closing = True
        self._wake_all()

    def check_room(self, address: str) -> None:
        if self.closing:
            raise Refusal("unavailable", "The server is stopping. Try again shortly.")
        if self.open >= self._options.max_streams:
            raise Refusal("rate_limited", "The server has as many streams open as it takes.", retry_after=5)
        if self._options.rate_limit and self._by_address[address] >= settings.STREAMS_FROM_AN_ADDRESS:
            detail = f"One address may have {settings.STREAMS_FROM_AN_ADDRESS} streams open. Close some."
            raise Refusal("rate_limited", detail, retry_after=5)

    def add(self, listener: Listener) -> None:
        self._audiences.setdefault(listener.game_id, _Audience(listener.seq)).listeners.add(listener)
        self._by_address[listener.address] += 1
        self.open += 1

    def remove(self, listener: Listener) -> None:
        audience = self._audiences[listener.game_id]
        audience.listeners.remove(listener)
        if not audience.listeners:
            del self._audiences[listener.game_id]
        self._by_address[listener.address] -= 1
        if not self._by_address[listener.address]:
            del self._by_address[listener.address]
        self.open -= 1

    async def serve(self, listener: Listener, send: Send, follow: bool) -> None:
        """Sends until the game is deleted or the server stops. The listener has been added."""
        audience = self._audiences[listener.game_id]
        opened = False
        while not self.closing:
            listener.news.clear()
            try:
                if audience.seq == notices.GONE:
                    await send(_DELETED)
                    return
                if not opened or audience.seq > listener.seq:
                    if not await self._send_news(listener, send, audience.seq if opened else None):
                        return
                    opened = True
                else:
                    await send(_KEEP_ALIVE)
            except Refusal as refusal:
                if refusal.code == "unknown_game":
                    audience.seq = notices.GONE
                elif not opened:
                    return
                else:
                    await asyncio.sleep(_RETRY_SECONDS)
                continue
            if not follow:
                return
            await listener.news.wait()

    async def _send_news(self, listener: Listener, send: Send, seq: int | None) -> bool:
        """With no seq, opens the stream. False if the listener's seat has since gone to somebody else."""
        tables, viewer = self._tables, listener.viewer
        # Read only now that the listener is in the audience, so that no change falls between the two.
        table = await (
            tables.current(listener.game_id) if seq is None else tables.at_least(listener.game_id, seq)
        )
        if token_hash_of(table, viewer) != listener.token_hash:
            return False
        view = b"event: view\ndata: %b\n\n" % await tables.view(table, viewer)
        if seq is None:
            await send(_OPENING + view)
        first_seq = None if seq is None else listener.seq + 1
        async for events in history.events_after(tables, table, viewer, listener.after, first_seq):
            if events:
                await send(b"".join(map(_frame, events)))
                listener.after = events[-1]["id"]
        if seq is not None:
            await send(view)
        listener.seq = table.seq
        return True

    def _heard(self, game_id: str, seq: int) -> None:
        if seq == notices.GONE:
            self._tables.forget(game_id)
        audience = self._audiences.get(game_id)
        if (
            audience is not None
            and audience.seq != notices.GONE
            and (seq > audience.seq or seq == notices.GONE)
        ):
            audience.seq = seq
            for listener in audience.listeners:
                listener.news.set()

    async def _catch_up(self) -> None:
        while True:
            await self._missed.wait()
            self._missed.clear()
            game_ids = list(self._audiences)
            with contextlib.suppress(Refusal):
                seqs = await self._tables.store.seqs(game_ids) if game_ids else {}
                for game_id in game_ids:
                    self._heard(game_id, seqs.get(game_id, notices.GONE))
                continue
            self._missed.set()
            await asyncio.sleep(_RETRY_SECONDS)

    async def _keep_alive(self) -> None:
        while True:
            await asyncio.sleep(self._options.keep_alive)
            self._missed.set()  # in case notices are being lost unseen, as behind a connection pooler
            self._wake_all()

    def _wake_all(self) -> None:
        for audience in self._audiences.values():
            for listener in audience.listeners:
                listener.news.set()


def token_hash_of(table: Table, viewer: Viewer) -> str | None:
    return None if viewer is None else table.state.seats[viewer].token_hash


def _frame(event: dict[str, Any]) -> bytes:
    return b"id: %d\nevent: event\ndata: %b\n\n" % (event["id"], msgspec.json.encode(event))
