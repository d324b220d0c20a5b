"""Measures the server, and prints Markdown tables.

    python benchmarks/server.py [--quick] [--only throughput|flatness|streams|memory|latency|fairness]

Whatever is compared is measured in turns within one run. Figures are medians, with the lowest and highest.
"""

import argparse
import asyncio
import contextlib
import functools
import json
import os
import secrets
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from server_crowds import CROWDS, posted
from server_load import Listener, Script, megabytes, port_of, request, script, send

from turnout.api.client import Client
from turnout.api.server import allow_many_connections
from turnout.api.testing import Server, running_server

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.postgres import find_programs, running_cluster

GAMES_AT_ONCE = 50


def spread(values: Sequence[float], form: str = ",.0f") -> str:
    return f"{statistics.median(values):{form}} ({min(values):{form}} to {max(values):{form}})"


def ratios(ours: Sequence[float], theirs: Sequence[float]) -> str:
    return spread([one / other for one, other in zip(ours, theirs, strict=True)], ".2f")


def table(*headings: str) -> None:
    print(f"\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")


def row(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def scripts(server: Server, variant: str, players: int, games: int, moves: int) -> list[Script]:
    with server.client() as client:
        return [script(client, variant, players, seed, moves) for seed in range(games)]


def pid_of(server: Server) -> int:
    assert server.process is not None
    return server.process.pid


@contextlib.contextmanager
def bare_server(body_bytes: int) -> Iterator[int]:
    with tempfile.TemporaryDirectory() as folder:
        command = [
            sys.executable,
            Path(__file__).with_name("server_bare.py"),
            f"{folder}/bare.sqlite",
            str(body_bytes),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            try:
                assert process.stdout is not None
                yield int(process.stdout.readline())
            finally:
                process.terminate()


def sync_milliseconds() -> float:
    times = []
    with tempfile.TemporaryFile(buffering=0) as file:
        for _ in range(200):
            began = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return statistics.median(times) * 1000


def throughput(quick: bool) -> None:
    rounds, moves = (3, 20) if quick else (5, 60)
    table(
        f"Durable moves a second, {GAMES_AT_ONCE} games at once, SQLite",
        "Turnout",
        "Bare route",
        "Ratio",
        "Reply",
    )
    for variant, players in (("crazy-eights", 5), ("rivers-roads-rails", 4)):
        with running_server() as server:

            def play() -> tuple[float, int, list[list[bytes]]]:
                played = [each.requests for each in scripts(server, variant, players, GAMES_AT_ONCE, moves)]  # noqa: B023
                run = asyncio.run(send(port_of(server.url), played))
                return run.per_second, run.body_bytes, played

            _, body_bytes, played = play()
            with bare_server(body_bytes) as port:
                ways = [
                    [[b"POST %b %b" % (path, each.split(b" ", 2)[2]) for each in game] for game in played]
                    for path in (b"/on-the-loop", b"/on-a-thread")
                ]
                asyncio.run(send(port, ways[0][:5]))
                ours, theirs = [], []
                for _ in range(rounds):
                    ours.append(play()[0])
                    theirs.append(max(asyncio.run(send(port, way)).per_second for way in ways))
        row(
            f"`{variant}`, {players} players",
            spread(ours),
            spread(theirs),
            ratios(ours, theirs),
            f"{body_bytes:,} B",
        )
    print(
        f"\nThe disk takes {sync_milliseconds():.2f} ms to sync. Moves that arrive together share a commit."
    )


def in_turns(*sides: tuple[Server, Sequence[bytes]]) -> list[float]:
    """The median milliseconds of each side's requests, sent one at a time and a few for each side in turn."""
    seconds: list[list[float]] = [[] for _ in sides]
    for start in range(0, len(sides[0][1]), 8):
        for times, (server, requests) in zip(seconds, sides, strict=True):
            times += asyncio.run(send(port_of(server.url), [requests[start : start + 8]])).seconds
    return [statistics.median(times) * 1000 for times in seconds]


def multiply_games(server: Server, total: int) -> None:
    """Copies the stored games, with all their changes, until there are so many."""
    with contextlib.closing(sqlite3.connect(server.folder / "games.sqlite")) as database, database:
        database.execute("PRAGMA cache_size = -400000")
        games = database.execute("SELECT * FROM games").fetchall()
        changes = {
            game[0]: database.execute("SELECT * FROM changes WHERE game_id = ?", game[:1]).fetchall()
            for game in games
        }
        for number in range(total - len(games)):
            game, new_id = games[number % len(games)], secrets.token_hex(12)
            database.execute(f"INSERT INTO games VALUES ({','.join('?' * len(game))})", (new_id, *game[1:]))
            copies = [(new_id, *change[1:]) for change in changes[game[0]]]
            database.executemany("INSERT INTO changes VALUES (?, ?, ?, ?, ?)", copies)


def flatness(quick: bool) -> None:
    rounds, many = (2, 10_000) if quick else (5, 100_000)
    table("Milliseconds for one move, `hearts`", "Small", "Large", "Ratio")
    with running_server() as small, running_server() as large, small.client() as client:
        early, late = [], []
        for seed in range(rounds):
            young, old = (script(client, "hearts", 4, seed, 1032, target=1000).requests for _ in range(2))
            asyncio.run(send(port_of(small.url), [young[:68], old[:968]]))
            times = in_turns((small, young[68:132]), (small, old[968:]))  # a whole deal each
            early.append(times[0])
            late.append(times[1])
        row("At move 100, and at move 1,000", spread(early, ".2f"), spread(late, ".2f"), ratios(late, early))

        for server, stored in ((small, 100 - 2 * rounds), (large, 100)):
            asyncio.run(
                send(port_of(server.url), [each.requests for each in scripts(server, "hearts", 4, stored, 4)])
            )
        large.stop()
        multiply_games(large, many)
        large.start()
        few, lots = [], []
        for _ in range(rounds):
            times = in_turns(
                *((each, scripts(each, "hearts", 4, 1, 128)[0].requests) for each in (small, large))
            )
            few.append(times[0])
            lots.append(times[1])
        row(
            f"With 100 stored games, and with {many:,}",
            spread(few, ".2f"),
            spread(lots, ".2f"),
            ratios(lots, few),
        )


def streams(quick: bool) -> None:
    games, moves = (100, 5) if quick else (500, 20)

    async def listen_and_play(server: Server, played: list[Script]) -> tuple[float, float]:
        loop, port, listeners = asyncio.get_running_loop(), port_of(server.url), []
        for game, requests in played:
            for player in game.seats.values():
                opening = request("GET", f"/v1/games/{game.id}/stream", player.token)
                make = functools.partial(Listener, opening, len(requests))
                listeners.append((await loop.create_connection(make, "127.0.0.1", port))[1])
        await asyncio.gather(*(each.opened.wait() for each in listeners))
        shares = [played[start::GAMES_AT_ONCE] for start in range(GAMES_AT_ONCE)]
        run = await send(port, [[each for _, requests in share for each in requests] for share in shares])
        await asyncio.wait_for(asyncio.gather(*(each.caught_up.wait() for each in listeners)), 120)
        used = megabytes(pid_of(server))
        for each in listeners:
            each.transport.close()
        return run.per_second, used

    table("Open streams, one worker", "Moves a second meanwhile", "Memory")
    with running_server() as server:
        played = scripts(server, "rivers-roads-rails", 4, games, moves)
        per_second, used = asyncio.run(listen_and_play(server, played))
    row(f"{games * 4:,}, each of which had the last move", f"{per_second:,.0f}", f"{used:.0f} MB")


def memory(quick: bool) -> None:
    # The cache of documents holds some 3,000 rules as small as these; growth can stop only past that.
    games, rulebooks = (500, 20) if quick else (5_000, 1_500)
    plain = {"variant": "rivers-roads-rails", "players": 4}

    def with_a_rule(number: int) -> dict[str, object]:
        change = "{set: options.hand_size.default, to: 9}"
        return plain | {"house_rules": [posted("rivers-roads-rails", change, f"rule-{number}")]}

    table("Games made", "Different posted rulebooks", "Memory")
    with running_server() as server:
        for step in range(4):
            bodies = [*map(with_a_rule, range(step * rulebooks, (step + 1) * rulebooks)), *[plain] * games]
            requests = [request("POST", "/v1/games", None, json.dumps(body)) for body in bodies]
            asyncio.run(send(port_of(server.url), [requests[start::10] for start in range(10)]))
            made = (step + 1) * len(bodies)
            row(f"{made:,}", f"{(step + 1) * rulebooks:,}", f"{megabytes(pid_of(server)):.0f} MB")


def latency(quick: bool) -> None:
    moves = 15 if quick else 60

    def measure(name: str, *flags: object) -> None:
        with running_server(*flags) as server:
            runs = []
            for at_once in (GAMES_AT_ONCE, 1, GAMES_AT_ONCE):  # the first warms every worker
                played = [
                    each.requests for each in scripts(server, "crazy-eights", 5, max(at_once, 20), moves)
                ]
                alone = [[each for game in played for each in game]]
                runs.append(asyncio.run(send(port_of(server.url), played if at_once > 1 else alone)))
        centiles = [statistics.quantiles(run.seconds, n=100) for run in runs[1:]]
        figures = [f"{each[49] * 1000:.1f} / {each[98] * 1000:.1f}" for each in centiles]
        row(name, *figures, f"{runs[2].per_second:,.0f}")

    at_once = f"{GAMES_AT_ONCE} games at once"
    table(
        "A move of `crazy-eights`, p50 / p99 in ms",
        "One game at a time",
        at_once,
        f"Moves a second, {at_once}",
    )
    measure("SQLite, 1 worker")
    measure("SQLite, 2 workers", "--workers", 2)
    if find_programs() is None:
        print("\nPostgreSQL is not installed, so it was not measured.")
        return
    with running_cluster() as cluster:
        measure("PostgreSQL, 1 worker", "--db", cluster.new_database())
        measure("PostgreSQL, 2 workers", "--db", cluster.new_database(), "--workers", 2)


def fairness(quick: bool) -> None:
    moves, answers = (60, 5) if quick else (200, 15)
    harmless = [posted("hearts", "{set: options.target.default, to: 99}")]

    def person(server: Server, client: Client) -> Callable[[], list[list[float]]]:
        """Makes the games now, and gives the way to time them."""
        tables = [script(client, "hearts", 4, 1, moves, rules).requests for rules in ((), harmless)]
        facing_a_bot = [
            client.create_game("tic-tac-toe", 2, bots={"1": "search"}, wait_for_bots=True, seed=seed)
            for seed in range(answers)
        ]
        body = json.dumps({"move": {"action": "mark", "cell": [0, 0]}})
        tables.append(
            [
                request("POST", f"/v1/games/{game.id}/moves", game.seats[0].token, body)
                for game in facing_a_bot
            ]
        )
        return lambda: [asyncio.run(send(port_of(server.url), [each], 0.02)).seconds for each in tables]

    def compared(busy: list[float], quiet: list[float]) -> str:
        middle, usual = statistics.median(busy), statistics.median(quiet)
        return f"{middle / usual:.1f} ({middle * 1000:,.1f} ms)"

    table(
        "Times its quiet median, beside", "A move", "One by posted rules", "`search`'s answer", "A move's p95"
    )
    for name, crowd in CROWDS.items():
        with running_server() as server, server.client() as client:
            before, during = person(server, client), person(server, client)
            quiet = before()
            with crowd(server, client):
                busy = during()
            server.kill()
        worst = statistics.quantiles(busy[0], n=20)[-1]
        row(name, *map(compared, busy, quiet), f"{worst * 1000:.1f} ms")


def main() -> None:
    parts = {part.__name__: part for part in (throughput, flatness, streams, memory, latency, fairness)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="smaller and fewer runs")
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    allow_many_connections()
    for name in arguments.only or parts:
        parts[name](arguments.quick)


if __name__ == "__main__":
    main()
