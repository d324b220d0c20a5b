"""What an author is told about a file of the wrong shape."""

import pytest
from support.rule_files import GAME, edited, house_rule, ids, line_of, merge, problems

from turnout.core.errors import RulebookError


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("require:", "requier:", "'requier' is not a keyword of the rule 'higher'. Did you mean 'require'?"),
        ("else: Play", "message: Play", "Did you mean 'else'?"),
        ("scoring:", "scorring:", "Did you mean 'scoring'?"),
        ("seen_by: nobody", "seen_by: nobdy", "Did you mean 'nobody'?"),
        ("seen_by: nobody", "seen_by: 7", "It can be: all, nobody, owner"),
        ("- shuffle:", "- shufle:", "Did you mean 'shuffle'?"),
        ("- shuffle:", "- xyz:", "'xyz' is not an effect. There are: move, deal"),
        ("- shuffle: stock", "- shuffle stock", "is an effect, written 'keyword: value'"),
        ("- shuffle: stock", "- {shuffle: stock, end: turn}", "both 'shuffle' and 'end'"),
        ("- shuffle: stock", "- {shuffle: stock, if: pile}", "use 'when' for a condition"),
        ("- shuffle: stock", "- {say: Hello, wen: pile}", "Did you mean 'when'?"),
        ("move: piece, to: pile", "move: piece", "'to' (the pile that they go to) is missing"),
        (
            "pile: {seen_by: all}",
            "pile: {}",
            "'seen_by' (who sees its pieces) is missing from the zone 'pile'",
        ),
        ("{id: lay,", "{id: lay it,", "is not an id"),
        ("{min: 2, max: 4}", "{min: 4, max: 2}", "'min' is more than 'max'"),
        ("{min: 2, max: 4}", "{min: 2, max: 40}", "at most 16"),
        ("default: 3", "default: 9", "must be at most 3, not 9"),
        ("default: strict", "default: Strict", "Did you mean 'strict'?"),
        ("type: int,", "type: bool,", "'min' is only for int"),
        ("values: [strict, loose], ", "", "needs 'values'"),
        ("left(player): count", "left(a b): count", "is not a name"),
    ],
)
def test_one_slip_is_one_problem_on_its_line(old, new, message):
    [problem] = problems(edited(old, new))
    assert message in problem.message
    assert problem.line == line_of(old, GAME)


RULE = "id: odd\n{0}require: pile\n{0}else: No."


@pytest.mark.parametrize(
    ("changes", "line", "message"),
    [
        ("- set: options.hand_size to 2", 1, "Write 'to: ' and its value on a line of their own"),
        ("- set: options.hand_size = 2", 1, "Write 'to: ' and its value on a line of their own"),
        ("- options.hand_size: 2", 1, "write 'set: options.hand_size'"),
        ("- set: options.hand_size\n- to: 2", 2, "'to' belongs to the item above"),
        ("- set: options.hand_size\nto: 2", 2, "If 'to' belongs with 'set' above it, line the two words up."),
        ("- set: options.hand_size\n  - to: 2", 2, "leave out this dash"),
        ("1. set: options.hand_size\n   to: 2", 1, "plain hyphen"),
        ("* set: options.hand_size\n  to: 2", 1, "plain hyphen"),
        ("// no passing\n- remove: actions.pass", 1, "A comment starts with '#'"),
        ("- remove: actions/pass", 1, "joined by dots: 'actions.pass'"),
        ("- remove: actions.pass, vars.passes", 1, "A change has one path"),
        ("- add: actions.play.rules\n  " + RULE.format("  "), 2, "under a line that says 'item:'"),
        ("- add: actions.play.rules\n  item:\n  " + RULE.format("  "), 3, "further than 'item'"),
        ("- add: actions.play.rules\n  item: " + RULE.format("    "), 2, "Move 'id:' down"),
        ("- add: turn\n  item:\n    - move: 1\n    - to: pile", 4, "'to' belongs to the item above"),
        ("- add: turn\n  item: {id: Say Hello, say: Hello}", 2, "Try 'say-hello'"),
        ("- add: turn\n  item:\n    say: Hello\n    when: !pile", 4, "Write 'not'"),
    ],
)
def test_a_beginners_slip_in_a_house_rule_is_one_problem_with_its_cure(changes, line, message):
    [problem] = problems(GAME, [house_rule(changes)])
    assert message in problem.message
    assert problem.line == 4 + line


def test_games_listed_without_brackets_are_shown_with_them():
    found = problems(GAME, [house_rule("- remove: actions.pass", header="for: climb, hearts")])
    assert "[climb, hearts]" in found[0].message


def test_a_heading_above_the_file_is_the_line_at_fault():
    [problem] = problems("Our Friday game\n\n" + GAME)
    assert (problem.line, "a '#' before it" in problem.message) == (1, True)


def test_a_problem_shows_its_line_with_the_word_marked():
    [problem] = problems(edited("wins: lowest", "wins: lowset"))
    assert str(problem).split("\n") == [
        f"climb.yaml:{line_of('wins', GAME)}:9: 'wins' cannot be 'lowset'. Did you mean 'lowest'?",
        "  wins: lowset",
        "        ^^^^^^",
    ]


def test_all_problems_of_all_files_come_in_one_run():
    slips = {
        "about: Play": "about: Aim. title: Play",
        "default: 3": "default: many",
        "seen_by: owner": "seen_by: 7",
        '"{me} plays {piece}."': "'{me}' plays {piece}.",
        "wins:": "win:",
    }
    text = GAME
    for old, new in slips.items():
        text = edited(old, new, text)
    rule = house_rule("- remove: actions.plya\n- {add: turn, item: {end: tern}}")
    found = [(problem.source, problem.line) for problem in problems(text, [rule])]
    assert found == [("climb.yaml", line_of(old, GAME)) for old in slips] + [
        ("tweak.yaml", 5),
        ("tweak.yaml", 6),
    ]


def test_a_tolerant_merge_leaves_out_a_broken_rule_effect_or_change():
    text = edited("        else: Play a higher card.\n", "", edited("piece, to: pile", "piece"))
    merged = merge(
        text + "colour: red\n", [house_rule("- remove: nothing\n- remove: vars.passes")], tolerant=True
    )
    play = merged.rulebook["actions"]["play"]
    assert (play["rules"], ids(play["do"]), merged.rulebook["vars"]) == ([], ["check", "next"], {})
    assert len(merged.problems) == 4


def test_a_tolerant_merge_still_refuses_what_the_rest_depends_on():
    with pytest.raises(RulebookError):
        merge(edited("seen_by: nobody", "seen_by: 7"), tolerant=True)


@pytest.mark.parametrize("keyword", ["turnout", "id", "title", "players"])
def test_a_game_needs_its_heading(keyword):
    text = "".join(line for line in GAME.splitlines(keepends=True) if not line.startswith(f"{keyword}:"))
    [problem] = problems(text)
    assert f"'{keyword}" in problem.message


@pytest.mark.parametrize("text", ["", "# nothing\n", "- a\n- b\n", "hello"])
def test_a_file_that_is_no_rule_file_is_told_how_one_starts(text):
    assert "turnout: 1" in problems(text)[0].message
