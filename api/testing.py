"""A real server for a test to talk to: `turnout serve` in a process of its own, on a free loopback port."""

from __future__ import annotations

import contextlib
import os
import queue
import socket
import subprocess
import sys
import tempfile
import threading
import time
import weakref
from collections.abc import Iterator, Mapping
from pathlib import Path

import httpx

from turnout.api import clock
from turnout.api.client import Client

__all__ = ["Server", "ServerError", "running_server"]

_ANNOUNCEMENT = "The table is at "
_SECONDS_TO_START = 120
_SECONDS_TO_STOP = 30


class ServerError(RuntimeError):
    """The server did not start, and the message holds what it printed; or it cannot do what is asked."""


def reserve_port(owner: object) -> int:
    """A loopback port that a server can listen on, but that the system gives nobody while `owner` lives.

    A port that is merely free may be taken before a server starts, or starts again. Only Linux lets one be
    held like this; elsewhere it is just free now.
    """
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    port: int = holder.getsockname()[1]
    if sys.platform == "linux":
        weakref.finalize(owner, holder.close)
    else:
        holder.close()
    return port


class Server:
    """Keeps its games and its log in `folder`, and has no rate limit, unless `flags` say otherwise."""

    def __init__(
        self,
        folder: Path,
        *flags: object,
        environment: Mapping[str, str] | None = None,
        movable_clock: bool = False,
    ) -> None:
        self.folder, self.flags = folder, [str(flag) for flag in flags]
        self.url = ""
        self.output: list[str] = []
        self.process: subprocess.Popen[str] | None = None
        # A developer's own TURNOUT_DB must never be where tests write.
        self._environment = {
            name: value for name, value in os.environ.items() if not name.startswith("TURNOUT_")
        }
        self._environment |= {
            "TURNOUT_DB": f"sqlite:///{folder / 'games.sqlite'}",
            "TURNOUT_PORT": str(reserve_port(self)),
            "TURNOUT_RATE_LIMIT": "0",
            "PYTHONIOENCODING": "utf-8",
            **(environment or {}),
        }
        if movable_clock:
            (folder / "clock").write_text("0")
            self._environment[clock.AHEAD_FILE] = str(folder / "clock")

    @property
    def log(self) -> str:
        return (self.folder / "server.log").read_text(encoding="utf-8")

    def client(self, api_key: str | None = None) -> Client:
        return Client(self.url, api_key)

    def advance_clock(self, seconds: float) -> None:
        """Moves the server's time on, for all its games, and returns once what fell due has been done."""
        if clock.AHEAD_FILE not in self._environment:
            raise ServerError("This server's clock cannot be moved. Start it with movable_clock=True.")
        with self.client() as client:
            client.call(dict, "POST", "/testing/clock", json={"seconds": seconds})

    def start(self) -> Server:
        """Returns once it answers. Started again after a stop, it has the same games and the same port."""
        with (self.folder / "server.log").open("ab") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "turnout", "serve", *self.flags],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=self._environment,
                encoding="utf-8",
            )
        links: queue.Queue[str] = queue.Queue()
        threading.Thread(target=self._read_output, args=(self.process, links), daemon=True).start()
        with contextlib.suppress(queue.Empty):
            self.url = links.get(timeout=_SECONDS_TO_START)
        if not self.url or not self._answers(self.process):
            self.stop()
            raise ServerError(f"turnout serve did not start:\n{self.log}")
        self._environment["TURNOUT_PORT"] = self.url.rpartition(":")[2]
        return self

    def stop(self) -> int | None:
        """Asks it to shut down, and gives its exit code."""
        if self.process is None:
            return None
        self.process.terminate()
        try:
            return self.process.wait(_SECONDS_TO_STOP)
        except subprocess.TimeoutExpired:
            return self.kill()

    def kill(self) -> int | None:
        """Ends it without warning, as a crash would."""
        if self.process is None:
            return None
        self.process.kill()
        return self.process.wait()

    def _read_output(self, process: subprocess.Popen[str], links: queue.Queue[str]) -> None:
        assert process.stdout is not None
        with process.stdout:
            for line in process.stdout:
                self.output.append(line)
                if line.startswith(_ANNOUNCEMENT):
                    links.put(line.removeprefix(_ANNOUNCEMENT).strip().rstrip("/"))
        links.put("")

    def _answers(self, process: subprocess.Popen[str]) -> bool:
        give_up_at = time.monotonic() + _SECONDS_TO_START
        with httpx.Client(timeout=2, trust_env=False) as http:
            while process.poll() is None and time.monotonic() < give_up_at:
                with contextlib.suppress(httpx.TransportError):
                    return http.get(f"{self.url}/health").is_success
                time.sleep(0.05)
        return False


@contextlib.contextmanager
def running_server(
    *flags: object, environment: Mapping[str, str] | None = None, movable_clock: bool = False
) -> Iterator[Server]:
    """A server with these flags of `turnout serve`, and a database that lasts as long as the block."""
    with tempfile.TemporaryDirectory(prefix="turnout-") as folder:
        server = Server(Path(folder), *flags, environment=environment, movable_clock=movable_clock)
        try:
            yield server.start()
        finally:
            server.stop()
