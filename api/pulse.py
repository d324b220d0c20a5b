"""Knows when no server could take a move, so that clocks and expiry can leave that time out."""

from __future__ import annotations

import asyncio
import contextlib
import logging
import math
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from turnout.api import clock
from turnout.api.problems import Refusal
from turnout.api.storage import beats
from turnout.api.storage.beats import EVERY_GAME, QUICK_SECONDS, SLOW_SECONDS, Outage
from turnout.api.storage.database import Database

_READY_SECONDS = 2  # that a probe waits for the database
_OVERLAP_SECONDS = 60  # outages are read again from so far back, as another server's clock may be behind
_log = logging.getLogger("turnout.storage")


class Pulse:
    def __init__(self, database: Database, always_quick: bool) -> None:
        self.on_outage: list[Callable[[], None]] = []
        self._database, self._always_quick = database, always_quick
        self._outages: dict[str, dict[float, float]] = defaultdict(dict)  # by game, each end by its beginning
        self._last_end = self._known_until = 0.0
        self._stalled: dict[str, float] = {}
        self._beat_at = self._proved_at = 0.0
        self._wanted_at = -math.inf  # a clock may be about to start, which the database does not yet show
        self._quick = False
        self._failures = 0
        self._beating = asyncio.Lock()

    async def run(self) -> None:
        while True:
            with contextlib.suppress(Refusal, MemoryError):
                if self._quick or self._failures != self._database.failures or self._is_older(SLOW_SECONDS):
                    async with self._beating:
                        await self._beat()
            await asyncio.sleep(QUICK_SECONDS)

    async def catch_up(self) -> None:
        """Before a clock is started or judged: every outage so far is known, and the next will be seen."""
        self._wanted_at = time.monotonic()
        if self._is_behind():
            await self._unless_done(self._is_behind)

    async def check(self) -> None:
        """Refuses unless a move could be stored now."""

        def unproved() -> bool:
            return self._failures != self._database.failures or time.time() > self._proved_at + QUICK_SECONDS

        try:
            async with asyncio.timeout(_READY_SECONDS):
                await self._unless_done(unproved, prove_room=True)
        except TimeoutError:
            raise Refusal("unavailable", "The database is locked, or is too slow to answer.") from None

    def stall(self, game_id: str, since: float) -> None:
        """A change to this game could not be stored. Its clock stands until its row is found free."""
        self._stalled.setdefault(game_id, since)

    async def excuse(self, outage: Outage) -> None:
        await self._database.write(partial(beats.note, outage=outage))

    def lost_since(self, since: float, game_id: str = EVERY_GAME) -> float:
        """The seconds of outage since then."""
        if since >= self._last_end:
            return 0
        return sum(ended - began for began, ended in self._spans(since, game_id))

    def before(self, seconds: float) -> float:
        """The time so many seconds of service ago."""
        then = clock.now() - seconds
        for began, ended in self._spans(0, EVERY_GAME):
            if ended > then:
                then -= ended - began
        return then

    def _spans(self, since: float, game_id: str) -> Iterator[tuple[float, float]]:
        """Outages since then, the latest first, with no moment in two of them."""
        found = [span for each in {EVERY_GAME, game_id} for span in self._outages.get(each, {}).items()]
        until = self._last_end
        for ended, began in sorted(((ended, began) for began, ended in found if ended > since), reverse=True):
            if max(began, since) < min(ended, until):
                yield max(began, since), min(ended, until)
                until = began

    def _is_older(self, seconds: float) -> bool:
        return (
            not 0 <= time.time() - self._beat_at <= seconds
        )  # not monotonic, which stops while a laptop sleeps

    def _is_behind(self) -> bool:
        return not self._quick or self._is_older(2 * QUICK_SECONDS)

    async def _unless_done(self, needed: Callable[[], bool], prove_room: bool = False) -> None:
        """Callers who come together share one beat, or one failure."""
        failures = self._database.failures
        async with self._beating:
            if needed():
                if failures != self._database.failures:
                    raise Refusal("unavailable", "The database cannot be written to. Try again shortly.")
                await self._beat(prove_room)

    async def _beat(self, prove_room: bool = False) -> None:
        failures, began = self._database.failures, clock.now()
        prove_room = prove_room or failures != self._failures  # a small write may fit where a move did not
        beat = await self._database.write(
            partial(
                beats.beat,
                quick=self._always_quick or time.monotonic() < self._wanted_at + SLOW_SECONDS,
                prove_room=prove_room,
                stalled=dict(self._stalled),
                known_until=self._known_until,
            )
        )
        self._beat_at, self._quick, self._failures = time.time(), beat.quick, failures
        if prove_room:
            self._proved_at = self._beat_at
        for game_id in beat.freed:
            del self._stalled[game_id]
        news = [each for each in beat.outages if self._outages[each.game_id].get(each.began) != each.ended]
        for outage in news:
            self._outages[outage.game_id][outage.began] = outage.ended
            self._last_end = max(self._last_end, outage.ended)
            if outage.game_id == EVERY_GAME and outage.ended >= began:
                _log.info("clocks stood still", extra={"seconds": round(outage.ended - outage.began, 1)})
        self._known_until = began - _OVERLAP_SECONDS
        for listener in self.on_outage if news else ():
            listener()
