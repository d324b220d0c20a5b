"""Helpers for tests of the server."""

import asyncio
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Barrier
from types import SimpleNamespace

import pytest

from turnout.api.client import ApiError

ROOT = Path(__file__).parents[2]
RULES = ROOT / "tests" / "api" / "rules"
ADD_ONE = {"action": "add", "amount": 1}


def need(found, what):
    """Skips on a laptop that lacks a tool. CI must have it."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is not installed")
    return found


def refused(code, action, *arguments, **keywords):
    with pytest.raises(ApiError) as raised:
        action(*arguments, **keywords)
    assert raised.value.code == code, raised.value
    return raised.value


def eventually(probe, seconds=60):
    """The first true value that `probe` gives."""
    give_up_at = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.05)
    return value


def together(actions):
    """Starts the actions at one moment. Each outcome is a result or an ApiError."""
    start = Barrier(len(actions))

    def run(action):
        start.wait()
        try:
            return action()
        except ApiError as error:
            return error

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))


def play_on(game, moves=100_000, seed=0):
    """Random legal moves, until the end or for so many. Gives the last view."""
    chance, view = random.Random(seed), game.spectator.view()
    while view.to_move and moves:
        player = game.seats[view.to_move[0]]
        view = player.play(chance.choice(player.moves()), view.seq)
        moves -= 1
    return view


def events_until(messages, seq):
    """Reads a stream as far as the view with that seq and all its events. Gives the events and that view."""
    events, view = [], None
    for kind, data in messages:
        if kind == "event":
            events.append(data)
        else:
            view = data
        if view and view.seq >= seq and events and events[-1].id >= view.last_event:
            return events, view
    raise AssertionError("the stream ended")


def house_rule(variant, *changes):
    lines = ["turnout: 1", "house_rule: mine", "title: Mine", f"for: [{variant}]", "changes:"]
    return {"yaml": "\n".join([*lines, *(f"  - {change}" for change in changes)]) + "\n"}


async def until(probe, seconds=60):
    async with asyncio.timeout(seconds):
        while not probe():
            await asyncio.sleep(0.01)


async def made(http, **asked):
    """A game made through a worker in this process, with the headers of its host and of each seat."""
    reply = await http.post("/v1/games", json={"variant": "counting", "players": 1} | asked)
    assert reply.status_code == 201, reply.text
    keys = reply.json()
    return SimpleNamespace(
        id=keys["id"],
        path=f"/v1/games/{keys['id']}",
        host={"Authorization": f"Bearer {keys['host_token']}"},
        seats={each["seat"]: {"Authorization": f"Bearer {each['token']}"} for each in keys["seats"]},
    )


async def moved(http, game, **more):
    return await http.post(f"{game.path}/moves", json={"move": ADD_ONE, **more}, headers=game.seats[0])


# Each `add` then stores about 100 KB.
CHATTER = house_rule(
    "counting", "{add: actions.add.do, item: {id: talk, repeat: 100, do: [{say: " + "x" * 500 + "}]}}"
)
