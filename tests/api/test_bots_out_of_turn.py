"""Bots jump in and run races, once people have had their chance."""

import json
import time

import pytest
from support.http import eventually, house_rule
from support.slapping import SLAP

from turnout.api.settings import HEAD_START_SECONDS

HANDS = [["red-1", "blue-1"], ["green-7", "green-8"], ["red-5"]]
JUMP_IN = {"house_rules": ["jump-in"], "given": {"discard": ["red-5"], "hand": HANDS, "turn": 0}, "seed": 1}


def movers(game):
    return [event.seat for event in game.spectator.events() if event.type == "move"]


def test_a_bot_jumps_in_on_a_person_after_a_pause(client):
    began = time.monotonic()
    games = [
        client.create_game("loose-caboose-colours", 3, bots={"1": "random", "2": bot}, **JUMP_IN)
        for bot in ("random", "search")
    ]
    for game in games:
        assert eventually(lambda game=game: game.spectator.view().result).winners == [2]
        assert time.monotonic() - began >= HEAD_START_SECONDS and movers(game) == [2]


def test_a_person_who_is_quick_moves_first(client):
    game = client.create_game("loose-caboose-colours", 3, bots={"2": "random"}, **JUMP_IN)
    game.seats[0].play({"action": "play", "piece": "red-1"})
    assert movers(game) == [0] and game.spectator.view().to_move == [1]


def test_a_bot_jumps_in_on_another_bot_at_once_if_no_person_could(client):
    bots = {"0": "random", "2": "random"}
    game = client.create_game("loose-caboose-colours", 3, bots=bots, wait_for_bots=True, **JUMP_IN)
    assert movers(game) == [2]


def test_an_action_that_is_always_open_is_not_taken_for_ever(client):
    rules = [house_rule("counting", "{add: actions.heckle, item: {by: others, do: [{say: Boo.}]}}")]
    bots = dict.fromkeys("01", "random")
    game = client.create_game(
        "counting", 2, house_rules=rules, bots=bots, wait_for_bots=True, options={"target": 9}
    )
    actions = [step["move"]["action"] for step in game.record()["moves"]]
    assert 0 < actions.count("heckle") * 2 <= len(actions)


@pytest.mark.parametrize("quick", [True, False])
def test_a_race_goes_to_a_person_who_is_quick_and_else_to_the_bots(client, quick):
    given = {"discard": ["5-clubs"], "hand": [["6-clubs", "2-hearts"]]}
    bots = dict.fromkeys("12", "random")
    game = client.create_game("crazy-eights", 3, house_rules=[{"yaml": SLAP}], bots=bots, given=given)
    person = game.seats[0]
    assert person.play({"action": "play", "piece": "6-clubs"}).to_move == [0, 1, 2]
    if not quick:
        eventually(lambda: person.view().to_move == [0])
    assert person.play({"action": "slap"}).seats[0].zones["hand"].count == (1 if quick else 3)
    game.delete()


@pytest.mark.parametrize(("bot", "kept"), [("search", True), ("random", False)])
def test_the_store_keeps_the_latest_moves_only_for_a_bot_that_remembers(in_a_worker, bot, kept):
    async def work(services, http):
        game = (
            await http.post("/v1/games", json={"variant": "kuhn-poker", "players": 2, "bots": {"1": bot}})
        ).json()
        row = await services.tables.store.game(game["id"])
        assert ("memory" in json.loads(row.snapshot)) == kept

    in_a_worker(work)
