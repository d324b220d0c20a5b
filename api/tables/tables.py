"""Reads tables and stores their changes.

A worker caches tables but never trusts its cache: a read asks the database, a change is stored only if the
seq is still the one it was made on, and a refusal is given only once the table is known to be current.
"""

from __future__ import annotations

import asyncio
import contextlib
import copy
import dataclasses
import re
import time
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from functools import partial
from typing import NamedTuple, TypeVar
from weakref import WeakValueDictionary

import msgspec
from cachetools import LRUCache

from turnout.api import callers, shares, weights
from turnout.api.budgets import Budgets
from turnout.api.problems import Refusal
from turnout.api.pulse import Pulse
from turnout.api.rulebooks import Rulebook, Rulebooks
from turnout.api.storage.rows import Advance, ChangeRow, GameRow, ReplyRow
from turnout.api.storage.store import Store
from turnout.api.tables.draft import RECENT_CHANGES, Draft, size_of
from turnout.api.tables.rounds import Rounds
from turnout.api.tables.state import FORMAT, Setup, State
from turnout.api.tables.table import Table, Upkeep, Viewer
from turnout.core.errors import RecordError, TurnoutError

T = TypeVar("T")
Edit = Callable[[Draft], Awaitable[None] | None]

CACHE_BYTES = 48 * 1024 * 1024
_GAME_ID = re.compile("[0-9a-f]{24}")
_LONG_READ_BYTES = 200_000
_LANES = {"clock": shares.CLOCKS, "bots": shares.BOTS}
_STORING_SECONDS = 0.0003  # a share of what a change costs besides its rules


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
    def __init__(
        self, store: Store, rulebooks: Rulebooks, budgets: Budgets, pulse: Pulse, sharing: shares.Shares
    ) -> None:
        self.store, self.rulebooks, self.budgets, self.pulse = store, rulebooks, budgets, pulse
        self.on_change: list[Callable[[Table], None]] = []
        self._shares, self._rounds = sharing, Rounds()
        self._cache: LRUCache[str, Table] = LRUCache(CACHE_BYTES, _weight)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        rulebooks.on_eviction = self._forget_rulebook

    async def current(self, game_id: str) -> Table:
        known = self._cache.get(game_id)
        row = await self.store.game(game_id) if _GAME_ID.fullmatch(game_id) else None
        if row is None:
            self.forget(game_id)
            raise unknown_game()
        cached = self._cache.get(game_id)
        if cached is not None and cached.seq == row.seq:
            return self._with_time_back(cached)
        table = await self._restore(row)
        cached = self._cache.get(game_id)
        if cached is not None and cached is not known and cached.seq >= row.seq:
            table = cached  # it moved on while this was being read
        return self._with_time_back(self._remember(table))

    async def at_least(self, game_id: str, seq: int) -> Table:
        """The table at that seq or later. Many callers cost one query, or none."""
        table = self._cache.get(game_id)
        if table is None or table.seq < seq:
            async with self._lock(game_id):
                table = self._cache.get(game_id)
                if table is None or table.seq < seq:
                    table = await self.current(game_id)
        return self._with_time_back(table)

    async def add(self, draft: Draft) -> Table:
        """Stores a new table at its caller's expense, unless there is one with its id."""
        payer = callers.current().payer
        self.budgets.check_new_game(payer)
        if draft.table.setup.timer is not None:
            await self.pulse.catch_up()
        await self.compute(draft.table, draft.finish)
        table = draft.changed
        table.upkeep.payer = payer
        draft.add_bytes(len(table.rulebook.stored))
        row = draft.row._replace(payer=payer)
        if not await self.store.add(row, draft.change, table.rulebook.stored, table.setup.metadata):
            return await self.current(table.id)
        self.budgets.charge(payer, row.stored_bytes)
        return self._stored(table)

    async def change(self, game_id: str, edit: Edit, receipt: Callable[[], Receipt] | None = None) -> Table:
        """Applies `edit` to the latest table and stores the outcome. A game that is then too long ends."""
        async with self._lock(game_id):
            table = await self._change(game_id, edit, receipt)
            if self._why_too_long(table):
                with contextlib.suppress(Refusal):  # what was stored stands, and the next change tries again
                    return await self._change(game_id, self._end_if_too_long, None)
            return table

    async def _change(self, game_id: str, edit: Edit, receipt: Callable[[], Receipt] | None) -> Table:
        """Goes again if it loses a race."""
        table, confirmed = self._cache.get(game_id), False
        while True:
            if table is None:
                table, confirmed = await self.current(game_id), True
            try:
                with (
                    contextlib.nullcontext() if callers.current().chore else self._shares.move(_place(table))
                ):
                    changed = await self._attempt(table, edit, receipt)
            except (Refusal, TurnoutError, NoChange) as error:
                if isinstance(error, Refusal) and error.code == "unavailable":
                    raise
                if not confirmed and (latest := await self.current(game_id)).seq != table.seq:
                    table, confirmed = latest, True
                    continue
                if isinstance(error, NoChange):
                    return self._with_time_back(table)
                raise
            if changed is not None:
                return self._stored(changed)
            lost, table, confirmed = table, await self.current(game_id), True
            if table.seq == lost.seq:  # then it was the idempotency key that had been used
                raise Refusal("idempotency_mismatch", "This Idempotency-Key has been used.")

    async def _attempt(self, table: Table, edit: Edit, receipt: Callable[[], Receipt] | None) -> Table | None:
        if table.setup.timer is not None:
            await self.pulse.catch_up()
            table = self._with_time_back(table)
        draft, payer = Draft(table), table.upkeep.payer
        if (pending := await self._in_steps(draft, edit, Draft.finish)) is not None:
            await pending
            await self._in_steps(draft, Draft.finish)
        if draft.state.status != "finished":  # a game can always be ended
            self.budgets.check_change(payer, for_people=True)
        changed, reply = draft.changed, None
        if receipt is not None:
            key, fingerprint, viewer = receipt()
            reply = ReplyRow(table.id, key, fingerprint, zlib.compress(await self.view(changed, viewer), 1))
            draft.add_bytes(reply.size)
        try:
            if not await self.store.advance(Advance(draft.row, draft.change, reply)):
                return None
        except Refusal:
            if table.next_deadline() is not None:
                self.pulse.stall(table.id, changed.upkeep.changed_at)
            raise
        self.budgets.charge(payer, changed.upkeep.stored_bytes - table.upkeep.stored_bytes)
        return changed

    async def _in_steps(self, draft: Draft, *steps: Edit) -> Awaitable[None] | None:
        """Stops at a step that has something to wait for, and gives that."""
        table, rulebook, left = draft.table, draft.table.rulebook, [*steps]

        def while_quick() -> Iterator[Awaitable[None] | None]:
            while left and not rulebook.is_slow:
                yield rulebook.timed(left.pop(0), draft)
            if not left and draft.mover is not None and not rulebook.is_slow:
                rulebook.timed(draft.show, draft.mover)

        pending = None
        if not (callers.current().chore or table.setup.untrusted):
            self._weigh_if_due(rulebook)
            pending = await self._rounds.take(while_quick())
        while left and pending is None:
            pending = await self.compute(table, partial(left.pop(0), draft))
        return pending

    def _why_too_long(self, table: Table) -> str | None:
        playing = table.state.status == "playing"
        return self.budgets.why_too_long(table.upkeep.stored_bytes, table.seq) if playing else None

    def _end_if_too_long(self, draft: Draft) -> None:
        if (why := self._why_too_long(draft.table)) is None:
            raise NoChange
        draft.abandon(why)

    def _with_time_back(self, table: Table) -> Table:
        """The table with its deadlines moved on by any outage since it was stored. That is not a change."""
        if table.setup.timer is None:
            return table
        upkeep = table.upkeep
        lost = self.pulse.lost_since(upkeep.changed_at, table.id)
        if lost <= upkeep.time_given_back or not any(table.state.deadlines):
            return table
        state, more = copy.copy(table.state), lost - upkeep.time_given_back
        state.deadlines = tuple(at and round(at + more, 3) for at in state.deadlines)
        if state.undo is not None and state.undo.paused_until > upkeep.changed_at:
            state.undo = msgspec.structs.replace(state.undo, paused_until=state.undo.paused_until + more)
        later = dataclasses.replace(
            table, state=state, upkeep=dataclasses.replace(upkeep, time_given_back=lost), _views={}
        )
        return self._remember(later) if self._cache.get(table.id) is table else later

    async def compute(self, table: Table, work: Callable[[], T]) -> T:
        """Runs the table's rules. For a person that is at once, unless they are slow or a stranger's."""
        rulebook, untrusted = table.rulebook, table.setup.untrusted
        self._weigh_if_due(rulebook)
        if lane := _LANES.get(callers.current().chore or ""):
            async with self._shares.turn(lane) as account:
                account.charge(_STORING_SECONDS)
                timed = partial(account.timed, partial(rulebook.timed, work))
                return await self._shares.on_a_thread(timed) if untrusted or rulebook.is_slow else timed()
        if not rulebook.is_slow:
            if not untrusted:
                return rulebook.timed(work)
            async with self._shares.turn(shares.POSTED_MOVES):
                if not rulebook.is_slow:  # the move before may have shown that they are
                    return await self._shares.on_a_thread(partial(rulebook.timed, work))
        return await self._shares.run(shares.SLOW_MOVES, partial(rulebook.timed, work), _place(table))

    def _weigh_if_due(self, rulebook: Rulebook) -> None:
        if rulebook.worked > rulebook.weigh_at:
            self.rulebooks.weigh_soon(rulebook)

    async def slowly(self, table: Table, work: Callable[[], T]) -> T:
        """Runs a long read off the event loop, at its caller's expense."""
        return await self._shares.run(shares.READS, work, _place(table))

    @contextlib.asynccontextmanager
    async def reading(self, table: Table, changes: int) -> AsyncIterator[None]:
        """Around each part of reading so many of a table's changes. A long read waits its turn."""
        if changes <= RECENT_CHANGES or table.upkeep.stored_bytes * changes < _LONG_READ_BYTES * table.seq:
            yield
            return
        async with self._shares.turn(shares.READS, _place(table)) as account:
            began = time.monotonic()
            try:
                yield
            finally:
                account.charge(time.monotonic() - began)

    async def view(self, table: Table, viewer: Viewer) -> bytes:
        if table.has_view(viewer):
            return table.view(viewer)
        view = await self.compute(table, lambda: table.view(viewer))
        if len(view) > table.usual_view:
            self._weigh_again(table)
        return view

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
            raise unknown_game()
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
                raise unknown_game()
            return resolved

        setup, state = documents_of(row)
        rulebook = await self.rulebooks.stored(row.digest, fetch, setup.untrusted)
        await self.rulebooks.prepare(rulebook, setup.players)
        table = Table(
            row.id, row.seq, setup, state, rulebook, None, size_of(row.setup, row.state, row.snapshot)
        )
        table.upkeep = Upkeep(row.payer, row.stored_bytes, row.changed_at)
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


def _place(table: Table) -> str:
    """Tables with the same slow rules are one place, or each would rest for the others."""
    return table.rulebook.digest if table.rulebook.is_slow else table.id


def _weight(table: Table) -> int:
    game = 0 if table.game is None else 5 * table.size + weights.of_moves(table.game)
    views = (table.setup.players + 1) * table.usual_view + table.upkeep.large_views
    return min(4096 + game + views + sum(change.size for change in table.recent), CACHE_BYTES)


def unknown_game() -> Refusal:
    return Refusal("unknown_game", "There is no game with this id. It may have been deleted.")
