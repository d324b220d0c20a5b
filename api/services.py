"""The parts of one worker, put together."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator

from turnout.api.jobs import Jobs
from turnout.api.rate_limit import RateLimit
from turnout.api.rulebooks import Rulebooks
from turnout.api.settings import Settings
from turnout.api.storage.store import Store
from turnout.api.tables.presence import Presence
from turnout.api.tables.scheduler import Scheduler
from turnout.api.tables.streams import Streams
from turnout.api.tables.tables import Tables


class Services:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings.db)
        self.rulebooks = Rulebooks(settings.rules)
        self.tables = Tables(self.store, self.rulebooks)
        self.presence = Presence(self.store.database)
        self.streams = Streams(self.tables, self.presence, settings)
        self.scheduler = Scheduler(self.tables, settings.expire_after, self.streams.deleted)
        self.rate_limit = RateLimit(settings.rate_limit)
        self.workshop = Jobs(2, refuse_when_busy=True)

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        tasks = [asyncio.create_task(self.streams.run()), asyncio.create_task(self.scheduler.run())]
        tasks.append(asyncio.create_task(self.presence.run()))
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            self.tables.close()
            self.rulebooks.close()
            self.store.database.close()
