import re

import pytest
from support.command_line import report_of, turnout_command, write_house_rule
from support.conformance import shipped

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
    assert "No longer: You must follow" in changes
    assert "You must follow" not in rules
    with_paths = explained(f"hearts --house-rule {rule} --paths")
    assert "removes actions.play.rules.follow-suit, which said: You must follow" in with_paths


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ("{set: players.max, to: 5}", "For 2 to 5 players. Seats are numbered from 0. ★mine"),
        ("{set: about, to: Have fun.}", "Have fun. ★mine"),
        ("remove: actions.play.do.start-line", "It takes out “start line”."),
        ("{set: actions.play.do.go-out.say, to: Domino!}", "It changes “go out”."),
        ("{set: deck.art.back.colour, to: red}", "It changes how the table looks."),
    ],
)
def test_a_change_that_no_chapter_shows_is_told_at_the_top(change, told):
    rule = write_house_rule("mine", "block-dominoes", change)
    assert told in explained(f"block-dominoes --house-rule {rule}").split("The pieces")[0]


def test_otherwise_stands_level_with_its_if():
    effect = "{if: count(board) > 4, then: [next: me], otherwise: [say: Early days.]}"
    rule = write_house_rule("mine", "tic-tac-toe", f"{{add: actions.mark.do, item: {effect}}}")
    assert (
        "    • If the board has more than 4 marks: ★mine\n"
        "      • The next turn goes to you.\n"
        "    • Otherwise:\n"
        "      • Announce: “Early days.”\n"
    ) in turnout_command(f"explain tic-tac-toe --house-rule {rule}").output


@pytest.mark.parametrize(("game", "rule"), [(g, None) for g in shipped.variants()] + shipped.house_rules())
def test_nothing_shipped_is_explained_in_code(game, rule):
    printed = turnout_command(f"explain {game}" + (f" --house-rule {rule}" if rule else "")).output
    chapters = printed.split("\nOptions\n")[0]  # an option goes by the name that --option takes
    assert re.findall(r".*(?:\w[_.(\[][a-z]|[<>{}=]|• *(?:★.*)?$).*", chapters, re.MULTILINE) == []


def test_paths_name_things_that_have_no_words_too():
    assert "[actions.play.do.lay]" in explained("hearts --paths")
    assert "actions.play.do.lay" not in explained("hearts")
