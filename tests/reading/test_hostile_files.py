"""Each limit on files refuses by name. How quickly is for benchmarks/reading.py."""

import pytest
from support.rule_files import GAME, house_rule, problems

from turnout.core import limits
from turnout.core.reading.library import RuleText


def laughs(levels):
    return "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, levels))


def deeper(levels):
    return "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, levels))


HOSTILE = {
    "long": ("#" * (limits.FILE_BYTES + 1), "too large"),
    "long in bytes": ("#" + "é" * (limits.FILE_BYTES // 2), "too large"),
    "deep lists": ("a: " + "[" * 100_000, "nested too deeply"),
    "deep mappings": ("a: " + "{a: " * 50_000, "nested too deeply"),
    "deep blocks": ("- " * 100_000, "nested too deeply"),
    "deep by aliases": (deeper(100), "nested too deeply"),
    "many values": ("a: [" + "1," * 100_000 + "]", "holds too much"),
    "many documents": ("---\n" * 60_000, "holds too much"),
    "billion laughs": (laughs(30), "holds too much"),
    "a long text many times": (
        f"a: &a {'x' * 100_000}\nb: [{'*a,' * 5_000}]",
        "Aliases make this file too large",
    ),
    "an alias inside itself": ("a: &a [*a]", "nothing above"),
    "a Python object": ("turnout: !!python/object/apply:os.getcwd []", "tag"),
    "tag directives": ("%TAG !a! tag:a\n" * 10_000, "tags"),
    "many loose values": ("a: b: c\n" + "".join(f"k{n}: {{a}} b\n" for n in range(15_000)), "holds too much"),
    "deep after a loose value": ("a: b: c\nd: " + "[" * 100_000, "nested too deeply"),
    "piled accents": ("a: a" + "\u0316\u0301" * 50_000, "accents"),
    "half a surrogate": ("a: \ud800", "U+D800"),
    "a long number": (GAME.replace("default: 3", "default: " + "9" * 100_000), "whole number"),
}


@pytest.mark.parametrize("shape", HOSTILE)
def test_a_hostile_file_is_refused_for_what_it_is(shape):
    text, cause = HOSTILE[shape]
    found = problems(text)
    assert any(cause in problem.message for problem in found)
    assert all(len(str(problem).encode()) < 2_000 for problem in found)


def test_a_huge_file_on_disk_is_refused_unread(tmp_path):
    with (tmp_path / "huge.yaml").open("wb") as file:
        file.truncate(2**33)
    assert "too large" in problems(tmp_path / "huge.yaml")[0].message


def test_the_list_of_problems_has_an_end():
    found = problems(GAME + "".join(f"stray{number}: 1\n" for number in range(5_000)))
    assert len(found) == limits.PROBLEMS + 1
    assert "stopped" in found[-1].message


def test_house_rules_are_limited_in_number():
    rules = [house_rule("- {add: turn, item: {say: Hi}}", f"r{n}") for n in range(limits.HOUSE_RULES + 1)]
    assert "too many house rules" in problems(GAME, rules)[0].message


def test_changes_are_limited_across_files():
    rules = [house_rule("- {set: setup.deal.deal, to: 1}\n" * 400, "r0")]
    rules += [house_rule(f"- {{set: scoring.{key}, to: 1}}\n" * 400, key) for key in ("score", "winners")]
    assert "too many changes: the limit" in problems(GAME, rules)[0].message


def test_many_changes_to_a_very_long_list_are_refused():
    rule = house_rule(
        "- set: turn\n  to: [" + "{say: a}," * 3_000 + "]\n" + "- {add: turn, item: {say: a}}\n" * 400
    )
    assert "very long lists" in problems(GAME, [rule])[0].message


@pytest.mark.parametrize("files", [2, 20])
def test_files_within_the_limits_cannot_add_up_past_them(files):
    rules = [
        house_rule(f"- {{add: deck.tables.t{n}, item: [{'a,' * 12_000}]}}", f"r{n}") for n in range(files)
    ]
    assert "too much together" in problems(GAME, rules)[0].message


def test_changes_cannot_nest_past_the_limit():
    nested = "{id: a, if: pile, then: [" * 10 + "]}" * 10
    rule = house_rule(f"- {{add: turn, item: {nested}}}\n- {{add: turn{'.a.then' * 10}, item: {nested}}}")
    assert "nested too deeply" in problems(GAME, [rule])[0].message


def test_a_chain_of_parts_has_an_end(tmp_path):
    for number in range(limits.LAYERS + 5):
        (tmp_path / f"p{number}.yaml").write_text(f"turnout: 1\npart: p{number}\ninclude: p{number + 1}\n")
    (tmp_path / "game.yaml").write_text(GAME + "include: p0\n", encoding="utf-8")
    assert f"at most {limits.LAYERS} files" in problems(tmp_path / "game.yaml")[0].message


def test_text_with_no_name_of_its_own_is_called_house_rule():
    assert problems(GAME, [RuleText("[")])[0].source == "house-rule"
