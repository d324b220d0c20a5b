"""Retries and races, within one server and across two on one database."""

from dataclasses import replace
from functools import partial

import pytest
from support.http import ADD_ONE, events_until, eventually, refused, together

from turnout.api.client import ApiError, Player


@pytest.fixture
def through(client, twin):
    """A player as seen through the first server for an even number, and through the second for an odd one."""
    with twin.client() as other:
        yield lambda player, number: replace(player, client=other if number % 2 else client)


def test_threads_that_share_a_client_share_no_connection(client):
    def own_address():
        with client.http.stream("GET", "/health") as response:
            address = response.extensions["network_stream"].get_extra_info("client_addr")
            response.read()
        return address

    assert own_address() not in together([own_address] * 2)


def test_of_fifty_racing_posts_of_one_move_exactly_one_wins(client, through):
    player = client.create_game("counting", 1).seats[0]
    outcomes = together([partial(through(player, number).play, ADD_ONE, 0) for number in range(50)])
    assert [each.code for each in outcomes if isinstance(each, ApiError)] == ["stale_seq"] * 49
    assert (player.view().seq, player.view().vars) == (1, {"total": 1})


def test_racing_moves_with_no_seq_all_count(client, through):
    player = client.create_game("counting", 1).seats[0]
    views = together([partial(through(player, number).play, ADD_ONE) for number in range(30)])
    assert sorted(view.vars["total"] for view in views) == list(range(1, 31))


def test_moves_in_many_games_at_once_are_each_kept_once(client, through):
    players = [client.create_game("counting", 1).seats[0] for _ in range(12)]
    for seq in range(4):
        posts = [partial(through(player, side).play, ADD_ONE, seq) for player in players for side in (0, 1)]
        assert sum(not isinstance(each, ApiError) for each in together(posts)) == len(players)
    assert [player.view().vars for player in players] == [{"total": 4}] * len(players)


def test_racing_retries_with_one_key_make_one_move_and_get_one_reply(client, through):
    player = client.create_game("counting", 1).seats[0]
    views = together([partial(through(player, number).play, ADD_ONE, None, "key") for number in range(20)])
    assert views == [player.view()] * 20
    assert views[0].seq == 1


def test_a_late_retry_gets_the_first_reply_even_after_the_end(client):
    ann, bo = client.create_game("counting", 2).seats.values()
    first = ann.play(ADD_ONE, 0, "key")
    assert bo.play(ADD_ONE, 1, "key").you == 1  # each seat has keys of its own
    bo.resign()
    assert ann.play({"amount": 1, "action": "add"}, 0, "key") == first


def test_a_key_cannot_be_used_for_another_move(client):
    player = client.create_game("counting", 1).seats[0]
    player.play(ADD_ONE, None, "key")
    refused("idempotency_mismatch", player.play, {"action": "add", "amount": 2}, None, "key")
    assert player.view().seq == 1


def test_a_refused_move_does_not_use_up_its_key(client):
    ann, bo = client.create_game("counting", 2).seats.values()
    refused("not_your_turn", bo.play, ADD_ONE, None, "key")
    ann.play(ADD_ONE)
    assert bo.play(ADD_ONE, None, "key").seq == 2


def test_a_retry_gets_the_reply_that_had_the_bots_moves_in_it(client):
    player = client.create_game("counting", 2, bots={"1": "random"}, wait_for_bots=True).seats[0]
    first = player.play(ADD_ONE, 0, "key")
    assert (first.seq, player.play(ADD_ONE, 0, "key")) == (2, first)


def test_simultaneous_moves_by_different_seats_all_count(client, through):
    game = client.create_game("sealed-bids", 8)
    for seq in (0, 8, 16):
        bids = [
            partial(through(player, seat).play, {"action": "bid", "amount": 1 + seat % 3}, seq)
            for seat, player in game.seats.items()
        ]
        assert sorted(view.seq for view in together(bids)) == list(range(seq + 1, seq + 9))
    assert game.spectator.view().result.scores == [3 * (1 + seat % 3) for seat in range(8)]


def test_a_seq_from_an_earlier_step_or_before_your_own_move_is_stale(client):
    ann, bo = client.create_game("sealed-bids", 2).seats.values()
    bid = {"action": "bid", "amount": 1}
    ann.play(bid, 0)
    refused("stale_seq", ann.play, bid, 0)
    bo.play(bid, 0)
    refused("stale_seq", ann.play, bid, 1)


def test_no_server_answers_from_an_old_copy(client, through):
    game = client.create_game("counting", 2, invite=True)
    through(game.spectator, 1).view()
    ann, bo = game.join("Ann"), game.join("Bo")
    for seq in range(2, 10, 2):
        assert through(ann, 1).play(ADD_ONE, seq).seq == seq + 1
        assert through(bo, 0).play(ADD_ONE, seq + 1).seq == through(bo, 1).view().seq
    game.delete()
    refused("unknown_game", through(ann, 1).play, ADD_ONE)


def test_a_stream_hears_of_changes_made_through_another_server(client, through):
    game = client.create_game("counting", 1)
    with through(game.seats[0], 1).stream() as messages:
        events, _ = events_until(messages, 0)
        for seq in range(1, 4):
            game.seats[0].play(ADD_ONE)
            events += events_until(messages, seq)[0]
        assert events == game.seats[0].events()
        game.delete()
        assert [kind for kind, _ in messages][-1] == "deleted"


def test_any_worker_takes_any_request(serve, db):
    server = serve("--db", db, "--workers", 2, "--access-log", "--log-level", "debug")
    eventually(lambda: server.log.count("worker started") == 2)
    with server.client() as client:
        player = client.create_game("counting", 1).seats[0]
        with player.stream() as messages:

            def move_on_a_new_connection():
                with server.client() as fresh:
                    return Player(fresh, player.game_id, player.token).play(ADD_ONE)

            def workers_that_moved():
                return {
                    line.split('"pid": ')[1].split(",")[0]
                    for line in server.log.splitlines()
                    if "make_move" in line
                }

            moves = 0
            while len(workers_that_moved()) < 2:
                moves += len(together([move_on_a_new_connection] * 8))
                assert moves < 4000
            events, view = events_until(messages, moves)
        assert (view.vars, events) == ({"total": moves}, player.events())
        assert f'turnout_changes_total{{status="playing"}} {moves + 1}.0' in client.http.get("/metrics").text
    assert server.stop() == 0
