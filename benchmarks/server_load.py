"""The load for benchmarks/server.py. Requests are made beforehand, so sending them costs little."""

import asyncio
import functools
import json
import random
import subprocess
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

import turnout
from turnout.api.client import Client, RemoteGame


class Script(NamedTuple):
    """A served game, and the requests that play it."""

    game: RemoteGame
    requests: list[bytes]


class Run(NamedTuple):
    per_second: float
    seconds: list[float]  # of each request
    body_bytes: int  # the mean


@functools.cache
def moves_of(
    variant: str, options: str, players: int, seed: int, most: int
) -> list[tuple[int, dict[str, Any]]]:
    game = turnout.load(variant, json.loads(options)).new_game(players, seed)
    chance = random.Random(seed)
    while game.to_move and game.seq < most:
        game.play(chance.choice(game.legal_moves()))
    return [(seat, move.to_dict()) for seat, move in game.history]


def script(
    client: Client,
    variant: str,
    players: int,
    seed: int,
    most: int,
    rules: Iterable[Any] = (),
    **options: Any,
) -> Script:
    """The house `rules` must not change which moves are legal."""
    game = client.create_game(variant, players, seed=seed, options=options, house_rules=list(rules))
    moves = moves_of(variant, json.dumps(options), players, seed, most)
    path = f"/v1/games/{game.id}/moves"
    bodies = [(seat, json.dumps({"move": move, "seq": seq})) for seq, (seat, move) in enumerate(moves)]
    return Script(game, [request("POST", path, game.seats[seat].token, body) for seat, body in bodies])


def request(method: str, path: str, token: str | None, body: str = "") -> bytes:
    head = f"{method} {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
    return f"{head}Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def port_of(url: str) -> int:
    return int(url.rpartition(":")[2])


async def send(port: int, conversations: Iterable[Iterable[bytes]], pause: float = 0) -> Run:
    """Each conversation has a connection, and sends its next request when the last is answered."""
    seconds: list[float] = []
    sizes: list[int] = []

    async def converse(requests: Iterable[bytes]) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**20)
        for each in requests:
            sent = time.perf_counter()
            writer.write(each)
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(head.partition(b"content-length: ")[2].partition(b"\r")[0]))
            if not head.startswith(b"HTTP/1.1 20"):
                raise RuntimeError(body.decode())
            seconds.append(time.perf_counter() - sent)
            sizes.append(len(body))
            if pause:
                await asyncio.sleep(pause)
        writer.close()

    began = time.perf_counter()
    await asyncio.gather(*map(converse, conversations))
    return Run(len(seconds) / (time.perf_counter() - began), seconds, sum(sizes) // len(sizes))


class Listener(asyncio.Protocol):
    """An open stream that only notes whether it has had the view at some seq."""

    def __init__(self, opening: bytes, last_seq: int) -> None:
        self.opened, self.caught_up = asyncio.Event(), asyncio.Event()
        self._opening, self._wanted, self._tail = opening, b'"seq":%d,"status"' % last_seq, b""

    def connection_made(self, transport: Any) -> None:
        self.transport = transport
        transport.write(self._opening)

    def data_received(self, data: bytes) -> None:
        data, self._tail = self._tail + data, data[-32:]
        if b"event: view" in data:
            self.opened.set()
        if self._wanted in data:
            self.caught_up.set()


def megabytes(pid: int) -> float:
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)])) / 1024
