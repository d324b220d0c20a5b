"""Lost replies, leaving, coming back, presence and the waiting room."""

import base64
import json
import uuid
from dataclasses import replace
from functools import partial
from random import Random

import pytest
from support.command_line import turnout_command
from support.http import ADD_ONE, RULES, eventually, house_rule, play_on, refused, together

import turnout
from turnout.api import clock, settings
from turnout.api.client import Player
from turnout.api.problems import Refusal
from turnout.api.tables.tokens import check_unguessable
from turnout.api.testing import running_server

AWAY = settings.PRESENCE_GRACE_SECONDS + 1

on_both_databases = pytest.mark.parametrize("server", ["sqlite", "postgresql"], indirect=True)


@pytest.fixture(scope="module", params=["sqlite"])
def server(request, tmp_path_factory):
    """Not the one that other files share, since these tests move its clock."""
    on_disk = f"sqlite:///{tmp_path_factory.mktemp('db') / 'games.sqlite'}"
    db = on_disk if request.param == "sqlite" else request.getfixturevalue("cluster").new_database()
    flags = "--db", db, "--rules", RULES, "--trusted-proxies", "127.0.0.1"
    with running_server(*flags, movable_clock=True) as running:
        yield running
        assert '"level": "error"' not in running.log


@pytest.fixture(scope="module")
def twin(server):
    with running_server(
        *server.flags, environment={clock.AHEAD_FILE: str(server.folder / "clock")}
    ) as running:
        yield running


def new_key():
    return str(uuid.uuid4())


def seated(client, *names, variant="counting", players=None, **more):
    game = client.create_game(variant, players or len(names), invite=True, **more)
    return game, *(game.join(name) for name in names)


def join_with(game, invitation, name, **request):
    return game.spectator.call(
        dict, "POST", "/join", json={"name": name, "invitation": invitation}, **request
    )


def why_unseated(player):
    return refused("bad_token", player.view).problem.message.id


def told(player, type):
    return [event for event in player.events() if event.type == type]


@on_both_databases
def test_a_repeated_create_gives_the_same_game_through_any_worker(client, twin):
    key = new_key()
    with twin.client() as other:
        first, *rest = together(
            [partial(each.create_game, "counting", 2, key) for each in (client, other) * 3]
        )
    assert {(game.id, game.host.token, game.seats[1].token) for game in rest} == {
        (first.id, first.host.token, first.seats[1].token)
    }
    first.seats[0].play(ADD_ONE)
    assert client.create_game("counting", 2, key).seats[1].play(ADD_ONE).seq == 2
    refused("idempotency_mismatch", client.create_game, "counting", 3, key)
    assert client.create_game("counting", 2, new_key()).id != first.id


def test_a_repeated_join_gives_the_same_seat_even_the_last(client):
    game, ann = seated(client, "Ann", players=2)
    key = new_key()
    first, *rest = together([partial(game.join, "Bo", idempotency_key=key)] * 4)
    assert rest == [first] * 3
    assert (first.view().you, first.view().status, len(told(ann, "join"))) == (1, "playing", 2)
    refused("idempotency_mismatch", game.join, "Eve", idempotency_key=key)
    first.leave()
    refused("forbidden", game.join, "Bo", idempotency_key=key)
    assert why_unseated(first) == "refusal.seat-left"


@pytest.mark.parametrize(
    "key",
    [
        *(
            "1",
            "retry",
            "a" * 40,
            "abcdefghijklmnopqrstuvwxyz",
            "0123456789" * 4,
            "1798166400123-create-game",
        ),
        *("00000000-0000-0000-0000-000000000001", "my-idempotency-key-for-the-table-17"),
    ],
)
def test_a_key_that_could_be_guessed_guards_no_token(client, key):
    code = "invalid_request" if len(key) < 20 else "guessable_key"
    refused(code, client.create_game, "tic-tac-toe", 2, key)
    game = client.create_game("tic-tac-toe", 2, invite=True)
    refused(code, game.join, "Ann", idempotency_key=key)


def test_the_usual_random_keys_are_taken():
    chance, turned_down = Random(1), []
    url_safe = base64.urlsafe_b64encode
    for _ in range(3000):
        drawn = chance.randbytes(16)
        for key in (str(uuid.UUID(bytes=drawn, version=4)), drawn.hex(), url_safe(drawn).decode()[:22]):
            try:
                check_unguessable(key)
            except Refusal:
                turned_down.append(key)
    assert turned_down == []


def test_a_newcomer_takes_over_the_hand_of_a_player_who_left(client):
    game, ann, bo = seated(client, "Ann", "Bo", variant="crazy-eights", seed=1)
    hand, seq, ticket = bo.view().seats[1].zones["hand"], ann.view().seq, bo.ticket()
    assert bo.leave().seats[1].taken is False
    refused("bad_token", game.spectator.call, dict, "GET", "/stream", params={"ticket": ticket})
    refused("forbidden", join_with, game, "wrong", "Eve")
    cy = Player(client, game.id, join_with(game, game.invitation, "Cy")["token"])
    assert (cy.view().seats[1].zones["hand"], cy.view().seats[1].name) == (hand, "Cy")
    assert [event.text for event in ann.events()[-2:]] == [
        "Bo leaves the table.",
        "Cy takes over the free seat.",
    ]
    assert ann.play(ann.moves()[0], seq).status == "playing"


def test_a_newcomer_inherits_no_reply_and_no_move_to_take_back(client):
    game, ann, bo = seated(client, "Ann", "Bo", undo="always")
    ann.play(ADD_ONE, idempotency_key="1"), bo.play(ADD_ONE), ann.leave()
    cy = game.join("Cy")
    refused("undo_refused", cy.ask_to_undo)
    assert cy.play(ADD_ONE, idempotency_key="1").vars == {"total": 3}


def test_a_bot_stands_in_until_a_person_wants_the_seat(client):
    game, ann, bo = seated(client, "Ann", "Bo", players=3, bots={"2": "random"}, wait_for_bots=True)
    view = ann.leave(bot="random")
    assert (view.to_move, view.seats[0].stands_in, view.seats[2].stands_in) == ([1], True, False)
    refused("seat_in_use", game.host.free_seat, 2)
    game.host.free_seat(0)
    assert bo.play(ADD_ONE).to_move == [0]
    assert game.host.seat_bot(0).to_move == [1]
    refused("seat_taken", game.host.seat_bot, 1)


@on_both_databases
def test_the_host_frees_only_the_seat_of_somebody_who_has_gone(server, client, twin):
    game, ann, bo, cy = seated(client, "Ann", "Bo", "Cy")
    with twin.client() as other, replace(bo, client=other).stream():
        server.advance_clock(AWAY - 10)
        refused("seat_in_use", game.host.free_seat, 0)
        server.advance_clock(10)
        replace(cy, client=other).view()
        refused("forbidden", cy.free_seat, 0)
        assert [each.code for each in together([partial(game.host.free_seat, n) for n in (1, 2)])] == [
            "seat_in_use"
        ] * 2
        game.host.free_seat(0)
    assert why_unseated(ann) == "refusal.seat-freed"
    assert told(bo, "leave")[0].data == {"reason": "freed", "name": "Ann"}
    assert join_with(game, game.invitation, "Ann")["seat"] == 0


@on_both_databases
def test_presence_reaches_other_workers_and_makes_no_move_stale(server, client, twin):
    game, ann, bo = seated(client, "Ann", "Bo")
    seq = ann.view().seq
    with twin.client() as other, ann.stream(presence=True) as messages:
        rolls = (
            [(s.connected, s.present) for s in data.seats] for kind, data in messages if kind == "presence"
        )
        assert next(rolls) == [(True, True), (False, True)]
        with replace(bo, client=other).stream():
            assert next(rolls) == [(True, True), (True, True)]
        assert next(rolls) == [(True, True), (False, True)]
        server.advance_clock(AWAY)
        assert next(rolls) == [(True, True), (False, False)]
    assert game.spectator.presence().grace_seconds >= 120
    assert ann.play(ADD_ONE, seq).seq == seq + 1


def test_a_seat_is_carried_to_another_device_once(server, client):
    game, ann, bo = seated(client, "Ann", "Bo")
    code, key, seq = ann.handover(), new_key(), ann.view().seq
    refused("forbidden", game.spectator.reclaim, ann.ticket())
    refused("bad_token", game.spectator.call, dict, "GET", "/stream", params={"ticket": code})
    with ann.stream() as messages:
        phone = game.spectator.reclaim(code, key)
        kind, problem = list(messages)[-1]
    assert (kind, problem.message.id) == ("unseated", why_unseated(ann)) == ("unseated", "refusal.seat-moved")
    assert game.spectator.reclaim(code, key) == phone
    refused("forbidden", game.spectator.reclaim, code)
    assert [event.text for event in told(bo, "handover")] == ["Ann moves to another device."]
    assert phone.play(ADD_ONE, seq).you == 0

    late = bo.handover()
    server.advance_clock(settings.HANDOVER_SECONDS + 1)
    refused("forbidden", game.spectator.reclaim, late)


def test_a_table_starts_with_those_who_came(client, twin):
    game = client.create_game("crazy-eights", 5, invite=True, timer={"seconds": 10**5})
    ann = game.join("Ann", seat=1)
    refused("invalid_setup", game.start, None)
    bo, ticket = game.join("Bo", seat=4), ann.ticket()
    with bo.stream(0) as messages:
        assert next(data for kind, data in messages if kind == "view").you == 4
        assert [seat.name for seat in game.start(None).seats] == ["Ann", "Bo"]
        assert next(data for kind, data in messages if kind == "view") == bo.view()
    stream = client.http.get(f"/v1/games/{game.id}/stream", params={"ticket": ticket, "follow": "false"})
    assert ('"you":0' in stream.text, game.seats) == (True, {0: ann, 1: bo})
    play_on(game, 3)
    with twin.client() as other:
        events = replace(bo, client=other).events()
    assert [event.id for event in events] == list(range(1, bo.view().last_event + 1))
    ann.resign()
    assert turnout.replay(game.record()).players == len(bo.rematch().spectator.view().seats) == 2


def test_a_removed_guest_is_told_and_cannot_walk_back_in(client):
    game, _, eve = seated(client, "Ann", "Eve", players=3)
    game.host.free_seat(1)
    assert why_unseated(eve) == "refusal.seat-removed"
    refused("forbidden", join_with, game, game.invitation, "Not Eve")
    refused("bad_token", eve.invitation)
    assert join_with(game, game.host.invitation(), "Bo")["seat"] == 1

    public = client.create_game("counting", 3, invite=True, public=True)
    join_with(public, None, "Eve"), public.host.free_seat(0)
    refused("forbidden", join_with, public, None, "Not Eve")
    refused("forbidden", join_with, public, public.invitation, "Not Eve")
    assert join_with(public, None, "Bo", headers={"X-Forwarded-For": "192.0.2.7"})["seat"] == 0


@on_both_databases
def test_an_abandoned_table_leaves_the_public_list_until_somebody_returns(server, client):
    def listed():
        games = client.call(dict, "GET", "/v1/games", params={"limit": 100, "variant": "kuhn-poker"})["games"]
        return [each["id"] for each in games if each["id"] in (left.id, watched.id)]

    left, ann = seated(client, "Ann", variant="kuhn-poker", players=2, public=True)
    watched, bo = seated(client, "Bo", variant="kuhn-poker", players=2, public=True)
    with bo.stream() as messages:
        next(messages)
        server.advance_clock(settings.ABANDONED_SECONDS + 1)
        assert listed() == [watched.id]
        ann.view()
        eventually(lambda: listed() == [watched.id, left.id])


def test_twins_are_told_apart(client):
    names = ["Ann", "ann ", "Ａ\u200bnn", "x" * 40, "x" * 40]
    game, *_ = seated(client, *names, variant="rivers-roads-rails")
    shown = [seat.name for seat in game.spectator.view().seats]
    assert shown == ["Ann", "ann (2)", "Ａ\u200bnn (3)", "x" * 40, "x" * 36 + " (2)"]
    made = client.create_game("tic-tac-toe", 2, names={"0": "Bo", "1": "Bo"})
    assert [seat.name for seat in made.spectator.view().seats] == ["Bo", "Bo (2)"]


def test_a_name_or_a_title_must_be_visible_and_leave_other_text_alone(client):
    game = client.create_game("rivers-roads-rails", 8, invite=True)
    for name in (
        "\u3164",
        "\u2800 ",
        "\u200d\ufe0f",
        "\U000e0041",
        "\u0301",
        "Ann\u202e",
        "\u2067Ann",
        "a\u2028b",
    ):
        refused("invalid_request", game.join, name)
    for name in ("مریم\u200cجان", "👩\u200d👧", "Zoe\u0308", "李"):
        game.join(name)
    for title in ("x" * 200_000, '"Noughts\\u202e"'):
        rule = house_rule("tic-tac-toe", f"{{set: title, to: {title}}}")
        refused("invalid_setup", client.create_game, "tic-tac-toe", 2, house_rules=[rule])


def test_the_rest_play_on_after_a_resignation_and_that_seat_cannot_win(client):
    game = client.create_game("crazy-eights", 5, seed=3, wait_for_bots=True)
    ann = game.seats[0]
    view = ann.resign()
    assert (view.status, view.seats[0].bot, view.seats[0].conceded) == ("playing", "random", "resigned")
    for act in (ann.resign, ann.ask_to_undo, partial(ann.play, {"action": "draw"})):
        refused("forbidden", act)
    refused("seat_in_use", game.host.free_seat, 0)
    assert [game.seats[seat].resign().status for seat in (3, 1, 4)] == ["playing", "playing", "finished"]
    assert ann.view().result.winners == turnout.replay(game.record()).result["winners"] == [2]
    assert [seat.bot for seat in game.host.rematch().spectator.view().seats] == [None] * 5


def test_bots_finish_at_once_when_the_last_person_has_resigned(client):
    game = client.create_game(
        "counting", 3, bots={"1": "random", "2": "random"}, bot_delay=10, options={"target": 30}
    )
    game.seats[0].resign()
    assert 0 not in eventually(lambda: game.spectator.view().result).winners


def test_with_two_teams_a_resignation_ends_the_game(client):
    partners = house_rule("counting", "{set: players, to: 4}", "{set: teams, to: 2}")
    result = client.create_game("counting", 4, house_rules=[partners]).seats[2].resign().result
    assert (result.reason, result.winners) == ("resigned", [1, 3])


def test_a_loss_on_time_leaves_the_rest_playing(server, client):
    game = client.create_game("counting", 3, timer={"seconds": 60, "on_expiry": "resign"})
    server.advance_clock(29)
    assert game.spectator.view().seq == 0
    server.advance_clock(32)
    view = game.spectator.view()
    assert (view.to_move, view.seats[0].conceded) == ([1], "timeout")
    server.advance_clock(61)
    result = game.spectator.view().result
    assert (result.winners, result.reason) == ([2], "timeout")


def test_one_expired_clock_is_one_event_however_many_moves_end_the_turn(server, client):
    long_turns = house_rule(
        "counting",
        "{set: actions.add.do, to: [{increase: total}, {when: total % 3 == 0, end: turn}]}",
        "{remove: actions.pass}",
    )
    game = client.create_game("counting", 2, house_rules=[long_turns], timer={"seconds": 60})
    for expired in (1, 2):
        server.advance_clock(61)
        assert [len(told(game.spectator, type)) for type in ("timeout", "move")] == [expired, 3 * expired]
    game.delete()


def test_a_request_to_undo_costs_the_other_player_nothing(server, client):
    def time_left():
        (deadline,) = bo.view().clock.deadlines
        now = float(client.http.get("/health").headers["x-server-time"])
        return deadline.at - max(now, deadline.paused_until or 0)

    game = client.create_game("counting", 2, timer={"seconds": 600})
    ann, bo = game.seats.values()
    seq = ann.play(ADD_ONE).seq
    server.advance_clock(400)
    ann.ask_to_undo()
    stopped_at = time_left()
    server.advance_clock(500)
    assert time_left() == stopped_at <= 200
    bo.answer_undo(False)
    assert stopped_at - 60 < time_left() < stopped_at + 0.01
    assert refused("undo_refused", ann.ask_to_undo).problem.message.id == "refusal.undo-declined"
    bo.play(ADD_ONE, seq)
    assert ann.view().undo.available is False

    ann.play(ADD_ONE), ann.ask_to_undo()
    server.advance_clock(1201)  # an unanswered request does not stop a clock for ever
    assert [event.seat for event in told(ann, "timeout")] == [1]
    game.delete()


def test_a_kept_seat_says_whose_it_is_and_can_be_freed(client):
    game, ann, bo, cy = seated(client, "Ann", "Bo", "Cy")
    ann.resign(), bo.resign()
    again = bo.rematch()
    assert [(seat.name, seat.kept) for seat in again.seats[1].view().seats] == [
        ("Ann", True),
        ("Bo", False),
        ("Cy", True),
    ]
    invitation = again.seats[1].invitation()
    assert "Ann and Cy" in refused("seat_taken", join_with, again, invitation, "Di").detail
    again.seats[1].free_seat(0)  # the host has not come
    host = game.host.rematch().host
    refused("forbidden", again.seats[1].free_seat, 2)
    assert join_with(again, invitation, "Di")["seat"] == 0
    refused("seat_taken", ann.rematch)
    host.free_seat(2)
    refused("seat_taken", cy.rematch)


def test_in_a_rematch_seats_stay_and_the_opener_goes_round(client):
    game, openers = client.create_game("tic-tac-toe", 2, names={"0": "Ann", "1": "Bo"}), []
    for _ in range(3):
        view = game.spectator.view()
        openers.append(view.seats[view.to_move[0]].name)
        assert play_on(game).result.winners == turnout.replay(game.record()).result["winners"]
        game = game.host.rematch()
    assert openers == ["Ann", "Bo", "Ann"]


def test_rematches_without_the_operators_key_run_out(serve):
    server = serve("--api-key", "the key")
    with server.client("the key") as operator, server.client() as guest:
        player = replace(operator.create_game("counting", 1).seats[0], client=guest)
        for _ in range(settings.KEYLESS_REMATCHES):
            player.resign()
            player = player.rematch().seats[0]
        player.resign()
        refused("forbidden", player.rematch)
        assert replace(player, client=operator).rematch().id == player.rematch().id
        assert guest.http.post("/testing/clock", json={"seconds": 60}).status_code == 404


def test_a_record_that_shows_what_stayed_hidden_is_for_those_who_played(client):
    def finished(variant, **more):
        game = client.create_game(variant, 2, **more)
        game.seats[0].resign()
        return game

    private = finished("crazy-eights")
    refused("forbidden", private.spectator.call, dict, "GET", "/record")
    assert private.seats[1].call(dict, "GET", "/record") == private.record()
    for game in (finished("crazy-eights", public=True), finished("tic-tac-toe")):
        assert game.spectator.call(dict, "GET", "/record") == game.record()


def test_a_view_says_whether_a_rule_was_posted_even_in_a_rematch(client):
    posted = client.create_game("counting", 1, house_rules=[house_rule("counting", "{set: title, to: Sums}")])
    given = client.create_game("counting", 1, given={"total": 3})
    for game, expected in ((posted, True), (given, False)):
        assert game.seats[0].resign().posted_rules is game.host.rematch().host.view().posted_rules is expected


def test_a_league_reads_its_results_from_the_operators_listing(serve, db):
    def listed(**metadata):
        query = {"metadata": json.dumps(metadata), "status": "finished"}
        games = client.call(dict, "GET", "/v1/operator/games", params=query)["games"]
        return [(each["metadata"]["round"], each["names"][each["result"]["winners"][0]]) for each in games]

    with serve("--db", db, "--api-key", "the key").client("the key") as client:
        for league, round_ in (("spring", 1), ("autumn", 1), ("spring", 2)):
            about = {"metadata": {"league": league, "round": round_}, "names": {"0": "Ann", "1": "Bo"}}
            game = client.create_game("counting", 2, public=True, **about)
            game.seats[0].resign()
        game.host.rematch().seats[1].resign()
        assert listed(league="spring") == [(2, "Ann"), (2, "Bo"), (1, "Bo")]
        assert (listed(league="autumn", round="1"), listed(league="autumn", round=2)) == ([(1, "Bo")], [])
        assert (
            "spring" not in client.http.get("/v1/games").text + client.http.get(f"/v1/games/{game.id}").text
        )
        assert game.host.view().metadata == {"league": "spring", "round": 2}
        refused("invalid_request", listed, league=["spring"])
        refused("invalid_request", client.create_game, "counting", 1, metadata={"note": "x" * 201})
    found = json.loads(
        turnout_command(["games", "list", "--db", db, "--metadata", "league=autumn", "--json"]).stdout
    )
    assert [each["result"]["reason"] for each in found["games"]] == ["resigned"]
