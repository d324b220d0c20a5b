"""Who is at a table. It is no part of the game's state, so it never makes a move stale.

Each worker notes when it last heard from each token, and writes that down for the others now and then.
"""

from __future__ import annotations

import asyncio
import contextlib
import secrets
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import msgspec

from turnout.api import clock, settings
from turnout.api.problems import Refusal
from turnout.api.pulse import Pulse
from turnout.api.storage import sightings
from turnout.api.storage.database import Database
from turnout.api.storage.sightings import Sighting
from turnout.api.tables.table import Table
from turnout.api.wire.games import SeatPresence

_TICK_SECONDS = 0.25
_REWRITE_SECONDS = 15  # between two writes about one token
_TRUSTED_SECONDS = 3 * _REWRITE_SECONDS  # after which a stream is taken to have died with its worker
_SWEEP_SECONDS = 60

Holder = tuple[str, str]  # a game's id, and the hash of one of its tokens


class Roll(NamedTuple):
    """All that presence needs to know of a table."""

    game_id: str
    created_at: float
    token_hashes: tuple[str | None, ...]

    @classmethod
    def of(cls, table: Table) -> Roll:
        return cls(table.id, table.setup.created_at, tuple(seat.token_hash for seat in table.state.seats))


class Presence:
    def __init__(self, database: Database, pulse: Pulse) -> None:
        self._database, self._pulse, self._worker = database, pulse, secrets.token_hex(8)
        self._streams: Counter[Holder] = Counter()
        self._heard: dict[Holder, float] = {}
        self._written: dict[Holder, Sighting] = {}
        self._began = clock.now()  # a worker that has just come up has had no time to hear from anybody

    def heard_from(self, game_id: str, token_hash: str) -> None:
        self._heard[game_id, token_hash] = clock.now()

    def stream_opened(self, game_id: str, token_hash: str) -> None:
        self._streams[game_id, token_hash] += 1
        self.heard_from(game_id, token_hash)

    def stream_closed(self, game_id: str, token_hash: str) -> None:
        holder = game_id, token_hash
        self._streams[holder] -= 1
        if not self._streams[holder]:
            del self._streams[holder]
        self.heard_from(*holder)

    async def at(self, rolls: Sequence[Roll]) -> list[list[SeatPresence]]:
        """For each table, each of its seats."""
        others: dict[Holder, list[Sighting]] = defaultdict(list)
        for sighting in await sightings.of_games(self._database, [roll.game_id for roll in rolls]):
            others[sighting.game_id, sighting.token_hash].append(sighting)
        now = clock.now()

        def seat_presence(roll: Roll, seat: int, token_hash: str | None) -> SeatPresence:
            if token_hash is None:
                return SeatPresence(seat, False, False)
            holder = roll.game_id, token_hash
            seen = others.get(holder, ())
            connected = holder in self._streams or any(
                each.streaming and each.worker != self._worker and each.at > now - _TRUSTED_SECONDS
                for each in seen
            )
            # A stream that died with its worker may have been open until the write that never came.
            times = [each.at + each.streaming * _REWRITE_SECONDS for each in seen if self._counts(each)]
            last = max(roll.created_at, self._began, self._heard.get(holder, 0), *times)
            away = now - last - self._pulse.lost_since(last)
            return SeatPresence(seat, connected, connected or away < settings.PRESENCE_GRACE_SECONDS)

        return [[seat_presence(roll, *each) for each in enumerate(roll.token_hashes)] for roll in rolls]

    def _counts(self, sighting: Sighting) -> bool:
        """What this worker still has in mind is newer than what it wrote."""
        return sighting.worker != self._worker or (sighting.game_id, sighting.token_hash) not in self._heard

    async def gone_from(self, table: Table) -> set[str]:
        """The hashes of the seats' tokens that nobody has used within the grace."""
        await asyncio.sleep(3 * _TICK_SECONDS)  # for what another worker heard just now to be written
        await self._pulse.check()
        roll = Roll.of(table)
        (seats,) = await self.at([roll])
        return {
            each for each, seat in zip(roll.token_hashes, seats, strict=True) if each and not seat.present
        }

    async def run(self) -> None:
        swept_at = clock.now()
        try:
            while True:
                await asyncio.sleep(_TICK_SECONDS)
                with contextlib.suppress(Refusal):  # the database is away, and has been logged
                    await self.write()
                    if clock.now() > swept_at + _SWEEP_SECONDS:
                        swept_at = clock.now()
                        await self._sweep()
        finally:
            with contextlib.suppress(Refusal, TimeoutError):
                await asyncio.wait_for(self.write(), 1)

    async def _sweep(self) -> None:
        if await sightings.any_before(self._database, self._pulse.before(settings.ABANDONED_SECONDS)):
            await self._pulse.check()  # they may only seem old, for an outage that is not yet known
            await sightings.forget(self._database, self._pulse.before(settings.ABANDONED_SECONDS))

    async def write(self) -> None:
        now = clock.now()
        if due := list(self._due(now)):
            await sightings.note(self._database, due)
            self._written.update(((each.game_id, each.token_hash), each) for each in due)

    def _due(self, now: float) -> Iterable[Sighting]:
        for holder, heard_at in list(self._heard.items()):
            streaming, written = holder in self._streams, self._written.get(holder)
            if written and written.streaming == streaming:
                if now < written.at + _REWRITE_SECONDS:
                    continue
                if not streaming and heard_at <= written.at:
                    del self._heard[holder], self._written[holder]
                    continue
            yield Sighting(*holder, self._worker, now if streaming else heard_at, streaming)


def encoded(seats: list[SeatPresence]) -> bytes:
    return msgspec.json.encode({"grace_seconds": settings.PRESENCE_GRACE_SECONDS, "seats": seats})
