"""Nobody gets in, and nothing gets out."""

import json
from dataclasses import replace

import pytest
import sqlalchemy as sa
from support.database import transaction
from support.http import ADD_ONE, house_rule, play_on, refused

import turnout
from turnout.api.storage import schema

READS = ["", "/moves", "/moves?partial={}", "/events", "/rules", "/replay", "/stream?follow=false", "/record"]


def all_sent_to(player):
    http, game = player.client.http, f"/v1/games/{player.game_id}"
    return [http.get(game + path, headers=player.headers).text.replace(player.game_id, "") for path in READS]


def test_a_token_is_good_for_one_seat_of_one_game(client):
    game, other = (client.create_game("counting", 2) for _ in range(2))
    assert [player.view().you for player in (*game.seats.values(), game.host)] == [0, 1, None]
    for token in (other.seats[0].token, other.host.token, game.seats[0].token[:-1], "x"):
        refused("bad_token", replace(game.spectator, token=token).view)
        refused("bad_token", replace(game.spectator, token=token).play, ADD_ONE)
    refused("bad_token", game.spectator.play, ADD_ONE)
    refused("forbidden", game.host.play, ADD_ONE)
    for header in ("Bearer", f"Basic {game.seats[0].token}", b"Bearer \xe9"):
        refused("bad_token", game.spectator.call, dict, "GET", headers={"Authorization": header})


def test_tokens_are_in_neither_the_database_nor_the_log(serve, db):
    server = serve("--db", db, "--access-log", "--log-level", "debug")
    with server.client() as client:
        game = client.create_game("counting", 1, invite=True)
        player = game.join("Ann")
        ticket = player.ticket()
        client.http.get(f"/v1/games/{game.id}/stream?follow=false&ticket={ticket}")
        client.http.get(f"/v1/games/{player.token}")
        player.play(ADD_ONE, idempotency_key="key")
        player.resign()
        again = player.rematch()
    server.stop()
    with transaction(db) as connection:
        stored = repr([connection.execute(sa.select(table)).all() for table in schema.metadata.sorted_tables])
    assert game.id in stored
    assert game.id in server.log
    for secret in (
        game.host.token,
        game.invitation,
        player.token,
        again.seats[0].token,
        ticket.split(".")[2],
    ):
        assert secret not in stored + server.log


def test_the_seed_reaches_nobody_before_the_end(client):
    game = client.create_game("crazy-eights", 2, invite=True)
    game.join("Ann"), game.join("Bo")
    view = play_on(game, 6)
    assert not view.fixed_deal
    sent = "".join(
        text for each in (game.host, game.spectator, *game.seats.values()) for text in all_sent_to(each)
    )
    game.seats[0].resign()
    record = game.record()
    assert int(record["setup"]["seed"]) > 2**90
    assert record["setup"]["seed"] not in sent
    assert not turnout.replay(record).fixed_deal


def test_exchanging_hidden_pieces_changes_nothing_that_the_others_are_sent(client):
    def table(cards):
        game = client.create_game("kuhn-poker", 2, invite=True, stacked={"stock": cards})
        game.join("Ann"), game.join("Bo")
        game.seats[0].play({"action": "pass"})
        game.seats[1].play({"action": "bet"})
        return [all_sent_to(each) for each in (game.host, game.spectator, *game.seats.values())]

    *others, holder = table(["Q-spades", "J-spades", "K-spades"])
    *others_again, holder_again = table(["Q-spades", "K-spades", "J-spades"])
    assert others == others_again
    assert holder != holder_again


@pytest.mark.parametrize("forced", [{"seed": 0}, {"rolls": [1]}, {"given": {"turn": 1}}])
def test_everybody_is_told_when_chance_was_forced(client, forced):
    game = client.create_game("loose-caboose", 2, invite=True, **forced)
    assert game.spectator.view().fixed_deal
    assert game.start().fixed_deal


def test_an_operator_can_require_a_key_and_turn_off_posted_rules(serve):
    server = serve("--no-posted-rules", environment={"TURNOUT_API_KEY": "sesame"})
    with server.client() as stranger, server.client("wrong") as guesser, server.client("sesame") as client:
        for each in (stranger, guesser):
            refused("bad_token", each.create_game, "counting", 1)
            refused("bad_token", each.check, "counting")
        game = client.create_game("rivers-roads-rails", 1, house_rules=["hold-five"])
        assert replace(game.seats[0], client=stranger).moves()

        posted = house_rule("counting", "{remove: actions.pass}")
        refused("forbidden", client.create_game, "counting", 1, house_rules=[posted])
        for path in ("check", "describe", "scenarios", "playtest"):
            body = {"variant": "counting", "house_rules": [posted]}
            refused("forbidden", client.call, dict, "POST", f"/v1/rules/{path}", json=body)
        about = stranger.call(dict, "GET", "/v1/server")
        assert (about["key_required"], about["posted_rules"]) == (True, False)
        assert "sesame" not in json.dumps(about) + server.log + "".join(server.output)


def test_requests_past_the_rate_limit_are_told_when_to_come_back(serve):
    with serve("--rate-limit", 3).client() as client:
        # Nobody is trusted to say on whose behalf they call, unless the operator names them.
        replies = [
            client.http.get("/v1/server", headers={"X-Forwarded-For": f"caller-{n}"}) for n in range(5)
        ]
        assert [reply.status_code for reply in replies] == [200, 200, 200, 429, 429]
        assert replies[-1].json()["code"] == "rate_limited"
        assert 1 <= int(replies[-1].headers["retry-after"]) <= 20
        assert client.http.get("/ready").is_success


def test_behind_a_trusted_proxy_each_caller_has_a_limit_of_their_own(serve):
    with serve("--rate-limit", 1, "--trusted-proxies", "127.0.0.1").client() as client:
        replies = [
            client.http.get("/v1/server", headers={"X-Forwarded-For": f"127.0.0.{n}"}) for n in (2, 3, 2)
        ]
        assert [reply.status_code for reply in replies] == [200, 200, 429]
