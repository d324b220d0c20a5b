"""What the server does with no request."""

import itertools
import time
from types import SimpleNamespace

import pytest
from support.http import ADD_ONE, eventually, house_rule

import turnout
from turnout.api.tables import scheduler


def finished(game):
    return eventually(lambda: (view := game.spectator.view()).status == "finished" and view)


def test_a_bot_has_no_token_and_answers_by_itself(client):
    game = client.create_game("tic-tac-toe", 2, bots={"0": "random"})
    assert list(game.seats) == [1]
    eventually(lambda: game.spectator.view().to_move == [1])


@pytest.mark.parametrize("bot", ["random", "search"])
def test_with_wait_for_bots_every_reply_is_your_turn_or_the_end(client, bot):
    player = client.create_game("tic-tac-toe", 2, bots={"0": bot}, wait_for_bots=True).seats[1]
    view = player.view()
    while view.status == "playing":
        assert view.to_move == [1]
        view = player.play(player.moves()[0], view.seq)


def test_the_search_bot_takes_a_win(client):
    board = [("x", 0, 0), ("x", 1, 0), ("o", 0, 1), ("o", 1, 1)]
    given = {"board": [{"kind": kind, "cell": [x, y]} for kind, x, y in board]}
    for seed in range(3):
        game = client.create_game(
            "tic-tac-toe", 2, bots={"0": "search"}, wait_for_bots=True, given=given, seed=seed
        )
        assert game.spectator.view().result.winners == [0]


def test_the_seed_fixes_the_bots_too(client):
    def moves(seed):
        bots = dict.fromkeys("012", "random")
        game = client.create_game("sealed-bids", 3, seed=seed, bots=bots, wait_for_bots=True)
        return game.record()["moves"]

    assert moves(5) == moves("5") != moves(6)


def test_a_bot_can_pause_before_each_move(client):
    began = time.monotonic()
    finished(client.create_game("tic-tac-toe", 2, bots={"0": "random", "1": "random"}, bot_delay=0.1))
    assert time.monotonic() - began >= 0.5


def test_a_bot_whose_move_fails_makes_another(client):
    fault = "{add: actions.add.do, item: {id: divide, set: total, to: total + 1 // (amount // 3)}}"
    rules = [house_rule("counting", fault)]
    game = client.create_game(
        "counting", 1, bots={"0": "random"}, house_rules=rules, options={"target": 30}, seed=1
    )
    assert finished(game).result.reason == "reached"


def test_a_busy_machine_does_not_make_a_bot_give_up(in_a_worker, monkeypatch):
    fault = "{add: actions.add.do, item: {id: divide, set: total, to: total + 1 // (amount // 3)}}"
    body = {"variant": "counting", "players": 1, "house_rules": [house_rule("counting", fault)], "seed": 1}
    body |= {"options": {"target": 30}, "bots": {"0": "random"}, "wait_for_bots": True}

    async def work(_, http):
        game = (await http.post("/v1/games", json=body)).json()
        assert (await http.get(f"/v1/games/{game['id']}")).json()["status"] == "finished"

    stalling = SimpleNamespace(**vars(time) | {"monotonic": itertools.count(step=60).__next__})
    monkeypatch.setattr(scheduler, "time", stalling)
    in_a_worker(work)


def test_a_game_whose_every_move_fails_does_not_hang(client):
    fault = "{add: actions.add.do, item: {id: divide, set: total, to: 1 // (amount - amount)}}"
    rules = [house_rule("counting", fault, "{remove: actions.pass}")]
    game = client.create_game("counting", 1, bots={"0": "random"}, house_rules=rules, wait_for_bots=True)
    assert game.spectator.view().result.reason == "rule_fault"

    game = client.create_game("counting", 1, house_rules=rules)
    assert game.seats[0].play({"action": "add", "amount": 1}).result.reason == "rule_fault"
    assert "'divide'" in game.spectator.events()[-1].text
    assert game.record()["result"]["reason"] == "rule_fault"


def test_the_clock_runs_for_the_awaited_seat_and_starts_afresh_each_turn(client):
    game = client.create_game("counting", 2, timer={"seconds": 600})
    (first,) = game.spectator.view().clock.deadlines
    (second,) = game.seats[0].play(ADD_ONE).clock.deadlines
    assert (first.seat, second.seat) == (0, 1)
    assert time.time() + 500 < first.at <= second.at <= time.time() + 601
    assert game.seats[0].resign().clock.deadlines == []


def test_one_seats_bid_does_not_wind_the_others_clocks(client):
    game = client.create_game("sealed-bids", 3, timer={"seconds": 600})
    deadlines = game.spectator.view().clock.deadlines
    time.sleep(0.01)
    assert game.seats[0].play({"action": "bid", "amount": 1}).clock.deadlines == deadlines[1:]


def test_a_seat_that_runs_out_of_time_can_be_made_to_resign(client):
    game = client.create_game("counting", 2, timer={"seconds": 0.2, "on_expiry": "resign"})
    result = finished(game).result
    assert (result.winners, result.reason) == ([1], "timeout")
    assert turnout.replay(game.record()).result["reason"] == "timeout"


def test_a_seat_that_runs_out_of_time_can_be_made_to_pass(client):
    game = client.create_game("counting", 2, timer={"seconds": 0.1, "on_expiry": "pass"})
    eventually(lambda: game.spectator.view().seq >= 4)
    assert game.spectator.view().vars == {"total": 0}
    assert [event.seat for event in game.spectator.events() if event.type == "timeout"][:4] == [0, 1, 0, 1]
    game.delete()


def test_random_moves_are_made_for_all_who_run_out_of_time_together(client):
    assert finished(client.create_game("sealed-bids", 3, timer={"seconds": 0.1})).result.reason == "sold-out"


def test_bots_and_timers_outlive_a_crash(serve, db, slow_games):
    slow_games.create(db)
    server = serve("--db", db)
    with server.client() as client:
        slow_games.begin_to_wait(client)
        server.kill()
        slow_games.skip_the_wait(db)
        server.start()
        slow_games.see_them_go_on(client)
