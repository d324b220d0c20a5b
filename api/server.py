"""Starts the workers, and stops them cleanly."""

from __future__ import annotations

import asyncio
import contextlib
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from turnout.api import observability
from turnout.api.connection import Connection
from turnout.api.settings import Settings
from turnout.api.storage.migrate import migrate

_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
_SECONDS_TO_FINISH = 10
_BACKLOG = 2048
# By default Python looks for cycles so often that it takes a tenth of a busy worker's time. The old objects
# must still be looked at about as often as usual, since compiled rules that the cache lets go are cycles.
_COLLECTIONS = 10_000, 2, 2
_log = logging.getLogger("turnout.server")


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    bound = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    bound.set_inheritable(True)
    return bound


def run(settings: Settings, bound: socket.socket, workers: int, announce: Callable[[], None]) -> None:
    """Serves until told to stop. Callers who come before a worker is up wait in the socket's queue."""
    observability.set_up_logs(settings.log_level)
    migrate(settings.db)
    allow_many_connections()
    config = uvicorn.Config(
        partial(_worker, settings),
        factory=True,
        workers=workers,
        lifespan="on",
        http=Connection,
        ws="none",
        log_config=None,
        access_log=False,  # it would print queries, which hold tickets
        server_header=False,
        proxy_headers=False,  # the gate reads them, since it must know the proxy's own address too
        backlog=_BACKLOG,
        timeout_keep_alive=65,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
        timeout_worker_healthcheck=60,
    )
    if workers == 1:
        config.load()
        for number in _STOP_SIGNALS:  # uvicorn raises the signal again once it has stopped
            signal.signal(number, lambda *_: server.handle_exit(signal.SIGTERM, None))
        server = uvicorn.Server(config)
        announce()
        server.run([bound])
        return
    with tempfile.TemporaryDirectory(prefix="turnout-metrics-") as folder:
        os.environ[observability.SHARED_FOLDER] = folder
        supervisor = _Supervisor(config, sockets=[bound])
        announce()
        supervisor.run()


class _Supervisor(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        """A dead worker's streams would stay in the metrics."""
        for process in self.processes:
            process.child_conn.close()  # or one that died while it was asked would be awaited for a minute
        before = {process.pid for process in self.processes}
        super().keep_subprocess_alive()
        for pid in before - {process.pid for process in self.processes}:
            observability.forget_worker(pid)


def _worker(settings: Settings) -> Any:
    from turnout.api.app import create_app
    from turnout.api.services import Services

    observability.set_up_logs(settings.log_level)
    sys.setswitchinterval(0.001)  # the event loop must not wait long behind a thread that is compiling
    services = Services(settings)

    @contextlib.asynccontextmanager
    async def supervised(_: object) -> AsyncIterator[None]:
        _before_stopping(services.wind_down)
        orphaned = asyncio.create_task(_stop_with_parent())
        gc.collect()
        gc.freeze()  # what start-up made lives for ever, so need not be looked at again
        gc.set_threshold(*_COLLECTIONS)
        _log.debug("worker started")
        yield
        orphaned.cancel()
        _log.info("worker stopped")

    return create_app(services, [supervised])


def _before_stopping(callback: Callable[[], None]) -> None:
    """uvicorn waits for replies under way, and a stream has to be told to end."""
    loop = asyncio.get_running_loop()

    def handle(uvicorns: Any, *arguments: Any) -> None:
        loop.call_soon_threadsafe(callback)
        uvicorns(*arguments)

    for number in _STOP_SIGNALS:
        signal.signal(number, partial(handle, signal.getsignal(number)))


async def _stop_with_parent() -> None:
    """Workers whose supervisor was killed would otherwise hold the port for ever."""
    parent = multiprocessing.parent_process()
    if parent is not None:
        while parent.is_alive():
            await asyncio.sleep(0.5)
        signal.raise_signal(signal.SIGTERM)


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            wanted = 65_536 if hard == resource.RLIM_INFINITY else min(hard, 65_536)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
