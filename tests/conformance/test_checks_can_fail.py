"""Each check of the suite is shown a game that breaks it: by its rules, or by a fault put into the engine."""

import pytest
from support.conformance.checks import Inspection
from support.conformance.playing import Breach

import turnout
from turnout.core.engine import views
from turnout.core.engine.speech import Text

RULEBOOK = """
turnout: 1
id: play-them-out
title: Play them out
players: 2
deck:
  pieces: [{id: cards, each: {number: 1..12}, kind: "card-{number}"}]
zones:
  stock: {seen_by: nobody, starts_with: deck}
  hand: {per: player, seen_by: owner}
  discard: {seen_by: all}
setup:
  - {id: shuffle, shuffle: stock}
  - {id: deal, deal: 3, from: stock, to: hand}
actions:
  play:
    choose: [{id: piece, from: me.hand}]
    do:
      - {id: discard, move: piece, to: discard}
      - {id: next, end: turn}
endings:
  - {id: done, when: count(discard) == 6}
"""


def rules_with(*changes):
    text = "turnout: 1\nhouse_rule: broken\ntitle: Broken\nfor: [play-them-out]\nchanges:\n"
    text += "".join(f"  - {change}\n" for change in changes)
    return turnout.load(turnout.RuleText(RULEBOOK), house_rules=[turnout.RuleText(text)] if changes else [])


def inspect(rules):
    inspection = Inspection(rules, exchanges=6, most_moves=50)
    for seed in range(6):
        inspection.play(2, seed)
    return inspection


def breach_of(rules):
    with pytest.raises(Breach) as caught:
        inspect(rules)
    return caught.value.check


def wait_rule(require, words="Not now."):
    rule = f"{{id: peek, require: '{require}', else: '{words}'}}"
    return f"{{add: actions, item: {{id: wait, rules: [{rule}], do: [{{end: turn}}]}}}}"


def test_the_sound_game_passes_and_every_check_has_work_to_do():
    tally = inspect(rules_with()).tally
    assert all(tally[work] for work in ("close looks", "listed moves", "refusals", "viewers of an exchange"))


@pytest.mark.parametrize(
    ("check", "changes"),
    [
        ("ends", [wait_rule("true"), "{set: endings.done.when, to: 'false'}"]),
        ("can-move", ["{set: endings.done.when, to: 'false'}"]),
        ("no-fault", ["{set: scoring.score, to: 1 // count(me.hand)}"]),
        ("accepted", ["{add: actions.play.do, item: {id: divide, let: n, be: 1 // count(me.hand)}}"]),
        ("secret-view", ["{add: vars, item: {id: hint, is: top(stock).number, seen_by: all}}"]),
        (
            "secret-events",
            ["{add: actions.play.do, item: {id: hint, when: top(stock).number > 6, say: High!}}"],
        ),
        (
            "secret-moves",
            [wait_rule("top(stock).number > 6")],
        ),
        (
            "secret-refusals",
            [
                wait_rule("top(stock).number > 6"),
                "{add: actions.wait.rules, item: {id: never, require: 'false', else: Never.}}",
            ],
        ),
    ],
)
def test_broken_rules_are_caught(check, changes):
    assert breach_of(rules_with(*changes)) == check


def test_words_that_name_a_hidden_piece_are_caught_if_the_engine_lets_them_through(monkeypatch):
    rules = rules_with("{add: actions.play.do, item: {id: hint, say: 'Next is {top(stock)}.'}}")
    inspect(rules)

    monkeypatch.setattr(Text, "settle", lambda _: [])
    assert breach_of(rules) == "secret-events"


def test_a_view_that_shows_a_hidden_pile_is_caught(monkeypatch):
    sight = views._sight
    monkeypatch.setattr(views, "_sight", lambda machine, _, seat: sight(machine, seat, seat))
    assert breach_of(rules_with()) == "secret-view"


def lose_a_piece(pieces, game):
    counted = pieces(game)
    counted["card-1"] -= game.seq > 2
    return counted


def list_twice(legal_moves, game, seat=None):
    return legal_moves(game, seat) * 2


def share_the_table(copy, game, past=True):
    twin = copy(game, past)
    twin._state = game._state
    return twin


def forget_whose_turn(snapshot, game):
    return snapshot(game) | {"current": 0}


def drop_the_last_move(record, game):
    whole = record(game)
    return whole | {"moves": whole["moves"][:-1]}


def play_something_else(play, game, move, seat=None):
    try:
        play(game, move, seat)
    except turnout.IllegalMove:
        play(game, game.legal_moves()[0] if game.to_move else move)


def refuse_curtly(play, game, move, seat=None):
    try:
        play(game, move, seat)
    except turnout.IllegalMove:
        raise turnout.IllegalMove("Invalid move") from None


def count_refusals(play, game, move, seat=None):
    try:
        play(game, move, seat)
    except turnout.IllegalMove:
        game.seq += 1
        raise


def deal_for_a_spectator(resample, game, seat, rng):
    return resample(game, None, rng)


@pytest.mark.parametrize(
    ("check", "method", "fault"),
    [
        ("conserved", "pieces", lose_a_piece),
        ("listed-once", "legal_moves", list_twice),
        ("copy", "copy", share_the_table),
        ("restore", "snapshot", forget_whose_turn),
        ("replay", "record", drop_the_last_move),
        ("refused", "play", play_something_else),
        ("reason", "play", refuse_curtly),
        ("unchanged", "play", count_refusals),
        ("resample", "resample", deal_for_a_spectator),
    ],
)
def test_a_fault_in_the_engine_is_caught(monkeypatch, check, method, fault):
    sound = getattr(turnout.Game, method)
    monkeypatch.setattr(turnout.Game, method, lambda *arguments, **named: fault(sound, *arguments, **named))
    assert breach_of(rules_with()) == check
