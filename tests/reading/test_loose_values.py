"""A value that lacks YAML's quotes is read letter for letter, unless it has two readings."""

import json
import random
import re

import pytest
from support.rule_files import GAME, changed, edited, line_of, problems, rulebook

import turnout
from turnout.core.nodes import plain
from turnout.core.reading.documents import SHIPPED, from_content

ELSE = "else: Play a higher card."
REQUIRE = "require: not pile or piece.wild or piece.number > top(pile).number"
CHOICE = "{id: piece, from: me.hand}"
ON = "\n          "

SENTENCES = [
    "Wait: not yet",
    "Remember this:",
    "Too low. Remember: go higher.",
    "{me} must go higher.",
    "{me}",
    "{me}: not {me.hand[0]}!",
    "Not yours {me}",
    "[Rule 3] Too low.",
    '"Snap" is the word.',
    "*Too* low.",
    "!!! No",
    "- Too low",
    "% is low",
    "@you: no",
    "& so on",
    "Say: “snap”",
]
EXPRESSIONS = [
    "[c for c in pile] + me.hand",
    "[c[0] for c in pile]",
    "'joker' in pile",
    "me.hand[1:]",
    "near(pile[0], pile[1])",
]


@pytest.mark.parametrize(
    ("keyword", "value"), [*(("else", each) for each in SENTENCES), *(("when", each) for each in EXPRESSIONS)]
)
@pytest.mark.parametrize(
    "layout",
    [
        "{id: piece, from: me.hand, ENTRY}",
        "{ENTRY, id: piece, from: me.hand}",
        "{id: piece,\n         ENTRY,\n         from: me.hand}",
        "ENTRY\n        id: piece\n        from: me.hand",
        "id: piece\n        from: me.hand\n        ENTRY  # a note: {for me",
    ],
)
def test_it_is_the_same_game_without_the_quotes(keyword, value, layout):
    def game(written):
        return rulebook(edited(CHOICE, layout.replace("ENTRY", f"{keyword}: {written}")))

    assert game(value) == game(json.dumps(value))


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("'That's too low: don't.'", "That's too low: don't."),
        ("{me}, go higher.", "{me}, go higher."),
        (f"Wait: not{ON}yet, I say: no", "Wait: not yet, I say: no"),
        (f"{ON}{{me}} waits.", "{me} waits."),
        (f">-{ON}when: {{me}} 'isn't' [low", "when: {me} 'isn't' [low"),
        (f'"One{ON}when: two"', "One when: two"),
    ],
)
def test_a_sentence_is_read_whole_in_a_file_with_loose_values(written, read):
    book = rulebook(edited("Climb à deux", "Climb: à deux", edited(ELSE, f"else: {written}")))
    assert (book["title"], book["actions"]["play"]["rules"][0]["else"]) == ("Climb: à deux", read)


def test_the_target_of_a_change_says_whether_its_value_is_a_sentence():
    assert changed("- set: actions.play.say\n  to: {me}: done")["actions"]["play"]["say"] == "{me}: done"
    with pytest.raises(turnout.RulebookError, match="has a colon"):
        changed("- set: actions.play.rules.higher\n  to: id: lower")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (ELSE, "else: No. when: pile", "'when:' in it, which may be the next keyword"),
        (ELSE, "else: Think About: it", "'About:' in it"),
        (ELSE, "else: No any of: these", "'any of:' in it"),
        (ELSE, "else: No. wen: pile", "'wen:' in it"),
        (ELSE, "else: No - id: next", "'id:' in it"),
        (ELSE, 'else: "No." when: pile', "'when:' in it"),
        (ELSE, "else: Wait: card #1", "cuts off '#1'"),
        (ELSE, "else: {me} #1", "cuts off '#1'"),
        (ELSE, "else: > 5 only", "starts with '>'"),
        (ELSE, "else: 'The players' cards'", "after its closing quote"),
        (ELSE, "else: 'That's too low.", "after its closing quote"),
        (ELSE, 'else: "Too low.",', "after its closing quote"),
        (ELSE, 'else: "Say "snap" first"', "after its closing quote"),
        (ELSE, 'else: "{me}" waits.', "after its closing quote"),
        (ELSE, 'else: "Too low.\n        about: Go higher."', "never closed"),
        (REQUIRE, "require: pile wen: pile", "has a colon"),
        (REQUIRE, "require: - pile", "starts a list"),
        (REQUIRE, "require: ! pile", "write 'not'"),
        (REQUIRE, "require: {piece.number} == 7", "only for sentences"),
        (REQUIRE, 'require: piece in ["a" "b"] else: No', "'else:' in it"),
        (CHOICE, "{id: piece, from: me.hand else: No}", "'else:' in it"),
        (CHOICE, "{id: piece, from: me.hand, else: {me} waits, then goes}", "a comma ends a value"),
        (CHOICE, f"{{id: piece, from: me.hand, else: No{ON}wen: pile}}", "comma or quote is missing"),
        ("passes: 0", "passes: 0 draws: 0", "has a colon"),
        ("pile: {seen_by: all}", "pile: seen_by: all", "has a colon"),
        ("[red, blue]", "[red, blue] green", "one pair of square brackets"),
        ("[red, blue]", "'red', 'blue'", "one pair of square brackets"),
        ("[red, blue]", '["red" "blue"]', "comma missing"),
        ("[red, blue]", "- red", "starts a list"),
    ],
)
def test_two_readings_get_a_message_with_the_cause_and_line(old, new, cause):
    found = problems(edited(old, new))
    assert [each for each in found if cause in each.message and each.line == line_of(old, GAME)], found


@pytest.mark.parametrize("label", ["Passes so far:", "{passes}"])
def test_a_label_is_a_sentence_too(label):
    book = rulebook(f"{GAME}display:\n  vars:\n    passes: {{label: {label}}}\n")
    assert book["display"]["vars"]["passes"]["label"] == label


def test_later_problems_keep_their_places():
    text = edited('"{me} plays {piece}."', "{me} plays: {mystery}.")
    text = edited(CHOICE, "{id: piece, else: 'It's {me}', about: Pick: {me}, from: mystery[0]}", text)
    with pytest.raises(turnout.RulebookError) as caught:
        turnout.load(turnout.RuleText(text))
    lines = text.split("\n")
    assert [lines[each.line - 1][each.column - 1 :][:7] for each in caught.value.problems] == ["mystery"] * 2


def test_there_may_be_any_number_of_them():
    effects = "".join(f"  - say: {{me}}: {number}\n" for number in range(2_000))
    said = [effect["say"] for effect in rulebook(f"{GAME}turn:\n{effects}")["turn"]]
    assert said == [f"{{me}}: {number}" for number in range(2_000)]


def test_looking_for_them_changes_nothing_else_in_any_shipped_file():
    paths = [path for folder in ("variants", "decks") for path in (SHIPPED / folder).rglob("*.yaml")]
    assert paths
    for path in paths:
        text = re.sub(r"(?m)^title: .*\n", "", path.read_text(encoding="utf-8"))
        loose = from_content(path.name, f"{text}title: Look: here\n")
        clean = from_content(path.name, f'{text}title: "Look: here"\n')
        assert (plain(loose.data), loose.problems) == (plain(clean.data), ()), path


def test_any_sentence_is_read_letter_for_letter_or_refused():
    chance = random.Random(1)
    marks = [*":,[]{}'\"*%@-?()", ": ", " ", " ", "{me}", "word", "it's", "No.", "when: "]
    read = 0
    for _ in range(1_500):
        sentence = f"{''.join(chance.choices(marks, k=chance.randint(1, 6))).strip()}x"
        try:
            document = from_content("part", f"turnout: 1\npart: p\nabout: {sentence}\ntitle: After\n")
        except turnout.RulebookError:
            continue
        if not document.problems:
            assert (document.data["about"], document.data["title"]) == (sentence, "After")
            read += 1
    assert read > 750
