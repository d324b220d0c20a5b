"""Secrecy fails closed, however a rule is worded; and what all have been shown is not veiled."""

import json

import pytest
import yaml
from support.small_games import TABLE, after, problems_of, refusal, rulebook, small_game, texts

import turnout

VIEWERS = (0, 1, None)
GIVEN = TABLE | {"stock": ["blue-1", "red-5"]}
ZONES = """
players: 4
teams: 2
zones:
  ours: {per: player, seen_by: team}
  worn: {per: player, seen_by: others}
  discard: {seen_by: top}
define:
  hand_of(p): p.hand
  best(p): with_highest(c.number for c in p.hand)
"""


def last_words(*effects, more=""):
    game = after(*effects, more=more, given=GIVEN)
    return [texts(game, viewer)[-1] for viewer in VIEWERS]


def offering(*offers, **more):
    choices = [{"id": f"c{n}", "from": offer} for n, offer in enumerate(offers)]
    return {"go": {"choose": choices, **more}}


@pytest.mark.parametrize(
    "offer",
    [
        "stock + pile",
        "[c for p in others for c in p.hand]",
        "[c.number for c in next_player.hand]",
        "(me + 1).ours",
        "me.worn",
        "hand_of(me + 1)",
        "[top(stock)]",
        "[best(me + 2)]",
        "discard",
        "[n for n in [1, 2, 3] if any(c.number == n for c in stock)]",
        "[c for c in deck if c in next_player.hand]",
        "numbers(1, top(stock).number or 1)",
        "me.hand if round > 1 else stock",
        "[c for p in players for c in p.worn]",
    ],
)
def test_a_choice_that_would_show_what_the_mover_cannot_see_is_refused(offer):
    (problem,) = problems_of(ZONES, actions=offering(offer))
    assert "a list of moves would show it" in problem and "places(" in problem


@pytest.mark.parametrize(
    "offers",
    [
        ["me.hand + pile"],
        ["hand_of(me)"],
        ["current.hand"],
        ["(me + 2).ours + me.ours"],
        ["[c for p in teammates(me) for c in p.ours]"],
        ["[c for p in players if p.team == me.team for c in p.ours]"],
        ["[c.colour for p in players if p != me for c in p.worn]"],
        ["[c for p in without(players, me) for c in p.worn]"],
        ["others", "c0.worn"],
        ["[top(discard)]"],
        ["[discard[-1]]"],
        ["places(stock)"],
        ["numbers(0, count(next_player.hand))"],
        ["[p for p in others if p.hand]"],
    ],
)
def test_a_choice_from_what_the_mover_sees_is_accepted(offers):
    assert "go" in turnout.load(rulebook(ZONES, actions=offering(*offers))).checked.actions


def test_a_rule_can_show_that_a_chosen_seat_is_not_the_mover():
    rule = {"id": "other", "require": "c0 != me", "else": "Not yourself."}
    assert turnout.load(rulebook(ZONES, actions=offering("players", "c0.worn", rules=[rule])))
    assert problems_of(ZONES, actions=offering("players", "c0.worn"))


def test_a_var_with_a_written_audience_lets_the_mover_look():
    peek = {"peek": {"per": "player", "seen_by": "owner", "is": "next_player.hand"}}
    game = small_game(vars=peek, actions=offering("me.peek", do=[{"move": "c0", "to": "pile"}]))
    game.play({"action": "go", "c0": "red-2"})
    assert game.position()["hand"][1] == []


@pytest.mark.parametrize(
    ("var", "knowers"),
    [
        ("{per: player, is: with_highest(c.number for c in me.hand)}", [0]),
        ("{per: player, is: sum(c.number for c in me.hand)}", [0]),
        ("{per: player, is: top(stock).number}", []),
        ("{per: player, is: count(me.hand) + top(pile).number}", [0, 1, None]),
        ("{per: player, is: sum(c.number for c in me.hand), seen_by: all}", [0, 1, None]),
    ],
)
def test_a_var_that_is_worked_out_is_as_secret_as_what_it_reads(var, knowers):
    game = small_game(f"vars: {{best: {var}}}")
    assert [viewer for viewer in VIEWERS if "best" in game.view(viewer)["seats"][0]["vars"]] == knowers


KEPT = "vars: {seen: {type: piece}, word: {type: text}, all_seen: {type: list of piece}, n: 0}"


def doing(*effects):
    do = [yaml.safe_load(effect) for effect in effects]
    return {
        "go": {"choose": [{"id": "piece", "from": "me.hand"}, {"id": "side", "from": "[1, 2]"}], "do": do}
    }


@pytest.mark.parametrize(
    "effects",
    [
        ["{set: seen, to: top(stock)}"],
        ["{set: word, to: top(stock).colour}"],
        ["{set: word, to: piece.kind}"],
        ["{set: all_seen, to: me.hand}"],
        ["{let: c, be: top(stock)}", "{set: seen, to: c}"],
        ["{move: 1, from: stock, to: pile}", "{set: seen, to: top(stock)}"],
        ["{move: piece, to: stock}", "{set: seen, to: piece}"],
        ["{when: side == 1, move: piece, to: pile}", "{set: seen, to: piece}"],
        ["{reveal: me.hand, to: next_player}", "{set: seen, to: first(me.hand)}"],
        ["{set: seen, to: first(c for c in deck if c == top(stock))}"],
        ["{set: seen, to: top(stock)}", "{shuffle: stock}", "{move: 1, from: stock, to: pile}"],
        ["{reveal: me.hand}", "{set: seen, to: piece}", "{move: piece, to: stock}"],
        ["{reveal: me.hand}", "{set: seen, to: random(me.hand)}"],
        ["{reveal: 'stock[-2:]'}", "{set: all_seen, to: 'stock[-3:]'}"],
        ["{set: all_seen, to: 'stock[-3:]'}", "{move: 2, from: stock, to: pile}"],
        ["{reveal: 'stock[-n:]'}", "{increase: n}", "{set: all_seen, to: 'stock[-n:]'}"],
        ["{for_each: c, in: me.hand, do: [{set: seen, to: c}]}", "{reveal: seen}"],
        [
            "{let: w, be: top(stock).colour}",
            "{move: '[c for c in me.hand if c.colour == w]', to: pile}",
            "{set: word, to: w}",
        ],
    ],
)
def test_a_hidden_piece_goes_in_a_var_only_if_that_says_who_sees_it(effects):
    (problem,) = problems_of(KEPT, actions=doing(*effects))
    assert "Say who sees" in problem
    assert turnout.load(rulebook(KEPT.replace("{type", "{seen_by: all, type"), actions=doing(*effects)))


@pytest.mark.parametrize(
    "effects",
    [
        ["{set: seen, to: piece}", "{move: piece, to: pile}"],
        ["{move: piece, to: pile}", "{set: word, to: piece.colour}"],
        ["{set: word, to: top(stock).colour}", "{move: 1, from: stock, to: pile}"],
        ["{let: c, be: top(stock)}", "{move: c, to: pile}", "{set: seen, to: c}"],
        ["{reveal: me.hand}", "{set: seen, to: first(me.hand)}"],
        ["{for_each: p, in: players, do: [{reveal: p.hand}]}", "{set: seen, to: first(next_player.hand)}"],
        [
            "{when: side == 1, move: piece, to: pile}",
            "{when: side == 2, reveal: piece}",
            "{set: seen, to: piece}",
        ],
        ["{when: n > 0, move: piece, to: pile}", "{when: n > 0, set: seen, to: piece}"],
        ["{move: 1, from: pile, to: me.hand}", "{set: seen, to: top(me.hand)}"],
        ["{reveal: 'stock[-n:]'}", "{set: all_seen, to: 'stock[-n:]'}"],
        ["{set: all_seen, to: 'stock[-2:]'}", "{move: 3, from: stock, to: pile}"],
        ["{set: seen, to: top(stock)}", "{reveal: seen}"],
        ["{set: seen, to: top(stock)}", "{move: seen, from: stock, to: pile}"],
        ["{set: seen, to: top(stock)}", "{swap: '[stock, pile]'}"],
        [
            "{reveal: with_highest(c.number for c in me.hand)}",
            "{set: word, to: with_highest(x.number for x in me.hand).colour}",
        ],
        [
            "{set: seen, to: top(next_player.hand)}",
            "{for_each: p, in: players, do: [{move: all, from: p.hand, to: pile}]}",
        ],
        [
            """{for_each: w, in: unique(c.colour for c in me.hand), do: [{
                if: count(c for c in me.hand if c.colour == w) == 2,
                then: [{move: '[c for c in me.hand if c.colour == w]', to: pile}, {set: word, to: w}]}]}"""
        ],
    ],
)
def test_a_piece_that_the_move_lays_in_the_open_is_no_secret(effects):
    assert turnout.load(rulebook(KEPT, actions=doing(*effects))).checked.actions["go"]


def test_a_score_from_a_hidden_hand_is_published_and_listed():
    rules = turnout.load(rulebook(KEPT, actions=doing("{increase: n, by: sum(c.number for c in me.hand)}")))
    assert [(each.kind, each.holders) for each in rules.checked.disclosures] == [("publishes", ("hand",))]


def test_a_choice_that_decides_a_hidden_var_is_pointed_out():
    more = "vars: {bid: {start: 0, seen_by: nobody}}"
    actions = doing("{if: side == 1, then: [{set: bid, to: 5}]}")
    (found,) = turnout.load(rulebook(more, actions=actions)).checked.disclosures
    assert "'side'" in found.problem.message and "secret: true" in found.problem.message
    actions["go"]["choose"][1]["secret"] = True
    assert turnout.load(rulebook(more, actions=actions)).checked.disclosures == ()


@pytest.mark.parametrize(
    ("words", "mover", "other"),
    [
        ("{first(moved)}", "red 5", "a card"),
        ("{first(moved).number}", "5", "something"),
        ("{sum(c.number for c in moved)}", "5", "something"),
        ("{count(moved)}", "1", "1"),
        ("{[c for c in moved if c.colour == red]}", "red 5", "some cards"),
    ],
)
def test_what_is_made_from_moved_pieces_is_as_secret_as_they_are(words, mover, other):
    effect = json.dumps({"move": 1, "from": "stock", "to": "me.hand", "say": words})
    assert last_words(effect) == [mover, other, other]


def test_a_secret_belongs_to_the_seat_that_owned_it_as_it_was_read():
    effects = ("{let: c, be: top(who.hand)}", "{set: who, to: me}", "{say: '{c}'}")
    assert last_words(*effects, more="vars: {who: {start: seat(1)}}") == ["a card", "red 2", "a card"]


ROUTINE = """
vars: {pegs: {per: player, start: 0}, out: {per: player, start: false}}
routines: {peg: {of: [who, holes], do: [{say: "{who} pegs {holes}"}]}}
"""


@pytest.mark.parametrize(
    ("effects", "said"),
    [
        (["{reveal: me.hand}", "{run: 'peg(me, sum(c.number for c in me.hand))'}"], "Seat 0 pegs 6"),
        (["{let: n, be: sum(c.number for c in me.hand)}", "{reveal: me.hand}", "{say: '{n}'}"], "6"),
        (["{let: n, be: sum(c.number for c in me.hand)}", "{increase: me.pegs, by: n, say: '{n}'}"], "6"),
        (["{increase: me.pegs, by: top(stock).number, say: '{top(stock).number}'}"], "5"),
        (["{let: c, be: top(stock)}", "{move: 1, from: stock, to: pile}", "{say: '{c.number}'}"], "5"),
        (
            ["{let: c, be: with_highest(c.number for c in me.hand)}", "{move: c, to: pile}", "{say: '{c}'}"],
            "blue 5",
        ),
        (["{move: 1, from: pile, to: me.hand}", "{say: '{top(me.hand)}'}"], "red 4"),
        (
            [
                "{let: who, be: with_lowest(first(p.hand).number for p in players)}",
                "{set: who.out, to: true, say: '{who}'}",
            ],
            "Seat 0",
        ),
        (
            ["{say: '{with_lowest(first(p.hand).number for p in players)} is out', aloud: true}"],
            "Seat 0 is out",
        ),
    ],
)
def test_what_everyone_has_been_shown_is_said(effects, said):
    assert last_words(*effects, more=ROUTINE) == [said] * 3


@pytest.mark.parametrize(
    "effects",
    [
        ["{reveal: top(stock)}", "{shuffle: stock}", "{say: '{top(stock)}'}"],
        ["{reveal: top(stock)}", "{move: 1, from: stock, to: stock, put: bottom}", "{say: '{top(stock)}'}"],
        [
            "{let: c, be: first(me.hand)}",
            "{move: with_lowest(x.number for x in me.hand), to: pile}",
            "{say: '{c}'}",
        ],
        ["{reveal: me.hand}", "{let: c, be: random(me.hand)}", "{say: '{c}'}"],
        ["{reveal: me.hand, to: me}", "{say: '{first(me.hand)}'}"],
        ["{reveal: me.hand}", "{swap: '[me.hand, stock]'}", "{say: '{first(me.hand)}'}"],
    ],
)
def test_showing_one_piece_shows_no_other(effects):
    assert last_words(*effects)[1:] == ["a card", "a card"]


def test_showing_a_hand_does_not_tell_which_card_was_picked():
    game = small_game(KEPT, actions=doing("{reveal: me.hand}", "{move: piece, to: stock}"))
    game.play({"action": "go", "piece": "red-1", "side": 1})
    told = [next(e["data"]["move"] for e in game.events(viewer) if e["type"] == "move") for viewer in VIEWERS]
    assert [move.get("piece") for move in told] == ["red-1", None, None]


@pytest.mark.parametrize(
    ("offer", "loads"), [("count(cups)", True), ("sum(cups)", False), ("count(d for d in cups if d)", False)]
)
@pytest.mark.parametrize(
    "fill",
    [
        {"roll": "d6", "count": 2, "into": "cups"},
        {"set": "cups", "to": "[1 for c in stock if c == top(stock)]"},
    ],
)
def test_only_the_number_of_hidden_dice_is_known(offer, loads, fill):
    more = "vars: {cups: {type: list of int, seen_by: nobody}}\ndeck: {dice: {d6: {faces: [0, 1, 2]}}}"
    book = rulebook(more, actions=offering(f"numbers(1, {offer})", do=[fill]))
    if loads and "roll" in fill:
        assert turnout.load(book).checked.actions["go"]
    else:
        with pytest.raises(turnout.RulebookError, match="a list of moves would show it"):
            turnout.load(book)


def test_a_secret_size_of_a_set_is_named_as_the_cause():
    choice = {"id": "c", "from": "me.hand", "at_most": "top(stock).number or 1"}
    (problem,) = problems_of(actions={"go": {"choose": [choice]}})
    assert "The size of this set rests on 'stock'" in problem


def test_a_refusal_is_veiled_as_the_log_is():
    rule = {"id": "no", "require": "false", "else": "{first(me.hand)}, not {first(c for c in stock)}"}
    assert str(refusal(small_game(actions={"go": {"rules": [rule]}}), action="go")) == "red 1, not a card"


def test_stored_rules_of_the_first_format_open_though_they_would_be_refused():
    stored = turnout.load(rulebook(KEPT, actions=doing("{set: seen, to: top(pile)}"))).resolved()
    stored["rulebook"]["actions"]["go"]["do"][0]["to"] = "top(stock)"
    assert turnout.Rules.from_resolved(stored | {"format": 1}).new_game().legal_moves()
    with pytest.raises(turnout.RulebookError, match="Say who sees"):
        turnout.Rules.from_resolved(stored)
