import pytest
from support.command_line import report_of, turnout_command, write_house_rule

import turnout

LIBRARY = turnout.Library()


def explained(line):
    return " ".join(turnout_command(f"explain {line}").output.split())


@pytest.mark.parametrize("game", [entry.id for entry in LIBRARY.variants()])
def test_every_word_of_a_rulebook_is_printed_with_its_rulings_and_assumptions(game):
    printed = explained(game)
    for rule in turnout.load(game).describe()["rules"]:
        for words in filter(None, (rule.get(key) for key in ("text", "ruling", "assumed"))):
            assert " ".join(words.split()) in printed, rule["path"]
    assert "★" not in printed


@pytest.mark.parametrize("rule", report_of("list")["house_rules"], ids=lambda rule: rule["id"])
def test_every_house_rule_is_marked_where_it_applies(rule):
    printed = explained(f"{rule['for'][0]} --house-rule {rule['id']}")
    assert f"★ {rule['id']}: {rule['title']}" in printed
    assert any(rule["id"] in mark.split("•")[0] for mark in printed.split("The pieces", 1)[1].split("★")[1:])


def test_options_are_filled_in_as_they_are_set():
    assert "Deal 3 to each player" in explained(
        "rivers-roads-rails --house-rule hold-five --option hand_size=3"
    )


def test_a_removed_rule_is_named_with_its_words_and_is_gone_from_the_rules():
    rule = write_house_rule("free", "hearts", "remove: actions.play.rules.follow-suit")
    changes, rules = explained(f"hearts --house-rule {rule}").split("The pieces")
    assert "removes actions.play.rules.follow-suit, which said: You must follow" in changes
    assert "You must follow" not in rules


def test_paths_name_things_that_have_no_words_too():
    assert "[actions.play.do.lay]" in explained("hearts --paths")
    assert "actions.play.do.lay" not in explained("hearts")
