"""Heavy work, all from one address, beside which benchmarks/server.py times a person's moves."""

import asyncio
import contextlib
import itertools
import json
import multiprocessing
import time
from collections.abc import Callable, Iterator

from server_load import port_of, request, send

from turnout.api.client import Client
from turnout.api.testing import Server

Crowd = Callable[[Server, Client], contextlib.AbstractContextManager[None]]
READERS = 8


def posted(variant: str, change: str, name: str = "mine") -> dict[str, str]:
    return {"yaml": f"turnout: 1\nhouse_rule: {name}\ntitle: Mine\nfor: [{variant}]\nchanges: [{change}]\n"}


def bots(variant: str, players: int, bot: str, games: int) -> Crowd:
    @contextlib.contextmanager
    def crowd(server: Server, client: Client) -> Iterator[None]:
        seats = dict.fromkeys(map(str, range(players)), bot)
        body = json.dumps({"variant": variant, "players": players, "bots": seats})
        asyncio.run(send(port_of(server.url), [[request("POST", "/v1/games", None, body)]] * games))
        yield

    return crowd


def _ask_for_ever(port: int, requests: list[bytes]) -> None:
    asyncio.run(send(port, [itertools.cycle(requests[start::READERS]) for start in range(READERS)]))


@contextlib.contextmanager
def _asking(server: Server, requests: list[bytes]) -> Iterator[None]:
    """From a process of its own, so that taking the replies does not delay the timing."""
    process = multiprocessing.Process(target=_ask_for_ever, args=(port_of(server.url), requests))
    process.start()
    try:
        time.sleep(1)
        yield
        assert process.is_alive(), "the readers were refused"
    finally:
        process.kill()


def readers_of_a_long_game(path: str) -> Crowd:
    @contextlib.contextmanager
    def crowd(server: Server, client: Client) -> Iterator[None]:
        seats = dict.fromkeys("0123", "random")
        game = client.create_game("hearts", 4, seed=1, options={"target": 1_000}, bots=seats)
        while (view := game.spectator.view()).status != "finished":
            time.sleep(0.5)
        assert view.seq >= 7_000
        token = game.host.token
        with _asking(server, [request("GET", f"/v1/games/{game.id}/{path}", token)] * READERS):
            yield

    return crowd


@contextlib.contextmanager
def readers_of_many_moves(server: Server, client: Client) -> Iterator[None]:
    choices = [{"id": name, "from": "numbers(1, 315)"} for name in "ab"]
    action = {"choose": choices, "do": [{"end": "turn"}]}
    rule = posted("tic-tac-toe", json.dumps({"replace": "actions.mark", "with": action}))
    game = client.create_game("tic-tac-toe", 2, house_rules=[rule])
    with _asking(server, [request("GET", f"/v1/games/{game.id}/moves", game.seats[0].token)] * READERS):
        yield


@contextlib.contextmanager
def posters_of_rules(server: Server, client: Client) -> Iterator[None]:
    rules = (posted("hearts", "{set: options.target.default, to: 50}", f"rule-{n}") for n in range(2_000))
    bodies = (json.dumps({"variant": "hearts", "house_rules": [rule]}) for rule in rules)
    with _asking(server, [request("POST", "/v1/rules/check", None, body) for body in bodies]):
        yield


CROWDS: dict[str, Crowd] = {
    "200 all-bot games of `hearts`": bots("hearts", 4, "random", 200),
    "200 all-bot games of `closed-rectangle`": bots("closed-rectangle", 1, "random", 200),
    "40 all-`search` games of `hearts`": bots("hearts", 4, "search", 40),
    "8 readers of a log of over 7,000 moves": readers_of_a_long_game("events"),
    "8 readers of its record": readers_of_a_long_game("record"),
    "8 readers of 99,000 legal moves": readers_of_many_moves,
    "8 callers posting rules": posters_of_rules,
}
