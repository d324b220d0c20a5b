"""Invitations, seats, resigning, undo, rematches, deleting and listing."""

from functools import partial

import pytest
from support.database import transaction
from support.http import ADD_ONE, eventually, play_on, refused, together

import turnout
from turnout.api.client import ApiError, Player
from turnout.api.storage.schema import games


def test_a_table_waits_until_its_last_seat_is_taken(client):
    game = client.create_game("crazy-eights", 2, invite=True)
    assert game.seats == {}
    ann = game.join("Ann <b>", seat=1)
    view = ann.view()
    assert (view.status, view.seq, view.you, view.to_move, view.zones) == ("waiting", 1, 1, [], {})
    assert [(seat.name, seat.taken) for seat in view.seats] == [(None, False), ("Ann <b>", True)]
    assert ann.moves() == []
    refused("not_started", ann.play, {"action": "draw"})
    refused("not_started", ann.resign)

    view = game.join("Bo").view()
    assert (view.status, view.seq, view.you, view.host_holds_seats) == ("playing", 2, 0, False)
    assert [event.type for event in ann.events()][:3] == ["join", "join", "start"]
    refused("seat_taken", game.join, "Cy")
    assert play_on(game, 1).seq == 3


def test_joining_needs_the_invitation(client):
    game, other = (client.create_game("counting", 2, invite=True) for _ in range(2))
    for invitation in (None, "", other.invitation, game.host.token):
        refused(
            "forbidden",
            game.spectator.call,
            dict,
            "POST",
            "/join",
            json={"name": "Eve", "invitation": invitation},
        )
    refused("invalid_setup", game.join, "Ann", seat=2)
    refused("invalid_setup", game.join, "Ann", seat=-1)
    assert game.spectator.view().seq == 0


def test_of_many_who_race_for_a_seat_one_gets_it(client):
    game = client.create_game("counting", 3, invite=True)
    outcomes = together([partial(game.join, f"Guest {number}", seat=1) for number in range(12)])
    (winner,) = [number for number, each in enumerate(outcomes) if isinstance(each, Player)]
    assert {each.code for each in outcomes if isinstance(each, ApiError)} == {"seat_taken"}
    assert outcomes[winner].view().seats[1].name == f"Guest {winner}"


def test_the_host_fills_the_rest_with_bots(client):
    game = client.create_game("counting", 4, invite=True, wait_for_bots=True)
    ann = game.join("Ann", seat=2)
    refused("forbidden", ann.call, dict, "POST", "/start")
    refused("seat_taken", game.host.call, dict, "POST", "/bots", json={"seat": 2})
    game.host.call(dict, "POST", "/bots", json={"seat": 3, "bot": "search"})
    view = game.start()
    assert [seat.bot for seat in view.seats] == ["random", "random", None, "search"]
    assert (view.status, view.to_move) == ("playing", [2])
    refused("already_started", game.start)


def test_a_freed_seat_loses_its_token_and_its_tickets(client):
    game = client.create_game("counting", 3, invite=True)
    ann, bo = game.join("Ann"), game.join("Bo")
    ticket = ann.ticket()
    refused("forbidden", bo.call, dict, "DELETE", "/seats/0")
    with ann.stream() as messages:
        next(messages)
        game.host.call(dict, "DELETE", "/seats/0")
        bo.call(dict, "DELETE", "/seats/1")
        game.join("Cy"), game.join("Di"), game.join("Ed")
        assert [data.seq for kind, data in messages if kind == "view"] == []
    refused("bad_token", ann.view)
    refused("bad_token", game.spectator.call, dict, "GET", "/stream", params={"ticket": ticket})
    refused("seat_in_use", game.host.call, dict, "DELETE", "/seats/0")


def test_resigning_ends_the_game_and_is_in_the_record(client):
    game = client.create_game("crazy-eights", 2, seed=1)
    play_on(game, 3)
    view = game.seats[0].resign()
    assert (view.status, view.seq, view.result.winners, view.result.reason) == (
        "finished",
        4,
        [1],
        "resigned",
    )
    assert turnout.replay(game.record()).result["winners"] == [1]


def test_a_move_is_taken_back_only_when_everybody_agrees(client):
    game = client.create_game("counting", 3)
    ann, bo, cy = game.seats.values()
    refused("undo_refused", ann.ask_to_undo)
    ann.play(ADD_ONE), bo.play(ADD_ONE), cy.play(ADD_ONE)
    request = bo.ask_to_undo().undo.request
    assert (request.seat, request.moves, request.waiting_for) == (1, 2, [0, 2])
    refused("undo_refused", bo.answer_undo, True)
    assert ann.answer_undo(True).vars == {"total": 3}
    view = cy.answer_undo(True)
    assert (view.vars, view.to_move, view.seq, view.undo.request) == ({"total": 1}, [1], 6, None)
    assert [each.view().undo.available for each in (ann, bo, cy)] == [True, False, False]
    refused("stale_seq", bo.play, ADD_ONE, 1)

    bo.play({"action": "add", "amount": 3}, 6)
    assert [event.data for event in ann.events() if event.type == "undo"] == [{"moves": 2, "seqs": [2, 3]}]
    bo.resign(), ann.resign()
    assert [each.get("move", {}).get("amount") for each in game.record()["moves"]] == [1, 3, None]


def test_one_no_or_one_move_ends_a_request_to_undo(client):
    ann, bo = client.create_game("counting", 2).seats.values()
    ann.play(ADD_ONE)
    ann.ask_to_undo()
    assert bo.answer_undo(False).undo.request is None
    bo.play(ADD_ONE)
    bo.ask_to_undo()
    assert ann.play(ADD_ONE).undo.request is None
    refused("undo_refused", ann.answer_undo, True)
    assert bo.view().vars == {"total": 3}


def test_bots_agree_to_an_undo(client):
    player = client.create_game("tic-tac-toe", 2, bots={"1": "random"}, wait_for_bots=True).seats[0]
    assert player.play(player.moves()[0]).zones["board"].count == 2
    assert player.ask_to_undo().zones["board"].count == 0


@pytest.mark.parametrize(("policy", "allowed"), [("safe", False), ("always", True), ("never", False)])
def test_a_draw_is_not_taken_back_unless_the_table_allows_it(client, policy, allowed):
    game = client.create_game("rivers-roads-rails", 1, undo=policy)
    player = game.seats[0]
    before = player.view()
    assert player.play(player.moves()[0]).undo.available is allowed  # the next turn opened with a draw
    if allowed:
        after = player.ask_to_undo()
        assert (after.zones, after.seats, after.fixed_deal) == (before.zones, before.seats, False)
    else:
        refused("undo_refused", player.ask_to_undo)


def test_each_player_claims_their_own_seat_in_a_rematch(client):
    game = client.create_game("counting", 3, invite=True, bots={"2": "random"}, options={"target": 9}, seed=1)
    ann, bo = game.join("Ann"), game.join("Bo")
    refused("not_finished", ann.rematch)
    ann.resign(), bo.resign()
    refused("bad_token", game.spectator.rematch)

    for_bo = bo.rematch()
    assert (list(for_bo.seats), for_bo.host.token, ann.view().rematch) == ([1], None, for_bo.id)
    assert bo.rematch() == for_bo
    for_host = game.host.rematch()
    assert (for_host.id, for_host.seats) == (for_bo.id, {})
    refused("seat_taken", for_host.join, "Eve")
    refused("bad_token", Player(client, for_bo.id, bo.token).view)

    view = ann.rematch().seats[0].view()
    assert (view.status, view.fixed_deal) == ("playing", False)
    assert [(seat.name, seat.bot) for seat in view.seats] == [("Ann", None), ("Bo", None), (None, "random")]
    assert for_bo.rules().options["target"].value == 9


def test_a_host_who_held_the_seats_gets_them_all_again_with_a_new_deal(client):
    game = client.create_game("crazy-eights", 2)
    hand = game.seats[0].view().seats[0].zones["hand"]
    game.seats[0].resign()
    first, *others = together([game.host.rematch] * 5)
    assert others == [first] * 4
    assert first.seats[0].view().seats[0].zones["hand"] != hand
    assert play_on(first, 1).status == "playing"


def test_only_the_host_deletes_a_game(client):
    game, other = (client.create_game("counting", 1, options={"target": 77}) for _ in range(2))
    refused("bad_token", game.spectator.call, dict, "DELETE")
    refused("forbidden", game.seats[0].call, dict, "DELETE")
    game.seats[0].play(ADD_ONE, idempotency_key="first")
    game.delete()
    refused("unknown_game", game.spectator.view)
    refused("unknown_game", game.seats[0].play, ADD_ONE)
    assert other.seats[0].play(ADD_ONE).seq == 1


def test_public_games_are_listed_in_pages_and_open_to_anybody(client):
    made = [client.create_game("sealed-bids", 2, invite=True, public=True) for _ in range(5)]
    client.create_game("sealed-bids", 2, invite=True)
    made[0].start()
    made[4].spectator.call(dict, "POST", "/join", json={"name": "Ann"})
    query, listed = {"variant": "sealed-bids", "status": "waiting", "limit": 3}, []
    while query.get("cursor", "first page"):
        page = client.call(dict, "GET", "/v1/games", params=query)
        listed += page["games"]
        query["cursor"] = page["next"]
    assert [each["id"] for each in listed] == [game.id for game in reversed(made[1:])]
    assert (listed[0]["names"], listed[0]["free_seats"]) == (["Ann", None], 1)


def test_abandoned_games_expire_if_the_operator_asks(serve, db):
    def forty_minutes_pass():
        with transaction(db) as connection:
            connection.execute(games.update().values(changed_at=games.c.changed_at - 2400))

    with serve("--db", db, "--expire-after", 3600).client() as client:
        finished = client.create_game("counting", 1)
        finished.seats[0].resign()
        abandoned, busy = (client.create_game("counting", 1) for _ in range(2))
        forty_minutes_pass()
        busy.seats[0].play(ADD_ONE)
        assert abandoned.spectator.view().status == "playing"
        forty_minutes_pass()
        eventually(lambda: client.http.get(f"/v1/games/{abandoned.id}").status_code == 404)
        assert (finished.spectator.view().status, busy.spectator.view().status) == ("finished", "playing")
