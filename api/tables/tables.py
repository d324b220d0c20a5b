"""Reads tables and stores their changes.

A worker caches tables but never trusts its cache: a read asks the database, a change is stored only if the
seq is still the one it was made on, and a refusal is given only once the table is known to be current.
"""

from __future__ import annotations

import asyncio
import re
import zlib
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache

from turnout.api.problems import Refusal
from turnout.api.rulebooks import Rulebooks
from turnout.api.storage.rows import Advance, ChangeRow, GameRow, ReplyRow
from turnout.api.storage.store import Store
from turnout.api.tables.draft import RECENT_CHANGES, Draft, size_of
from turnout.api.tables.state import FORMAT, Setup, State
from turnout.api.tables.table import Table, Viewer
from turnout.core.errors import RecordError, TurnoutError

T = TypeVar("T")
Edit = Callable[[Draft], Awaitable[None] | None]

CACHE_BYTES = 24 * 1024 * 1024  # by `_weight`, which is a rough guess at a table's memory
_GAME_ID = re.compile("[0-9a-f]{24}")
_UNTRUSTED_THREADS = 4
_SLOW_THREADS = 2


class NoChange(Exception):
    """Raised by an edit that finds its work already done."""


class Receipt(NamedTuple):
    """Asks for a viewer's new view to be stored with the change, under an idempotency key."""

    key: str
    fingerprint: str
    viewer: Viewer


class _Versioned(msgspec.Struct):
    format: int


class Tables:
    def __init__(self, store: Store, rulebooks: Rulebooks) -> None:
        self.store, self.rulebooks = store, rulebooks
        self.on_change: list[Callable[[Table], None]] = []
        self._cache: LRUCache[str, Table] = LRUCache(CACHE_BYTES, _weight)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._untrusted = ThreadPoolExecutor(_UNTRUSTED_THREADS, "turnout-untrusted")
        self._slow = ThreadPoolExecutor(_SLOW_THREADS, "turnout-slow")
        rulebooks.on_eviction = self._forget_rulebook

    def close(self) -> None:
        for threads in (self._untrusted, self._slow):
            threads.shutdown(wait=False, cancel_futures=True)

    async def current(self, game_id: str) -> Table:
        known = self._cache.get(game_id)
        row = await self.store.game(game_id) if _GAME_ID.fullmatch(game_id) else None
        if row is None:
            self.forget(game_id)
            raise _unknown_game()
        cached = self._cache.get(game_id)
        if cached is not None and cached.seq == row.seq:
            return cached
        table = await self._restore(row)
        cached = self._cache.get(game_id)
        if cached is not None and cached is not known and cached.seq >= row.seq:
            return cached  # it moved on while this was being read
        return self._remember(table)

    async def at_least(self, game_id: str, seq: int) -> Table:
        """The table at that seq or later. Many callers cost one query, or none."""
        table = self._cache.get(game_id)
        if table is None or table.seq < seq:
            async with self._lock(game_id):
                table = self._cache.get(game_id)
                if table is None or table.seq < seq:
                    table = await self.current(game_id)
        return table

    async def add(self, draft: Draft) -> Table:
        """Stores a new table, unless there is one with its id."""
        table, row, change = await self.compute(draft.table, draft.finish)
        if not await self.store.add(row, change, table.rulebook.stored):
            return await self.current(table.id)
        return self._stored(table)

    async def change(self, game_id: str, edit: Edit, receipt: Callable[[], Receipt] | None = None) -> Table:
        """Applies `edit` to the latest table and stores the outcome, going again if it loses a race."""
        async with self._lock(game_id):
            table, confirmed = self._cache.get(game_id), False
            while True:
                if table is None:
                    table, confirmed = await self.current(game_id), True
                try:
                    changed = await self._attempt(table, edit, receipt)
                except (Refusal, TurnoutError, NoChange) as error:
                    if isinstance(error, Refusal) and error.code == "unavailable":
                        raise
                    if not confirmed and (latest := await self.current(game_id)).seq != table.seq:
                        table, confirmed = latest, True
                        continue
                    if isinstance(error, NoChange):
                        return table
                    raise
                if changed is not None:
                    return self._stored(changed)
                lost, table, confirmed = table, await self.current(game_id), True
                if table.seq == lost.seq:  # then it was the idempotency key that had been used
                    raise Refusal("idempotency_mismatch", "This Idempotency-Key has been used.")

    async def _attempt(self, table: Table, edit: Edit, receipt: Callable[[], Receipt] | None) -> Table | None:
        draft = Draft(table)
        if (pending := await self.compute(table, lambda: edit(draft))) is not None:
            await pending
        changed, row, change = await self.compute(table, draft.finish)
        reply = None
        if receipt is not None:
            key, fingerprint, viewer = receipt()
            reply = ReplyRow(table.id, key, fingerprint, zlib.compress(await self.view(changed, viewer), 1))
        return changed if await self.store.advance(Advance(row, change, reply)) else None

    async def compute(self, table: Table, work: Callable[[], T]) -> T:
        """Runs the table's rules: at once, unless a stranger wrote them and they might be slow."""
        return await self.slowly(table, work) if table.setup.untrusted else work()

    async def slowly(self, table: Table, work: Callable[[], T]) -> T:
        """Runs them off the event loop. Strangers' rules can keep only one another waiting."""
        threads = self._untrusted if table.setup.untrusted else self._slow
        return await asyncio.get_running_loop().run_in_executor(threads, work)

    async def view(self, table: Table, viewer: Viewer) -> bytes:
        if table.has_view(viewer):
            return table.view(viewer)
        return await self.compute(table, lambda: table.view(viewer))

    async def changes(self, table: Table, first: int, last: int) -> list[ChangeRow]:
        """The changes with those seqs and between, from memory if they are the latest."""
        if first > table.seq - RECENT_CHANGES:
            async with self._lock(f"{table.id} recent"):
                if not table.recent or table.recent[0].seq > first:
                    table.recent = tuple(await self.store.changes(table.id, first, table.seq))
                    self._weigh_again(table)
            found = [change for change in table.recent if first <= change.seq <= last]
        else:
            found = await self.store.changes(table.id, first, last)
        if len(found) <= last - first:
            raise _unknown_game()
        return found

    def forget(self, game_id: str) -> None:
        self._cache.pop(game_id, None)

    def _lock(self, name: str) -> asyncio.Lock:
        lock = self._locks.get(name)
        if lock is None:
            lock = self._locks[name] = asyncio.Lock()
        return lock

    async def _restore(self, row: GameRow) -> Table:
        async def fetch(digest: str) -> bytes:
            if (resolved := await self.store.resolved(digest)) is None:
                raise _unknown_game()
            return resolved

        setup, state = documents_of(row)
        rulebook = await self.rulebooks.stored(row.digest, fetch, setup.untrusted)
        await self.rulebooks.prepare(rulebook, setup.players)
        table = Table(row.id, row.seq, setup, state, rulebook, None, size_of(row))
        if row.snapshot is not None:
            snapshot = msgspec.json.decode(row.snapshot)
            table.game = await self.compute(table, lambda: rulebook.rules.restore(snapshot, narrate=True))
        return table

    def _stored(self, table: Table) -> Table:
        self._remember(table)
        for listener in self.on_change:
            listener(table)
        return table

    def _remember(self, table: Table) -> Table:
        # A table whose rules the other cache has let go is not kept, or it would keep them alive.
        if self.rulebooks.keep(table.rulebook) is table.rulebook:
            self._cache[table.id] = table
        else:
            self.forget(table.id)
        return table

    def _weigh_again(self, table: Table) -> None:
        """The cache weighs a table only as it goes in, and this one has grown since."""
        if self._cache.get(table.id) is table:
            self.forget(table.id)
            self._cache[table.id] = table

    def _forget_rulebook(self, digest: str) -> None:
        for game_id in [game_id for game_id, table in self._cache.items() if table.rulebook.digest == digest]:
            self.forget(game_id)


def documents_of(row: GameRow) -> tuple[Setup, State]:
    if msgspec.json.decode(row.setup, type=_Versioned).format > FORMAT:
        raise RecordError("It was made by a newer version of Turnout.")
    setup, state = msgspec.json.decode(row.setup, type=Setup), msgspec.json.decode(row.state, type=State)
    return msgspec.structs.replace(setup, players=len(state.seats)), state


def _weight(table: Table) -> int:
    views = (table.setup.players + 1) * 2 * table.size
    return min(4096 + 4 * table.size + views + sum(len(change.log) for change in table.recent), CACHE_BYTES)


def _unknown_game() -> Refusal:
    return Refusal("unknown_game", "There is no game with this id. It may have been deleted.")
