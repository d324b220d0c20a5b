"""Shares a worker's one interpreter out, so that nobody's heavy work slows other people's moves.

Each payer has an account for each kind of heavy work. An account does one thing at a time and, while people
are playing, rests afterwards in proportion to what that cost. Threads alone would not do: a move gives the
interpreter up a dozen times, and would wait for it each time.
"""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from cachetools import LRUCache

from turnout.api import callers, settings
from turnout.api.problems import Refusal

T = TypeVar("T")

_REST = 4  # times as long as the work, for each account that is at work
_BRIEF_SECONDS = 0.002  # work so short needs only to keep out from under a move
_PLAYING_SECONDS = 30  # after a move, for which people count as playing
_THREADS = 16
_ACCOUNTS = 10_000


class Lane(NamedTuple):
    name: str
    allowance: float  # seconds of rest that an idle account has in hand
    after_moves: bool = True


POSTED_MOVES = Lane("quick moves by posted rules", float("inf"), after_moves=False)
SLOW_MOVES = Lane("slow moves", 2, after_moves=False)
COMPILING = Lane("compiling", 2, after_moves=False)
POSTED_RULES = Lane("reading posted rules", 2)
SENTENCES = Lane("reading sentences", 2)
READS = Lane("long reads", 0.2)
CLOCKS = Lane("clocks", 0.2)
BOTS = Lane("bots", 0)
WEIGHING = Lane("weighing rules", 0.2)


class _OldestFirst:
    """A lock that finishes one request before it begins the next, so that few hold half-made games."""

    def __init__(self) -> None:
        self._held = False
        self._queue: asyncio.PriorityQueue[tuple[float, int, asyncio.Future[None]]] = asyncio.PriorityQueue()
        self._numbers = itertools.count()

    async def __aenter__(self) -> None:
        if self._held:
            handed = asyncio.get_running_loop().create_future()
            self._queue.put_nowait((callers.began(), next(self._numbers), handed))
            try:
                await handed
            except asyncio.CancelledError:
                if not handed.cancelled():
                    self._hand_on()
                raise
        self._held = True

    async def __aexit__(self, *_: object) -> None:
        self._hand_on()

    def _hand_on(self) -> None:
        while not self._queue.empty():
            if not (handed := self._queue.get_nowait()[2]).cancelled():
                return handed.set_result(None)
        self._held = False


@dataclass(slots=True)
class Account:
    lock: _OldestFirst = field(default_factory=_OldestFirst)
    waiting: int = 0
    rest: float = 0  # for each second of the work under way
    rested_at: float = 0
    yields_until: float = 0  # it waits on until then, if a move is being made

    def charge(self, seconds: float) -> None:
        self.yields_until = time.monotonic() + seconds * self.rest
        self.rested_at += seconds * (1 + (self.rest / _REST if seconds < _BRIEF_SECONDS else self.rest))

    def timed(self, work: Callable[[], T]) -> T:
        """By the wall: on a busy machine, work holds the interpreter for longer than it has the processor."""
        began = time.monotonic()
        try:
            return work()
        finally:
            self.charge(time.monotonic() - began)


class _Moves:
    """Counts those that are being made."""

    def __init__(self) -> None:
        self.count, self.all_made = 0, asyncio.Event()

    def __enter__(self) -> None:
        self.count += 1
        self.all_made.clear()

    def __exit__(self, *_: object) -> None:
        self.count -= 1
        if not self.count:
            self.all_made.set()


class Shares:
    def __init__(self, limited: bool) -> None:
        self._limited = limited
        self._threads = ThreadPoolExecutor(_THREADS, "turnout-work")
        self._accounts: LRUCache[tuple[str | None, Lane], Account] = LRUCache(_ACCOUNTS)
        self._at_work = 0
        self._moves = _Moves()
        self._moved = [("", -float("inf"))] * 2  # where and when, for the last two places

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def move(self, place: str) -> AbstractContextManager[None]:
        """A person is changing a table. Work for the same place need not rest for them."""
        self._moved = [(place, time.monotonic()), self._moved[self._moved[0][0] == place]]
        return self._moves

    async def run(self, lane: Lane, work: Callable[[], T], place: str = "", on: Executor | None = None) -> T:
        async with self.turn(lane, place) as account:
            return await self.on_a_thread(lambda: account.timed(work), on)

    async def on_a_thread(self, work: Callable[[], T], on: Executor | None = None) -> T:
        return await asyncio.get_running_loop().run_in_executor(on or self._threads, work)

    @contextlib.asynccontextmanager
    async def turn(self, lane: Lane, place: str = "") -> AsyncIterator[Account]:
        cause = callers.current()
        account = self._accounts.get((cause.payer, lane)) or self._accounts.setdefault(
            (cause.payer, lane), Account()
        )
        if (
            self._limited
            and cause.payer
            and not cause.chore
            and account.waiting >= settings.WAITING_FROM_AN_ADDRESS
        ):
            detail = f"This address has {account.waiting} requests waiting their turn, for {lane.name}."
            raise Refusal("rate_limited", detail, retry_after=2)
        counts = lane is not POSTED_MOVES
        self._at_work += counts and not account.waiting
        account.waiting += 1
        try:
            async with account.lock:
                await self._rest(account, lane, place)
                yield account
        finally:
            account.waiting -= 1
            self._at_work -= counts and not account.waiting

    async def _rest(self, account: Account, lane: Lane, place: str) -> None:
        now = time.monotonic()
        playing = now < self._moved[self._moved[0][0] == place][1] + _PLAYING_SECONDS
        if not playing or lane is POSTED_MOVES:
            account.rest, account.rested_at = 0, now - min(lane.allowance, _PLAYING_SECONDS)
            await asyncio.sleep(0)  # whoever has come meanwhile is heard first
            return
        account.rest = _REST * self._at_work
        account.rested_at = max(account.rested_at, now - lane.allowance)
        await asyncio.sleep(max(0, account.rested_at - now))
        longest = account.yields_until - time.monotonic()
        if lane.after_moves and self._moves.count and longest > 0:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(longest):
                    await self._moves.all_made.wait()
