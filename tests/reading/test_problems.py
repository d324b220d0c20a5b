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


def test_a_problem_shows_its_line_with_the_word_marked():
    [problem] = problems(edited("wins: lowest", "wins: lowset"))
    assert str(problem).split("\n") == [
        f"climb.yaml:{line_of('wins', GAME)}:9: 'wins' cannot be 'lowset'. Did you mean 'lowest'?",
        "  wins: lowset",
        "        ^^^^^^",
    ]


def test_all_problems_of_all_files_come_in_one_run():
    slips = {
        "about: Play": "about: Aim: play",
        "default: 3": "default: many",
        "seen_by: owner": "seen_by: 7",
        '"{me} plays {piece}."': "{me} plays {piece}.",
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
