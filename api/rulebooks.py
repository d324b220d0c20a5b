"""Compiled rules, made off the event loop and kept in a cache of bounded size."""

from __future__ import annotations

import asyncio
import contextvars
import hashlib
import math
import os
import time
import weakref
import zlib
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

import msgspec
from cachetools import LRUCache

import turnout
from turnout import Library, Rules, RuleText
from turnout.api import observability, weights
from turnout.api.posted_rules import mark_posted, with_audits
from turnout.api.problems import Refusal
from turnout.api.shares import COMPILING, POSTED_RULES, WEIGHING, Shares
from turnout.core.checks import find_disclosures, find_faults
from turnout.core.errors import Problem

T = TypeVar("T")

CACHE_BYTES = 96 * 1024 * 1024
MOST_CACHED = 64
_REMEMBERED_REQUESTS = 1024
_MOST_POSTS_WAITING = 128
_SLOW_SECONDS = 0.003
_WORK_BETWEEN_WEIGHINGS = 0.02, 3.0  # seconds of play, at first and at most
_RULE_FILES = (".yaml", ".yml", ".json")


@dataclass
class Rulebook:
    rules: Rules
    digest: str
    stored: bytes  # the resolved rules, packed
    weight: int = 0  # bytes of memory
    description: dict[str, Any] | None = None
    prepared: set[int] = field(default_factory=set)  # numbers of players
    pace: float = 0  # seconds that running these rules has lately taken, each time
    worked: float = 0
    weigh_at: float = _WORK_BETWEEN_WEIGHINGS[0]  # rules remember what they work out, so they grow in play

    @property
    def is_slow(self) -> bool:
        return self.pace > _SLOW_SECONDS

    def describe(self) -> dict[str, Any]:
        self.description = self.description or with_audits(self.rules.describe(), self.rules)
        return self.description

    def weighed(self) -> Rulebook:
        self.weight = weights.of_all_in(self)
        return self

    def timed(self, work: Callable[..., T], *arguments: object) -> T:
        began = time.thread_time()
        try:
            return work(*arguments)
        finally:
            seconds = time.thread_time() - began
            self.pace += (seconds - self.pace) / 16
            self.worked += seconds

    @classmethod
    def of(cls, rules: Rules) -> Rulebook:
        resolved = msgspec.json.encode(rules.resolved())
        return cls(rules, rules.digest, zlib.compress(resolved))

    @classmethod
    def unpack(cls, digest: str, stored: bytes) -> Rulebook:
        resolved = zlib.decompress(stored)
        return cls(Rules.from_resolved(msgspec.json.decode(resolved)), digest, stored)


class _Cache(LRUCache[str, Rulebook]):
    def __init__(self, evicted: Callable[[str], None]) -> None:
        super().__init__(
            CACHE_BYTES, lambda book: min(max(book.weight, CACHE_BYTES // MOST_CACHED), CACHE_BYTES)
        )
        self._evicted = evicted

    def popitem(self) -> tuple[str, Rulebook]:
        digest, rulebook = super().popitem()
        self._evicted(digest)
        return digest, rulebook


class Rulebooks:
    def __init__(self, folders: Sequence[str], shares: Shares) -> None:
        self.folders, self._shares = tuple(folders), shares
        self._weighing: set[asyncio.Task[None]] = set()
        self.on_eviction: Callable[[str], None] = lambda digest: None
        self._library = Library(self.folders, paths=False)
        self._cache = _Cache(lambda digest: self.on_eviction(digest))
        self._digests: LRUCache[bytes, str] = LRUCache(_REMEMBERED_REQUESTS)
        self._unpacking: dict[str, asyncio.Future[Rulebook]] = {}
        self._listing: tuple[object, Any] | None = None
        # Strangers' text has a queue and a library of its own, so that it delays no other game's start.
        self._own = ThreadPoolExecutor(1, "turnout-rules")
        self._posted = ThreadPoolExecutor(1, "turnout-posted-rules")
        self._posted_library = Library(self.folders, paths=False)
        self._posts_waiting = 0

    def close(self) -> None:
        for task in self._weighing:
            task.cancel()
        for threads in (self._own, self._posted):
            threads.shutdown(wait=False, cancel_futures=True)

    def encode_discreetly(self, reply: object) -> bytes:
        """JSON in which the operator's files are named within their folder, and not by where that is."""
        encoded = msgspec.json.encode(reply, enc_hook=str)
        for folder in self.folders:
            encoded = encoded.replace(msgspec.json.encode(os.path.join(folder, ""))[1:-1], b"")
        return encoded

    async def browse(self, look: Callable[[Library], T]) -> T:
        return await self._shares.run(COMPILING, lambda: look(self._library), on=self._own)

    async def listing(self, make: Callable[[Library], Any]) -> Any:
        """As `browse`, but made again only when a file has changed."""
        edition = await self._edition()
        if self._listing is None or self._listing[0] != edition:
            self._listing = (edition, await self.browse(make))
        return self._listing[1]

    async def describe(self, rulebook: Rulebook) -> dict[str, Any]:
        return rulebook.description or await self._grow(rulebook, rulebook.describe)

    async def prepare(self, rulebook: Rulebook, players: int) -> None:
        """The first game for each number of players compiles some more."""
        if players not in rulebook.prepared:
            await self._grow(rulebook, lambda: rulebook.rules.machine(players, "narrating"))
            rulebook.prepared.add(players)

    async def _grow(self, rulebook: Rulebook, work: Callable[[], T]) -> T:
        """Callers who come together wait in turn, and all but the first find the work done."""
        made = await self._shares.run(COMPILING, work)
        self.weigh_soon(rulebook)
        return made

    def weigh_soon(self, rulebook: Rulebook) -> None:
        if rulebook.weigh_at == math.inf:  # it is waiting to be weighed
            return
        rulebook.weigh_at = math.inf
        task = asyncio.create_task(self._weigh(weakref.ref(rulebook)), context=contextvars.Context())
        self._weighing.add(task)
        task.add_done_callback(self._weighing.discard)
        task.add_done_callback(observability.log_failure)

    async def _weigh(self, reference: weakref.ref[Rulebook]) -> None:
        async with self._shares.turn(WEIGHING) as account:
            if (rulebook := reference()) is None or self._cache.get(rulebook.digest) is not rulebook:
                return
            first, most = _WORK_BETWEEN_WEIGHINGS
            rulebook.weigh_at = rulebook.worked + min(first + 2 * rulebook.worked, most)
            weigh = partial(account.timed, partial(weights.of_all_in, rulebook))
            rulebook.weight = await self._shares.on_a_thread(weigh)
        if self._cache.get(rulebook.digest) is rulebook:
            del self._cache[rulebook.digest]
            self._cache[rulebook.digest] = rulebook

    def forget_all(self) -> None:
        while self._cache:
            self._cache.popitem()

    async def _edition(self) -> object:
        return await asyncio.to_thread(_edition, self.folders) if self.folders else None

    async def load(
        self, variant: str, options: dict[str, Any] | None = None, house_rules: Sequence[str | RuleText] = ()
    ) -> Rulebook:
        """The rules as the files now have them."""
        edition = await self._edition()
        texts = [
            each if isinstance(each, str) else (repr(each), getattr(each, "title", None))
            for each in house_rules
        ]
        key = hashlib.sha256(repr((variant, options or {}, texts, edition)).encode()).digest()
        if rulebook := self._cache.get(self._digests.get(key, "")):
            return rulebook

        def compile_them(library: Library) -> Rulebook:
            rules = turnout.load(variant, options, house_rules, library=library)
            return Rulebook.of(mark_posted(rules, house_rules, library)).weighed()

        rulebook = await self._in_turn(
            house_rules, compile_them, lambda: self._cache.get(self._digests.get(key, ""))
        )
        self._digests[key] = rulebook.digest
        return self.keep(rulebook)

    async def faults(
        self, variant: str, options: dict[str, Any] | None, house_rules: Sequence[str | RuleText]
    ) -> tuple[list[Problem], list[Problem]]:
        """What is wrong with rules that load, and what they disclose. They are read afresh."""

        def examine(library: Library) -> tuple[list[Problem], list[Problem]]:
            rules = turnout.load(variant, options, house_rules, library=library)
            return find_faults(rules), find_disclosures(rules)

        return await self._in_turn(house_rules, examine)

    async def _in_turn(
        self,
        house_rules: Sequence[str | RuleText],
        work: Callable[[Library], T],
        done_meanwhile: Callable[[], T | None] = lambda: None,
    ) -> T:
        posted = any(isinstance(each, RuleText) for each in house_rules)
        threads, library = (self._posted, self._posted_library) if posted else (self._own, self._library)
        if posted and self._posts_waiting >= _MOST_POSTS_WAITING:
            raise Refusal("rate_limited", "The server is busy reading other rules.", retry_after=2)
        self._posts_waiting += posted
        try:
            async with self._shares.turn(POSTED_RULES if posted else COMPILING) as account:
                return done_meanwhile() or await self._shares.on_a_thread(
                    partial(account.timed, partial(work, library)), threads
                )
        finally:
            self._posts_waiting -= posted

    async def stored(
        self, digest: str, fetch: Callable[[str], Awaitable[bytes]], untrusted: bool
    ) -> Rulebook:
        """The rules that a stored game began with. However many games ask at once, they compile once."""
        if rulebook := self._cache.get(digest):
            return rulebook
        packed = await fetch(digest)
        if rulebook := self._cache.get(digest):
            return rulebook
        if digest not in self._unpacking:
            threads = self._posted if untrusted else self._own
            unpacking = asyncio.create_task(
                self._shares.run(COMPILING, lambda: Rulebook.unpack(digest, packed).weighed(), on=threads)
            )
            self._unpacking[digest] = unpacking
            unpacking.add_done_callback(lambda _: self._unpacking.pop(digest))
        return self.keep(await asyncio.shield(self._unpacking[digest]))

    def keep(self, rulebook: Rulebook) -> Rulebook:
        """Marks it as just used, and gives the cache's own copy."""
        kept = self._cache.get(rulebook.digest)
        if kept is None:
            kept = self._cache[rulebook.digest] = rulebook
        return kept


def _edition(folders: Sequence[str]) -> list[tuple[object, ...]]:
    """Differs whenever a rule file in the folders is added, edited or removed."""
    found: list[tuple[object, ...]] = []
    for folder in folders:
        for parent, _, names in os.walk(folder):
            for path in (os.path.join(parent, name) for name in names if name.lower().endswith(_RULE_FILES)):
                try:
                    status = os.stat(path)
                except OSError:
                    continue
                found.append((path, status.st_mtime_ns, status.st_ctime_ns, status.st_size))
    return sorted(found)
