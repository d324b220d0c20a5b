"""The parts of one worker, put together."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator

from turnout.api import observability
from turnout.api.budgets import Budgets
from turnout.api.jobs import Jobs
from turnout.api.problems import Refusal
from turnout.api.pulse import Pulse
from turnout.api.rate_limit import RateLimit
from turnout.api.rulebooks import Rulebooks
from turnout.api.settings import Settings
from turnout.api.shares import Shares
from turnout.api.storage.store import Store
from turnout.api.tables.presence import Presence
from turnout.api.tables.scheduler import Scheduler
from turnout.api.tables.streams import Streams
from turnout.api.tables.tables import Tables


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings.db)
        self.pulse = Pulse(self.store.database, always_quick=bool(settings.expire_after))
        self.budgets = Budgets(self.store.database, settings)
        self.shares = Shares(limited=bool(settings.rate_limit))
        self.rulebooks = Rulebooks(settings.rules, self.shares)
        self.tables = Tables(self.store, self.rulebooks, self.budgets, self.pulse, self.shares)
        self.presence = Presence(self.store.database, self.pulse)
        self.streams = Streams(self.tables, self.presence, settings)
        self.scheduler = Scheduler(self.tables, settings.expire_after, self.streams.deleted)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.workshop = Jobs(2, refuse_when_busy=True)

    def wind_down(self) -> None:
        """Lets the replies that wait on streams or on bots come to an end."""
        self.streams.close()
        self.scheduler.stop()

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with contextlib.suppress(Refusal):
            await self.pulse.check()
        with contextlib.suppress(Refusal):
            await self.budgets.reckon()
        parts = (self.streams, self.scheduler, self.presence, self.pulse, self.budgets)
        tasks = [asyncio.create_task(part.run()) for part in parts]
        for task in tasks:
            task.add_done_callback(observability.log_failure)
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            with contextlib.suppress(Refusal):
                await self.budgets.save()
            self.shares.close()
            self.rulebooks.close()
            self.store.database.close()
