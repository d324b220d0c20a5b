"""Skips, reverses, extra turns and seats that are out, alone and together."""

import json
import random

import pytest
import yaml
from support.small_games import BASE, after, problems_of, refusal, rulebook, small_game, texts

import turnout
from turnout.core.runtime.faults import OutOfFuel

SKIP, AGAIN, REVERSE, END = "skip: next_player", "go_again: me", "reverse: true", "end: turn"
OWN_DIRECTION = "vars: {direction: 1}\nnext_player: me + direction"
SIZES = range(2, 8)


def played(*effects, players=4, more="", **keywords):
    return after(
        *effects, END, more="players: {min: 2, max: 7}\n" + more, players=players, given=None, **keywords
    )


def turns(game, count=5):
    """The seats that have the next turns, by way of a snapshot before each."""
    seats = []
    for _ in range(count):
        game = game.rules.restore(json.loads(json.dumps(game.snapshot())))
        seats.append(game.to_move[0])
        game.play({"action": "wait"})
    return seats


@pytest.fixture(autouse=True)
def _nothing_is_dealt(monkeypatch):
    monkeypatch.setitem(BASE, "setup", [])


@pytest.mark.parametrize("more", ["", OWN_DIRECTION])
@pytest.mark.parametrize(
    ("effects", "steps"),
    [
        ([SKIP], [2, 3, 4]),
        ([SKIP, SKIP], [3, 4, 5]),
        (["skip: 3"], [4, 5, 6]),
        ([REVERSE], [-1, -2, -3]),
        ([REVERSE, REVERSE], [1, 2, 3]),
        ([REVERSE, SKIP], [-2, -3, -4]),
        ([AGAIN], [0, 1, 2]),
        ([AGAIN, AGAIN], [0, 0, 1]),
        ([AGAIN, SKIP], [0, 2, 3]),
        ([AGAIN, REVERSE], [0, -1, -2]),
        ([AGAIN, "skip: me"], [1, 2, 3]),
        (["next: me + 2", SKIP], [3, 4, 5]),
        ([SKIP, "next: me + 2"], [3, 4, 5]),
        (["next: me", SKIP], [0, 2, 3]),
        (["next: me", AGAIN], [0, 0, 1]),
        (["next: me + 2", AGAIN], [0, 2, 3]),
        ([REVERSE, "next: next_player + direction", SKIP], [-3, -4, -5]),
    ],
)
def test_changes_to_the_order_add_up_at_every_size_of_table(effects, steps, more):
    go = {"go": {"do": [yaml.safe_load(effect) for effect in (*effects, END)]}}
    rules = turnout.load(rulebook("players: {min: 2, max: 7}\n" + more, actions=go))
    for players in SIZES:
        game = rules.new_game(players)
        game.play({"action": "go"})
        assert turns(game, 3) == [step % players for step in steps], players
        for step in steps:
            assert game.to_move == (step % players,)
            game.play({"action": "wait"})


def test_a_named_seat_misses_its_own_next_turns():
    assert turns(played("{skip: me + 2, turns: 2}"), 8) == [1, 3, 0, 1, 3, 0, 1, 2]
    assert turns(played("{skip: next_player, turns: 2}", players=2)) == [0, 0, 1, 0, 1]
    assert turns(played("skip: others")) == [0, 1, 2, 3, 0]
    assert turns(played("skip: players")) == [1, 2, 3, 0, 1]
    assert turns(played("go_again: me + 2")) == [1, 2, 2, 3, 0]


@pytest.mark.parametrize("players", [2, 4])
def test_a_draw_and_a_skip_fall_on_the_same_player_in_either_order(players):
    draw = "{move: 2, from: stock, to: next_player.hand}"
    for effects in ([draw, SKIP], [SKIP, draw]):
        game = played(*effects, players=players)
        assert (len(game.position()["hand"][1]), game.to_move) == (2, (2 % players,))


def test_reverse_turns_a_rulebooks_own_var_and_inverts_any_other_order():
    game = played(REVERSE, more=OWN_DIRECTION)
    assert game.view()["vars"]["direction"] == game.view()["order"]["direction"] == -1
    assert turns(played("{set: direction, to: -direction}", SKIP, more=OWN_DIRECTION), 2) == [2, 1]
    assert turns(played(REVERSE, players=5, more="next_player: me + 2")) == [3, 1, 4, 2, 0]
    assert turns(played(SKIP, players=5, more="next_player: me + 2"), 2) == [4, 1]
    assert turns(played("{set: way, to: -1}", REVERSE, more="vars: {way: 1}\nnext_player: me + way"), 2) == [
        1,
        2,
    ]
    unrelated = played(REVERSE, more="vars: {direction: 1}")
    assert (unrelated.view()["vars"]["direction"], unrelated.to_move) == (1, (3,))


def test_a_seat_that_is_out_has_no_turn_and_no_move_until_it_rejoins():
    more = """actions:
      oust: {by: anyone, choose: [{id: who, from: active_players}], do: [{drop_out: who}]}
      recall: {choose: [{id: who, from: players}], do: [{rejoin: who}]}
      jump: {do: [{skip: next_player}, {end: turn}]}
      ask: {do: [{when: "not can(wait, seat(1))", say: "{previous_player}, {next_player}"}]}
    """
    game = small_game(more, players=4, given=None)
    game.play({"action": "oust", "who": 1})
    assert game.legal_moves(1) == () and refusal(game, 1, action="oust", who=0).rule == "out-of-the-game"
    game.play({"action": "ask"})
    assert texts(game, None)[-1] == "Seat 3, Seat 2"
    assert turns(game) == [0, 2, 3, 0, 2]
    game.play({"action": "jump"})
    assert game.to_move == (3,)
    game.play({"action": "oust", "who": 3}, 2)
    assert game.to_move == (0,) and game.view()["order"]["out"] == [1, 3]
    game.play({"action": "recall", "who": 1})
    assert turns(game, 4) == [0, 1, 2, 0]


def test_a_seat_that_is_out_does_not_win_on_its_score():
    ending = "endings: [{id: over, do: [{drop_out: seat(3)}]}]\nscoring: {score: me.seat}"
    assert played("{end: game, ending: over}", more=ending).result["winners"] == [2]
    assert played("drop_out: players").result["reason"] == "stuck"


def test_the_order_lasts_from_one_phase_to_the_next():
    phases = "phases: [{id: one}, {id: two}]"
    assert turns(played(REVERSE, SKIP, "end: phase", more=phases), 2) == [2, 1]
    assert turns(played(AGAIN, "end: phase", more=phases), 2) == [0, 1]
    led = "phases: [{id: one}, {id: two, start: [{next: seat(3)}]}]"
    assert turns(played(SKIP, "end: phase", more=led), 3) == [3, 0, 2]


def test_a_turn_under_way_keeps_its_skips_in_a_snapshot():
    more = "actions: {jump: {do: [{skip: next_player}]}}"
    game = small_game(more, players=4, given=None)
    game.play({"action": "jump"})
    game = game.rules.restore(game.snapshot())
    game.play({"action": "jump"})
    assert turns(game, 2) == [0, 3]


def test_views_events_and_given_have_the_order():
    game = played(REVERSE, "{skip: seat(1), say: Sorry.}", SKIP)
    order = {"direction": -1, "skips": [0, 1, 0, 0], "extra_turns": [0] * 4, "out": []}
    assert game.view()["order"] == game.position()["order"] == order
    told = [(e["type"], e["text"]) for e in game.events() if e["seq"] and not e["data"].get("told")]
    assert told[1:] == [
        ("order", "Play turns round."),
        ("say", "Sorry."),
        ("order", "The next player is skipped."),
        ("missed_turn", "Seat 3 misses a turn."),
        ("turn", "It is Seat 2's turn."),
    ]
    assert turns(game.rules.new_game(4, given=game.position())) == turns(game) == [2, 0, 3, 2, 1]
    for wrong in ({"out": [4]}, {"skips": [1]}, {"direction": 2}, {"way": 1}):
        with pytest.raises(turnout.SetupError, match=r"given\.order"):
            game.rules.new_game(4, given={"order": wrong})


def test_a_game_without_these_effects_stores_and_shows_nothing_of_them():
    game = played()
    assert not {"order", "match", "opener", "pause", "played_by"} & {*game.view(), *game.snapshot()}


def test_a_files_own_names_win_over_the_new_ones():
    more = "vars: {opener: 5, teams: 6, skip: 7}\ndefine: {previous_player: '8', 'score(x)': x + 1}"
    game = played("say: '{opener} {teams} {skip} {previous_player} {score(8)}'", more=more)
    assert "5 6 7 8 9" in texts(game, None) and "order" not in game.view()


def test_mistakes_are_named():
    def problems(effect):
        return problems_of(actions={"go": {"do": [yaml.safe_load(effect)]}})

    assert "takes a seat" in problems("go_again: true")[0]
    assert "takes a seat" in problems("drop_out: 1")[0]
    assert "takes no 'turns'" in problems("{skip: 2, turns: 2}")[0]
    with pytest.raises(turnout.RuleFault, match="200 turns to miss"):
        played("{skip: me, turns: 1000000000}")


def test_any_run_of_changes_replays_and_narrates_alike():
    effects = [SKIP, AGAIN, REVERSE, "skip: me + 2", "next: me", "next: me + 2", "drop_out: next_player"]
    actions = {
        f"a{n}": {"do": [yaml.safe_load(effect)]} for n, effect in enumerate([*effects, "rejoin: players"])
    }
    rules, rng = turnout.load(rulebook(actions=actions)), random.Random(1)
    for players in (2, 3, 4):
        game = rules.new_game(players, seed=1)
        while game.seq < 150 and game.result is None:
            assert game.to_move[0] not in game.view()["order"]["out"]
            game.play(rng.choice([*game.legal_moves(), {"action": "wait"}, {"action": "wait"}]))
        assert turnout.replay(game.record()).snapshot() == game.snapshot()


SLAP = """
vars: {slow: {type: list of seat}}
actions:
  six: {do: [{set: slow, to: players}, {skip: next_player}, {end: turn}]}
  last: {do: [{set: slow, to: others}, {end: game, ending: over}]}
  slap:
    asked: me in slow and count(slow) > 1
    do:
      - {set: slow, to: "without(slow, me)"}
      - {when: count(slow) == 1, move: 2, from: stock, to: first(slow).hand}
after_turn: [{say: "{me} is done."}]
endings: [{id: over}]
scoring: {score: count(me.hand)}
"""


def test_play_waits_for_the_seats_that_are_asked_and_then_goes_on_from_the_mover():
    game = small_game(SLAP, players=3, given=None)
    assert refusal(game, action="slap").rule == "not-asked"
    game.play({"action": "six"})
    step = game.step
    assert game.to_move == (0, 1, 2) and step is not None
    assert [move.action for move in game.legal_moves(2)] == ["slap"]
    assert refusal(game, 0, action="wait").rule == "answer-first"
    game.play({"action": "slap"}, 1)
    assert (game.to_move, game.step, game.legal_moves(1)) == ((0, 2), step, ())
    assert "Seat 0 is done." not in texts(game, None)
    game = game.rules.restore(json.loads(json.dumps(game.snapshot())))
    game.play({"action": "slap"}, 0)
    assert (game.to_move, game.step, game.scores()) == ((2,), None, [0, 0, 2])
    assert "Seat 0 is done." in texts(game, None)


def test_an_ending_waits_for_the_answers():
    game = small_game(SLAP, players=3, given=None)
    game.play({"action": "last"})
    game = game.rules.restore(game.snapshot())
    assert (game.result, game.to_move) == (None, (1, 2))
    game.play({"action": "slap"}, 2)
    assert game.result == {"winners": [1], "scores": [0, 2, 0], "reason": "over"}


@pytest.mark.parametrize("phases", ["", "phases: [{id: only}]"])
def test_a_turn_can_open_with_a_question_for_somebody_else(phases):
    more = f"""{phases}
vars: {{owing: {{type: seat}}}}
turn: [{{set: owing, to: previous_player}}]
actions: {{nod: {{asked: me == owing, do: [{{set: owing, to: none}}]}}}}
"""
    game, awaited = small_game(more, players=3, given=None), []
    for _ in range(5):
        awaited.append((*game.to_move, game.legal_moves()[0].action))
        game.play(game.legal_moves()[0])
    assert awaited == [(2, "nod"), (0, "wait"), (0, "nod"), (1, "wait"), (1, "nod")]


def test_skipping_without_end_runs_out_of_fuel():
    with pytest.raises(turnout.RuleFault) as raised:
        small_game(
            "turn: [{skip: 200}, {reverse: true}, {end: turn}]\nnext_player: me + 3", players=4, given=None
        )
    assert isinstance(raised.value.__cause__, OutOfFuel)
