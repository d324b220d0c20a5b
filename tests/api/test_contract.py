"""Whole games, played by a client that knows only the routes and the JSON."""

import json
import random

import httpx
import pytest
from support.http import play_on

import turnout

VARIANTS = [entry.id for entry in turnout.Library().variants()]
SHORTER = {"hearts": {"deals": 1}}


def from_the_list(http, moves, seat, chance):
    return chance.choice(http.get(moves, headers=seat).json()["moves"])


def by_steps_if_many(http, moves, seat, chance):
    move = {}
    while True:
        step = http.get(moves, headers=seat, params={"partial": json.dumps(move), "limit": 200}).json()
        if step["moves"]:
            return chance.choice(step["moves"])
        move[step["choice"]] = chance.choice(step["values"])


def play_to_the_end(url, choose, **new_game):
    chance = random.Random(1)
    with httpx.Client(base_url=url, timeout=60, trust_env=False) as http:
        created = http.post("/v1/games", json=new_game)
        assert created.status_code == 201, created.text
        game = f"/v1/games/{created.json()['id']}"
        seats = {
            each["seat"]: {"Authorization": f"Bearer {each['token']}"} for each in created.json()["seats"]
        }
        view = http.get(game).json()
        assert (view["seq"], view["you"], view["status"]) == (0, None, "playing")
        while view["status"] == "playing":
            seat, seq = view["to_move"][0], view["seq"]
            body = {"move": choose(http, f"{game}/moves", seats[seat], chance), "seq": seq}
            view = http.post(f"{game}/moves", headers=seats[seat], json=body).raise_for_status().json()
            assert (view["seq"], view["you"]) == (seq + 1, seat)
        assert view["to_move"] == []
        assert len(view["result"]["scores"]) == new_game["players"]
        assert view["result"]["reason"] not in ("stuck", "rule_fault")
        assert turnout.replay(http.get(f"{game}/record", headers=seats[0]).json()).result == view["result"]


@pytest.mark.parametrize("players", [1, 2, 4, 8])
def test_rivers_roads_and_rails_is_played_to_the_end(server, players):
    play_to_the_end(server.url, from_the_list, variant="rivers-roads-rails", players=players, seed=players)


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_shipped_variant_is_played_to_the_end(turnout_server, turnout_client, variant):
    described = turnout_client.variant(variant)
    players = min(max(described.players.min, 2), described.players.max)
    play_to_the_end(
        turnout_server.url,
        by_steps_if_many,
        variant=variant,
        players=players,
        seed=3,
        options=SHORTER.get(variant, {}),
    )


def test_the_list_of_variants_agrees_with_each_description(turnout_client):
    listed = turnout_client.variants()
    assert [each.id for each in listed] == VARIANTS
    for summary in listed:
        whole = turnout_client.variant(summary.id)
        assert (whole.title, whole.players, whole.house_rules) == (
            summary.title,
            summary.players,
            summary.house_rules,
        )


def test_a_served_game_is_the_same_game_as_in_python(client):
    served = client.create_game("crazy-eights", 3, seed="7")
    local = turnout.load("crazy-eights").new_game(3, seed=7)
    for _ in range(25):
        player = served.seats[local.to_move[0]]
        assert player.moves() == [move.to_dict() for move in local.legal_moves()]
        player.play(player.moves()[0])
        local.play(local.legal_moves()[0])
    for seat, player in [*served.seats.items(), (None, served.spectator), (None, served.host)]:
        view, expected = player.call(dict, "GET"), local.view(seat)
        view["seats"] = [{key: each[key] for key in expected["seats"][0]} for each in view["seats"]]
        assert {key: view[key] for key in expected} == expected
        assert player.call(dict, "GET", "/events")["events"] == local.events(seat)


def test_a_whole_number_may_be_written_with_a_point_and_a_seed_may_be_large(client):
    games = [client.create_game("crazy-eights", 2.0, seed=seed) for seed in (2**127, str(2**127))]
    assert games[0].seats[0].view().seats == games[1].seats[0].view().seats


def test_events_can_be_read_from_any_point(client):
    game = client.create_game("crazy-eights", 2, seed=1)
    play_on(game, 12)
    player = game.seats[0]
    events = player.events()
    assert [event.id for event in events] == list(range(1, player.view().last_event + 1))
    for after in range(len(events) + 2):
        assert player.events(after) == events[after:]
    page = player.call(dict, "GET", "/events", params={"after": 2, "limit": 3})
    assert ([event["id"] for event in page["events"]], page["more"]) == ([3, 4, 5], True)


def test_a_move_can_be_built_one_choice_at_a_time(client):
    game = client.create_game("rivers-roads-rails", 2, seed=1)
    player = game.seats[play_on(game, 4).to_move[0]]
    move = {}
    while (step := player.choices(move)).choice:
        assert step.moves == []
        move[step.choice] = step.values[-1]
    assert step.complete
    assert move in player.moves()


def test_the_moves_that_complete_a_partial_one_are_listed_if_they_are_few(client):
    player = client.create_game("tic-tac-toe", 2).seats[0]

    def listed(partial, limit):
        return player.call(dict, "GET", "/moves", params={"partial": partial, "limit": limit})["moves"]

    assert listed("{}", 9) == player.moves()
    assert listed("{}", 8) == []
    assert listed('{"action": "mark", "cell": [0, 1]}', 9) == [{"action": "mark", "cell": [0, 1]}]


def test_asking_why_a_move_is_refused_never_makes_it(client):
    player = client.create_game("tic-tac-toe", 2).seats[0]

    def verdict(cell):
        return player.call(
            dict, "GET", "/refusal", params={"partial": f'{{"action": "mark", "cell": {cell}}}'}
        )

    assert verdict([0, 0]) == {"refused": False, "rule": None, "house_rule": None, "detail": None}
    assert verdict([7, 7])["rule"] == "choose-cell"
    assert player.view().seq == 0


def test_only_the_awaited_seat_has_moves(client):
    game = client.create_game("tic-tac-toe", 2)
    assert [len(each.moves()) for each in (*game.seats.values(), game.host, game.spectator)] == [9, 0, 0, 0]
    assert game.seats[1].choices({}).values == []


def test_a_replay_shows_each_step_as_the_caller_saw_it(client):
    game = client.create_game("crazy-eights", 2, seed=1)
    player, seen = game.seats[1], []
    for step in range(8):
        seen.append(player.call(dict, "GET"))
        play_on(game, 1, seed=step)
    whole = player.call(dict, "GET", "/replay")
    assert whole["total"] == len(whole["frames"]) == 9
    for frame, view in zip(whole["frames"], seen, strict=False):
        assert frame["view"]["zones"] == view["zones"]
        assert [each["zones"] for each in frame["view"]["seats"]] == [each["zones"] for each in view["seats"]]
    assert [event["text"] for frame in whole["frames"] for event in frame["events"]] == [
        event.text for event in player.events()
    ]
    assert (
        player.call(dict, "GET", "/replay", params={"start": 3, "limit": 2})["frames"] == whole["frames"][3:5]
    )
