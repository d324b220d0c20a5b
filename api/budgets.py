"""How many bytes may be stored: for one game, by one address in a day, and in all."""

from __future__ import annotations

import asyncio
import contextlib
import math
import shutil
import time
from collections import Counter
from functools import partial

import sqlalchemy as sa

from turnout.api import clock, observability, settings
from turnout.api.problems import Refusal
from turnout.api.settings import Settings, in_units
from turnout.api.storage.database import Database, upsert
from turnout.api.storage.schema import games, spending

_DAY = 24 * 3600
_FOR_NEW_GAMES = 0.75  # of an address's day. The rest is kept for the games that people are playing.
_WORTH_KNOWING = 0.01  # of an address's day
_DISK_RESERVE = 256 * 1000**2, 0.05  # bytes, or that part of the disk if it is less


class Budgets:
    """A worker counts what it stores, and about once a second adds that to the database's counts."""

    def __init__(self, database: Database, chosen: Settings) -> None:
        self._database, self._chosen = database, chosen
        self._daily = chosen.max_daily_size if chosen.rate_limit else 0
        self._day = _today()
        self._spent: Counter[str] = Counter()
        self._unsaved: Counter[str] = Counter()
        self.store_bytes = 0
        self._disk_is_low = False
        self._measure_at = 0.0

    async def run(self) -> None:
        while True:
            await asyncio.sleep(1)
            with contextlib.suppress(Refusal, MemoryError):
                await self.reckon()

    async def reckon(self) -> None:
        if self._day != _today():
            self._day, self._spent = _today(), Counter()
        await self.save()
        if self._daily:
            large = sa.select(spending.c.payer, spending.c.bytes).where(
                spending.c.day == self._day, spending.c.bytes > int(self._daily * _WORTH_KNOWING)
            )
            saved = await self._database.read(lambda connection: connection.execute(large).all())
            self._spent = Counter({row.payer: row.bytes for row in saved}) + self._unsaved
        if time.monotonic() > self._measure_at:
            await self.measure()

    async def save(self) -> None:
        if saving := self._unsaved.copy():
            await self._database.write(partial(_add_spending, day=self._day, spent=saving))
            self._unsaved -= saving

    async def measure(self) -> None:
        began = time.monotonic()
        self.store_bytes, self._disk_is_low = await self._database.read(self._measured)
        self._measure_at = time.monotonic() + min(50 * (time.monotonic() - began), 60)
        observability.STORE_BYTES.set(self.store_bytes)

    def _measured(self, connection: sa.Connection) -> tuple[int, bool]:
        if self._database.file is None:  # PostgreSQL's own figure does not fall when games are deleted
            return int(connection.scalar(sa.select(sa.func.sum(games.c.stored_bytes))) or 0), False
        used = "SELECT (page_count - freelist_count) * page_size, freelist_count * page_size"
        pragmas = "pragma_page_count, pragma_freelist_count, pragma_page_size"
        size, reusable = connection.exec_driver_sql(f"{used} FROM {pragmas}").one()
        with contextlib.suppress(OSError):
            disk = shutil.disk_usage(self._database.file)
            return size, disk.free + reusable < min(_DISK_RESERVE[0], _DISK_RESERVE[1] * disk.total)
        return size, False

    def charge(self, payer: str | None, stored: int) -> None:
        self.store_bytes += stored
        if self._daily and payer is not None and stored > 0:
            self._spent[payer] += stored
            self._unsaved[payer] += stored

    def check_new_game(self, payer: str | None) -> None:
        cure = "Games under way go on. Its operator can delete some with `turnout games`"
        if self._disk_is_low:
            raise Refusal("store_full", f"This server's disk is nearly full. {cure}, or make room on it.")
        if 0 < self._chosen.max_store_size <= self.store_bytes:
            size = in_units(self._chosen.max_store_size)
            raise Refusal(
                "store_full", f"This server holds its {size} of games. {cure}, or raise --max-store-size."
            )
        self.check_change(payer, for_people=False)

    def check_change(self, payer: str | None, for_people: bool) -> None:
        if self.is_spent(payer, for_people):
            detail = (
                f"The games made from one address may store {in_units(self._daily)} a day, and new ones stop "
                "at three quarters of that. The day ends at midnight UTC. The operator's key lifts this, and "
                "--max-daily-size sets it."
            )
            raise Refusal("rate_limited", detail, retry_after=math.ceil(_DAY - clock.now() % _DAY))

    def is_spent(self, payer: str | None, for_people: bool) -> bool:
        if not self._daily or payer is None or self._day != _today():
            return False
        return self._spent[payer] >= self._daily * (1 if for_people else _FOR_NEW_GAMES)

    def why_too_long(self, stored: int, seq: int) -> str | None:
        if 0 < self._chosen.max_game_size <= stored:
            size = in_units(self._chosen.max_game_size)
            return f"This game has stored {size}, which is the most that this server keeps (--max-game-size)."
        if seq >= settings.MOVES_IN_A_GAME:
            return f"This game has gone on for {seq:,} moves, which is the most that a server keeps."
        return None


def _today() -> int:
    return int(clock.now() // _DAY)


def _add_spending(connection: sa.Connection, day: int, spent: Counter[str]) -> None:
    connection.execute(spending.delete().where(spending.c.day < day))
    adding = upsert(connection, spending)
    more = {"bytes": spending.c.bytes + adding.excluded.bytes}
    connection.execute(
        adding.on_conflict_do_update(index_elements=["day", "payer"], set_=more),
        [{"day": day, "payer": payer, "bytes": stored} for payer, stored in sorted(spent.items())],
    )
