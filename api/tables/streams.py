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
from turnout.api.tables import history, presence
from turnout.api.tables.moves import view_with_moves
from turnout.api.tables.presence import Presence, Roll
from turnout.api.tables.table import Table
from turnout.api.tables.tables import Tables

Send = Callable[[bytes], Awaitable[None]]

_RETRY_SECONDS = 1
_PRESENCE_SECONDS = 0.5
_TABLES_A_SECOND = 500  # whose presence is looked up
_OPENING = b"retry: %d\n" % (_RETRY_SECONDS * 1000)
_KEEP_ALIVE = b": keep-alive\n\n"
_DELETED = b"event: deleted\ndata: {}\n\n"


@dataclass(slots=True, eq=False)
class Listener:
    game_id: str
    token_hash: str | None
    address: str
    after: int | None  # the last event that it has had; None if it resumes nothing
    seq: int  # of the last view that it has had
    moves: int | None = None  # the most that a view may bring
    wants_presence: bool = False
    presence: bytes = b""  # the last that it has had
    has_deadlines: bool = False  # in its last view
    outdated: bool = False  # that view, though the seq is the same
    news: asyncio.Event = field(default_factory=asyncio.Event)


@dataclass(slots=True)
class _Audience:
    seq: int  # the latest that this worker has heard of
    listeners: set[Listener] = field(default_factory=set)
    roll: Roll | None = None  # once a listener wants presence
    presence: bytes = b""


class Streams:
    def __init__(self, tables: Tables, presence: Presence, options: settings.Settings) -> None:
        self._tables, self._presence, self._options = tables, presence, options
        self._audiences: dict[str, _Audience] = {}
        self._by_address: Counter[str] = Counter()
        self._missed = asyncio.Event()
        self.open = 0
        self.closing = False
        tables.on_change.append(lambda table: self._heard(table.id, table.seq))
        tables.pulse.on_outage.append(self._clocks_moved)

    async def run(self) -> None:
        database = self._tables.store.database
        watching = notices.watch(database, self._heard, self._missed.set, lambda: bool(self._audiences))
        await asyncio.gather(watching, self._catch_up(), self._keep_alive(), self._call_rolls())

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
        if listener.token_hash:
            self._presence.stream_opened(listener.game_id, listener.token_hash)

    def remove(self, listener: Listener) -> None:
        audience = self._audiences[listener.game_id]
        audience.listeners.remove(listener)
        if not audience.listeners:
            del self._audiences[listener.game_id]
        self._by_address[listener.address] -= 1
        if not self._by_address[listener.address]:
            del self._by_address[listener.address]
        self.open -= 1
        if listener.token_hash:
            self._presence.stream_closed(listener.game_id, listener.token_hash)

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
                if not opened or audience.seq > listener.seq or listener.outdated:
                    listener.outdated = False
                    await self._send_news(listener, send, audience.seq if opened else None)
                    opened = True
                elif not listener.wants_presence or listener.presence == audience.presence:
                    await send(_KEEP_ALIVE)
                if listener.wants_presence and listener.presence != audience.presence:
                    listener.presence = audience.presence
                    await send(b"event: presence\ndata: %b\n\n" % listener.presence)
            except Refusal as refusal:
                if refusal.code == "unknown_game":
                    audience.seq = notices.GONE
                elif refusal.code == "bad_token":
                    await send(b"event: unseated\ndata: %b\n\n" % msgspec.json.encode(refusal.body()))
                    return
                elif not opened:
                    return
                else:
                    await asyncio.sleep(_RETRY_SECONDS)
                continue
            if not follow:
                return
            await listener.news.wait()

    async def _send_news(self, listener: Listener, send: Send, seq: int | None) -> None:
        """Events, and then the view that they lead to. With no seq, opens the stream."""
        tables = self._tables
        # Read only now that the listener is in the audience, so that no change falls between the two.
        table = await (
            tables.current(listener.game_id) if seq is None else tables.at_least(listener.game_id, seq)
        )
        viewer = table.holder_of(listener.token_hash).seat if listener.token_hash else None
        view = b"event: view\ndata: %b\n\n" % await view_with_moves(tables, table, viewer, listener.moves)
        resumes = listener.after is not None
        if seq is None:
            await send(_OPENING if resumes else _OPENING + view)
        first_seq, listener.after = None if seq is None else listener.seq + 1, listener.after or 0
        async for events in history.events_after(tables, table, viewer, listener.after, first_seq):
            if events:
                await send(b"".join(map(_frame, events)))
                listener.after = events[-1]["id"]
        if resumes:
            await send(view)
        listener.seq, listener.has_deadlines = table.seq, any(table.state.deadlines)
        if listener.wants_presence:
            await self._note_roll(table, at_once=seq is None)

    async def _note_roll(self, table: Table, at_once: bool) -> None:
        audience, roll = self._audiences[table.id], Roll.of(table)
        if at_once or (roll != audience.roll and table.seq >= audience.seq):
            audience.roll = roll
            await self._call_roll([audience])

    async def _call_roll(self, audiences: list[_Audience]) -> None:
        rolls = [audience.roll for audience in audiences if audience.roll]
        for audience, roll, seats in zip(audiences, rolls, await self._presence.at(rolls), strict=True):
            if roll is audience.roll and (found := presence.encoded(seats)) != audience.presence:
                audience.presence = found
                for listener in audience.listeners:
                    if listener.wants_presence:
                        listener.news.set()

    async def _call_rolls(self) -> None:
        while True:
            watched = [audience for audience in self._audiences.values() if audience.roll]
            with contextlib.suppress(Refusal):
                if watched:
                    await self._call_roll(watched)
            await asyncio.sleep(_PRESENCE_SECONDS + len(watched) / _TABLES_A_SECOND)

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

    def _clocks_moved(self) -> None:
        for audience in self._audiences.values():
            for listener in audience.listeners:
                if listener.has_deadlines:
                    listener.outdated = True
                    listener.news.set()

    def _wake_all(self) -> None:
        for audience in self._audiences.values():
            for listener in audience.listeners:
                listener.news.set()


def _frame(event: dict[str, Any]) -> bytes:
    return b"id: %d\nevent: event\ndata: %b\n\n" % (event["id"], msgspec.json.encode(event))
