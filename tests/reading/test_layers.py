"""Rulebooks that extend others and include parts."""

import pytest
from support.rule_files import GAME, house_rule, ids, merge, problems, rulebook


@pytest.fixture
def extending(tmp_path):
    (tmp_path / "base.yaml").write_text(GAME, encoding="utf-8")

    def write(text, **parts):
        for name, body in parts.items():
            (tmp_path / f"{name}.yaml").write_text(f"turnout: 1\npart: {name}\ntitle: A part\n{body}\n")
        (tmp_path / "game.yaml").write_text(f"turnout: 1\nid: higher\nextends: climb\n{text}\n")
        return tmp_path / "game.yaml"

    return write


def test_mappings_are_merged_over_and_items_follow_or_merge_by_id(extending):
    book = rulebook(
        extending("""
options: {hand_size: 2, mode: {values: [strict]}}
zones: {hand: {seen_by: all}}
define: {left: 0}
setup:
  - {shuffle: pile}
  - {id: deal, deal: 1, say: Dealt.}
""")
    )
    assert book["options"]["hand_size"] == {"type": "int", "default": 2, "min": 1, "max": 3}
    assert book["options"]["mode"]["values"] == ["strict"]
    assert book["zones"]["hand"] == {"per": "player", "seen_by": "all"}
    assert book["define"]["left"] == {"of": ["player"], "is": "0"}
    assert ids(book["setup"]) == ["shuffle", "deal", "shuffle-2"]
    assert book["setup"][1] == {"id": "deal", "deal": "1", "from": "stock", "to": "hand", "say": "Dealt."}
    assert not {"extends", "include", "changes", "scenarios"} & book.keys()


def test_a_part_is_laid_once_however_often_it_is_included(extending):
    merged = merge(extending("include: [a, b]", a="include: c", b="include: c", c="turn: [{say: Hi}]"))
    assert ids(merged.rulebook["turn"]) == ["say"]
    assert merged.lineage[0] == "higher"
    assert sorted(merged.lineage) == ["a", "b", "c", "climb", "higher"]


def test_a_part_gives_its_rulings_but_not_its_title(extending):
    book = rulebook(extending("include: a\nruling: Two.", a="ruling: One."))
    assert (book["title"], book["ruling"]) == ("Climb à deux", "One. Two.")


@pytest.mark.parametrize("games", ["higher", "climb", "a"])
def test_a_house_rule_is_for_every_game_that_builds_on_what_it_names(extending, games):
    rule = house_rule("- remove: actions.pass", header=f"for: {games}")
    assert list(rulebook(extending("include: a", a=""), [rule])["actions"]) == ["play"]


def test_a_rulebooks_own_changes_are_not_house_rules(extending):
    game = extending("changes: [{set: options.hand_size, to: 1}, {remove: setup.shuffle}]")
    merged = merge(game, [house_rule("- {set: options.hand_size, to: 2}")])
    assert ids(merged.rulebook["setup"]) == ["deal"]
    assert [change["house_rule"] for change in merged.changes] == ["tweak"]


def test_what_a_rulebook_removes_and_writes_again_starts_afresh(extending):
    assert ids(rulebook(extending("changes: [{remove: setup}]\nsetup: [{say: Hi}]"))["setup"]) == ["say"]


def test_a_deck_written_in_place_adds_to_the_inherited_one_unless_it_has_an_id(extending):
    assert ids(rulebook(extending("deck: {pieces: [{id: a}]}"))["deck"]["pieces"]) == [
        "numbers",
        "joker",
        "a",
    ]
    assert ids(rulebook(extending("deck: {id: new, pieces: [{id: a}]}"))["deck"]["pieces"]) == ["a"]


def test_parts_cannot_include_each_other(extending):
    assert "a -> b -> a" in problems(extending("include: a", a="include: b", b="include: a"))[0].message


def test_a_missing_part_is_the_only_problem_reported(extending):
    [problem] = problems(extending("include: fewest-peices\nscoring: {ties: [{id: x}]}"))
    assert "Did you mean 'fewest-pieces'?" in problem.message
    assert (problem.line, problem.column) == (4, 10)


def test_a_problem_in_a_part_is_placed_in_that_part(extending):
    [problem] = problems(extending("include: a", a="zones: {bank: {}}"))
    assert (problem.source.endswith("a.yaml"), problem.line) == (True, 4)


def test_a_name_in_other_capitals_does_not_quietly_make_a_second_thing(extending):
    [problem] = problems(extending("zones: {Hand: {seen_by: all}}"))
    assert "differs only in capitals from 'hand'" in problem.message
