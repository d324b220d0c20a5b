"""A rule that loads and is still wrong is caught."""

import pytest
from support.command_line import turnout_command
from support.table_rules import COLOURS, EIGHTS, NOUGHTS, RIVERS, house_rule, load

import turnout
from turnout.core.checks import find_clashes, find_examples, find_faults
from turnout.core.playtest.games import play_game
from turnout.core.scenarios import run_scenarios


def patch(change, id="patch"):
    return house_rule(id=id, rest=f"changes:\n  - {change}\n")


def on_play(effect, id="patch"):
    return patch(f"{{add: actions.play.do, before: next, item: {effect}}}", id)


@pytest.mark.parametrize(
    ("game", "rule", "words"),
    [
        (COLOURS, on_play("{when: piece.number == 0, say: Zero.}"), "No card or position"),
        (EIGHTS, on_play("{when: count(me.hand) > 60, say: Many.}"), "No card or position"),
        (EIGHTS, on_play("{when: wild(piece) and piece.rank == Q, say: Odd.}"), "No card or position"),
        (EIGHTS, on_play("{when: player_count == 9, say: Crowd.}"), "No card or position"),
        (EIGHTS, on_play("{when: piece.rank == Q, end: turn}"), "ends the turn anyway"),
        (EIGHTS, on_play("{when: piece.rank == Q, next: next_player}"), "next anyway"),
        (EIGHTS, patch("{set: options.max_draws, to: 5}"), "is that already"),
        (EIGHTS, patch("{add: define.lucky, item: 7}"), "no rule uses 'lucky'"),
        (
            EIGHTS,
            patch("{add: actions.play.rules, item: {id: a, require: piece.value < 20, else: No.}}"),
            "break",
        ),
        (EIGHTS, patch("{add: deck.pieces, item: {id: joker, attributes: {rank: joker}}}"), "no 'value'"),
        (EIGHTS, house_rule("{wild: piece is eight}", id="patch"), "wild already"),
    ],
)
def test_a_fault_is_found_at_its_line(game, rule, words):
    (problem,) = find_faults(turnout.load(game, house_rules=[rule]))
    assert words in problem.message
    assert (problem.source, problem.line) == ("patch.yaml", 5)


@pytest.mark.parametrize(
    "rule",
    [
        patch("{remove: deck.pieces.reverses}"),
        patch("{set: define.follows_colour, to: card.colour == colour}\n  - {set: options.hand_size, to: 4}"),
        on_play("{when: count(me.hand) > 3 and count(next_player.hand) < 2, say: Close.}"),
        on_play("{when: any(c is piece for c in me.hand) and top(discard).number == 3, say: Twin.}"),
        on_play(
            "{when: any(c.number == 1 for c in me.hand) and any(c.number == 2 for c in me.hand), say: Both.}"
        ),
    ],
)
def test_a_sound_rule_has_no_fault(rule):
    assert find_faults(turnout.load(COLOURS, house_rules=[rule])) == []


@pytest.mark.parametrize(
    ("game", "rule", "beside"),
    [
        (EIGHTS, "{when: plays, if: piece is queen, then: [{skip: next_player}]}", []),
        (EIGHTS, "{when: plays, if: piece is four, then: [{draw: 1, who: target}]}", []),
        (EIGHTS, "{when: plays, if: piece is four, then: [{show: all}]}", []),
        (COLOURS, "{forbid: plays, if: piece is nine}", ["sevens-swap"]),
        (RIVERS, "{when: plays, if: piece is curve, then: [{again: me}]}", []),
        (NOUGHTS, "{forbid: plays, if: first_move and cell is centre}", []),
    ],
)
def test_an_example_can_be_opened_and_plays_as_it_says(game, rule, beside):
    rules = load(game, rule, beside=beside)
    examples = find_examples(rules, seconds=20)
    assert [example.house_rule for example in examples] == [*beside, "ours"]
    for example in examples:
        assert example.found
        assert example.with_rule != example.without
        opened = rules.new_game(example.players, example.seed, given=example.given)
        if example.with_rule.refusal:
            with pytest.raises(turnout.IllegalMove):
                opened.play(example.move, example.seat)
        else:
            opened.play(example.move, example.seat)
            assert opened.position() == example.with_rule.position


def test_a_rule_for_one_number_of_players_is_found_there():
    (example,) = find_examples(load(EIGHTS, "{deal: 3, if: player_count == 6}"), seconds=0)
    assert (example.players, example.move, len(example.with_rule.position["hand"][0])) == (6, None, 3)


def test_when_there_is_no_example_every_number_of_players_was_tried():
    (example,) = find_examples(
        load(EIGHTS, "{when: plays, if: held(me) == 45, then: [{again: me}]}"), seconds=0
    )
    assert not example.found
    assert "2 to 7 players" in example.reason


def test_two_rules_that_name_the_next_player_clash_but_a_skip_adds_up():
    queens = on_play("{when: piece.rank == Q, next: me + 2}", "queens")
    spades = "{when: plays, if: piece is spade, then: [{%s}]}"
    (clash,) = find_clashes(load(EIGHTS, spades % "next: previous_player", beside=[queens]), seconds=20)
    assert ([each["house_rule"] for each in clash.rules], clash.move["piece"]) == (
        ["queens", "ours"],
        "Q-spades",
    )
    assert "Q-spades" in clash.given["hand"][clash.seat]
    assert find_clashes(load(EIGHTS, spades % "skip: next_player", beside=[queens])) == []


def test_scenarios_are_run_in_company():
    company = (RIVERS, ["youngest-handicap", "hold-five"])
    assert [outcome.ok for outcome in run_scenarios("youngest-handicap", company=company)] == [False, True]


def test_a_stuck_game_says_which_rule_refuses_each_move():
    rule = patch("{add: actions.play.rules, item: {id: never, require: turn_number > 99, else: Not yet.}}")
    trouble = play_game(turnout.load("hearts", house_rules=[rule]), 4, "1").trouble
    assert "by the rule 'never' of the house rule 'patch': Not yet." in trouble.refusals[0]


def test_check_says_which_games_a_rule_for_any_fits_and_why_not_the_others(tmp_path):
    path = tmp_path / "fives.yaml"
    path.write_text(house_rule("{when: plays, if: piece is five, then: [{skip: next_player}]}").text, "utf-8")
    output = turnout_command(["check", "--games", "0", str(path)]).output
    assert "house rule for block-dominoes, crazy-eights, loose-caboose-colours" in output
    assert "Not for hearts: In Hearts, the order of play is that of the trick" in output
    assert output.count("Not for") == 10
