"""A bad request gets its status and code, and changes nothing."""

import pytest
from support.http import ADD_ONE, house_rule, play_on, refused

from turnout.api import settings
from turnout.api.client import Player

GAME = {"variant": "rivers-roads-rails", "players": 2}


def problem_of(response):
    assert response.headers["content-type"] == "application/problem+json"
    problem = response.json()
    assert problem["status"] == response.status_code
    return problem


@pytest.mark.parametrize(
    ("change", "status", "code", "named"),
    [
        ({"players": "two"}, 400, "invalid_request", "players"),
        ({"players": True}, 400, "invalid_request", "players"),
        ({"player": 2}, 400, "invalid_request", "Did you mean 'players'"),
        (
            {"seed": "abc"},
            400,
            "invalid_request",
            "a whole number from 0, or a string of its digits, at `seed`",
        ),
        ({"house_rules": [{"path": "x.yaml"}]}, 400, "invalid_request", "house_rules[0]"),
        ({"names": {"0": "two\nlines"}}, 400, "invalid_request", "names"),
        ({"timer": {"seconds": 0}}, 400, "invalid_request", "timer.seconds"),
        ({"variant": "rivers-roads-rail"}, 404, "unknown_variant", "rivers-roads-rails"),
        ({"variant": "variants/hearts/rulebook.yaml"}, 404, "unknown_variant", ""),
        ({"variant": "nul\0"}, 404, "unknown_variant", ""),
        ({"players": 0}, 409, "invalid_setup", "1 to 8"),
        ({"players": 10**30}, 409, "invalid_setup", "1 to 8"),
        ({"options": {"hand_size": 99}}, 409, "invalid_setup", "hand_size"),
        ({"options": {"hand_sise": 5}}, 409, "invalid_setup", "hand_size"),
        ({"options": {"hand_size": [1]}}, 409, "invalid_setup", "hand_size"),
        ({"house_rules": ["hold-fiv"]}, 409, "invalid_setup", "hold-five"),
        (
            {"house_rules": ["variants/rivers-roads-rails/house-rules/hold-five.yaml"]},
            409,
            "invalid_setup",
            "",
        ),
        ({"house_rules": [{"yaml": "a: ["}]}, 409, "invalid_setup", "house_rules[0]:1"),
        ({"bots": {"2": "random"}}, 409, "invalid_setup", "bots"),
        ({"bots": {"1": "randon"}}, 409, "invalid_setup", "random"),
        ({"stacked": {"stock": ["unicorn"]}}, 409, "invalid_setup", "unicorn"),
        ({"stacked": {"stock": ["unicorn"]}, "invite": True}, 409, "invalid_setup", "unicorn"),
        ({"given": {"hand": 3}}, 409, "invalid_setup", "hand"),
    ],
)
def test_a_bad_new_game_is_refused_with_its_cause(turnout_client, change, status, code, named):
    problem = problem_of(turnout_client.http.post("/v1/games", json=GAME | change))
    assert (problem["status"], problem["code"]) == (status, code)
    assert named in problem["detail"]


@pytest.mark.parametrize("name", ["", " ", "   ", "\t", "\xa0", "\u3000 ", "\u200b", "Ann\n"], ids=ascii)
def test_a_blank_name_is_refused_and_takes_no_seat(turnout_client, name):
    http = turnout_client.http
    table = f"/v1/games/{http.post('/v1/games', json=GAME | {'invite': True, 'public': True}).json()['id']}"
    for path, body in (("/v1/games", GAME | {"names": {"0": name}}), (f"{table}/join", {"name": name})):
        problem = problem_of(http.post(path, json=body))
        assert (problem["status"], problem["code"]) == (400, "invalid_request")
        assert "Expected a name on one line that is not blank" in problem["detail"]
        assert ", at `name" in problem["detail"]
    assert http.post(f"{table}/join", json={"name": " Ann Lee "}).json()["seat"] == 0


@pytest.mark.parametrize("query", ["cursor=x", "variant=a%0Ab"])
def test_a_pattern_in_a_query_is_told_in_words(turnout_client, query):
    problem = problem_of(turnout_client.http.get(f"/v1/games?{query}"))
    assert problem["status"] == 400 and "regex" not in problem["detail"]


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff\xfe",
        b'{"move": {}}',
        b'{"move": 3}',
        b'{"move": {"action": "\\ud800"}}',
    ]
    + [
        b'{"move": {"action": "add", "amount": %b}}' % (b"[" * depth + b"]" * depth)
        for depth in (40, 100_000)
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_malformed_move_changes_nothing(client, body):
    player = client.create_game("counting", 1).seats[0]
    before = player.view()
    refused("invalid_request", player.call, dict, "POST", "/moves", content=body)
    assert player.view() == before


@pytest.mark.parametrize("value", [None, "1", 1.5, [], [[1]], {"a": {}}, 10**40, -1, "\0"], ids=repr)
def test_a_choice_of_any_wrong_kind_is_an_illegal_move(client, value):
    player = client.create_game("tic-tac-toe", 2).seats[0]
    assert refused("illegal_move", player.play, {"action": "mark", "cell": value}).rule
    assert player.view().seq == 0


@pytest.mark.parametrize("chunked", [False, True])
def test_an_oversized_body_is_refused(turnout_client, chunked):
    body = b" " * (settings.BODY_BYTES + 1)
    response = turnout_client.http.post("/v1/games", content=iter([body]) if chunked else body)
    assert (response.status_code, problem_of(response)["code"]) == (413, "too_large")


@pytest.mark.parametrize("query", ["after=-1", "after=x", "after=1&after=2", "limit=0"])
def test_a_bad_query_names_its_field(client, query):
    player = client.create_game("counting", 1).spectator
    assert (
        query.partition("=")[0]
        in refused("invalid_request", player.call, dict, "GET", f"/events?{query}").detail
    )


def test_unknown_addresses_and_methods_are_problems_too(turnout_client):
    assert problem_of(turnout_client.http.get("/v2/games"))["code"] == "not_found"
    response = turnout_client.http.put("/v1/games/abc/moves")
    assert (problem_of(response)["code"], response.headers["allow"]) == (
        "method_not_allowed",
        "GET, HEAD, OPTIONS, POST",
    )


@pytest.mark.parametrize("game_id", ["0" * 24, "nope", "%00", "x" * 3000], ids=lambda text: text[:5])
def test_an_unknown_game_is_not_found(client, game_id):
    refused("unknown_game", Player(client, game_id).view)
    refused("unknown_game", Player(client, game_id, "token").play, ADD_ONE)


def test_a_refusal_gives_the_rule_and_its_words(client):
    game = client.create_game("rivers-roads-rails", 2, seed=1)
    error = refused("illegal_move", game.seats[0].play, {"action": "pass"})
    assert (error.status, error.rule, error.problem.house_rule) == (409, "must-place", None)
    assert error.detail == "You must lay a tile when you can."


def test_a_seat_must_wait_for_its_turn(client):
    game = client.create_game("counting", 2)
    refused("not_your_turn", game.seats[1].play, ADD_ONE)
    assert game.spectator.view().seq == 0


@pytest.mark.parametrize("seq", [0, 2])
def test_a_move_made_on_another_seq_is_stale(client, seq):
    player = client.create_game("counting", 1).seats[0]
    player.play(ADD_ONE, 0)
    assert refused("stale_seq", player.play, ADD_ONE, seq).problem.seq == 1


def test_nothing_is_played_after_the_end(client):
    game = client.create_game("counting", 1, options={"target": 2})
    refused("not_finished", game.record)
    play_on(game)
    refused("game_over", game.seats[0].play, ADD_ONE)
    refused("game_over", game.seats[0].resign)
    assert game.seats[0].moves() == []


def test_a_rule_that_fails_names_itself_and_leaves_the_game_as_it_was(client):
    loop = "{add: actions.add.do, item: {id: spin, while: amount == 3, do: [{set: total, to: 0}]}}"
    player = client.create_game("counting", 1, house_rules=[house_rule("counting", loop)]).seats[0]
    before = player.play(ADD_ONE)
    error = refused("rule_fault", player.play, {"action": "add", "amount": 3})
    assert (error.rule, error.problem.house_rule) == ("spin", "mine")
    assert player.view() == before
    assert player.play(ADD_ONE).vars == {"total": 2}
