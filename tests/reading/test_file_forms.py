"""A file as people really type it gives the same game, or a message with the cause and the line."""

import json
import re
import unicodedata

import pytest
import yaml
from support.rule_files import GAME, edited, line_of, problems, rulebook

import turnout
from turnout.core.reading.file_text import decode

ELSE = "else: Play a higher card."
REQUIRE = "require: not pile or piece.wild or piece.number > top(pile).number"
CHOICE = "{id: piece, from: me.hand}"
DATA = yaml.safe_load(GAME)


def tabbed(text, width):
    return re.sub(rf"(?m)^(?: {{{width}}})+", lambda indent: "\t" * (len(indent[0]) // width), text)


SAVED = {
    "byte order mark": GAME.encode("utf-8-sig"),
    "CRLF": GAME.replace("\n", "\r\n").encode(),
    "CR": GAME.replace("\n", "\r").encode(),
    "UTF-16": GAME.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + GAME).encode("utf-16-be"),
    "UTF-16 without a mark": GAME.encode("utf-16-le"),
    "UTF-32": GAME.encode("utf-32"),
    "Windows-1252": GAME.encode("cp1252"),
    "decomposed accents": unicodedata.normalize("NFD", GAME).encode(),
}
TYPED = {
    "leading ---": "---\n" + GAME,
    "trailing ---": GAME + "---\n",
    "trailing ...": GAME + "...\n",
    "no last newline": GAME.rstrip(),
    "Markdown fence": f"```yaml\n{GAME}```\n",
    "JSON": json.dumps(DATA, indent=2),
    "JSON with tabs and a schema": json.dumps({"$schema": "rulebook.schema.json", **DATA}, indent="\t"),
    "JSON on one line": json.dumps(DATA, separators=(",", ":")),
    "JSON in curly quotes": re.sub(r'"([^"]*)"', r"“\1”", json.dumps(DATA, indent=2, ensure_ascii=False)),
    "tabs for two spaces": tabbed(GAME, 2),
    "tabs for four spaces": tabbed(GAME, 4),
    "a tab after a colon": edited("id: climb", "id:\tclimb"),
    "trailing spaces and tabs": GAME.replace("\n", " \t\n"),
    "no-break spaces": GAME.replace(" ", "\xa0"),
    "a zero-width space": edited("wins: lowest", "wins: low\u200best"),
    "capital keywords": edited("zones:", "ZONES:", edited(ELSE, "Else: Play a higher card.")),
    "a capital effect": edited("- shuffle:", "- Shuffle:"),
    "a capital value": edited("seen_by: nobody", "seen_by: Nobody"),
    "a space for an underscore": edited("seen_by: nobody", "seen by: nobody"),
    "a hyphen for an underscore": edited("starts_with", "starts-with"),
    "spaces round a keyword": edited("seen_by: nobody", '" seen_by " :   " nobody "'),
    "curly double quotes": edited('"{me} plays {piece}."', "“{me} plays {piece}.”"),
    "curly single quotes": edited('"{me} plays {piece}."', "‘{me} plays {piece}.’"),
    "quoted numbers": edited(
        "default: 3, min: 1", "default: '3', min: \"1\"", edited("count: 2", "count: '2'")
    ),
    "YAML's own tags": edited("default: 3", "default: !!int 3", edited("choose:", "choose: !!seq")),
    "a quoted version": edited("turnout: 1", 'turnout: "1"'),
    "leading zeros": edited("default: 3", "default: 03", edited("count: 2", "count: 02")),
    "a comment after a sentence": edited(ELSE, ELSE + " # be kind"),
    "a comment set apart": edited("deux", "deux  # French"),
    "a comment after a value": edited("1..5", "1..5 # five of each"),
    "an expression on two lines": edited(REQUIRE, REQUIRE.replace("pile or", "pile\n          or")),
    "a literal block": edited(
        REQUIRE, REQUIRE.replace(": ", ": |\n          ").replace("e or ", "e\n          or ")
    ),
    "one item with no dash": edited(f"      - {CHOICE}", f"      {CHOICE}"),
    "aliases": edited(
        "      - {id: next, end: turn}\n  pass", "      - &next {id: next, end: turn}\n  pass"
    ).replace("- {id: next, end: turn}", "- *next"),
    "a merge key": edited("pile: {seen_by: all}", "pile: &open {seen_by: all}").replace(
        "{per: player,", "{<<: *open, per: player,"
    ),
}


@pytest.mark.parametrize("form", [*SAVED, *TYPED])
@pytest.mark.parametrize("suffix", [".yaml", ".yml", ".json"])
def test_it_is_the_same_game_however_the_file_was_typed_or_saved(form, suffix, tmp_path):
    path = tmp_path / f"règles{suffix}"
    path.write_bytes(SAVED.get(form) or TYPED[form].encode())
    assert path.read_bytes() != GAME.encode()
    assert rulebook(path) == rulebook(GAME)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (ELSE, "else: Card #1 is too low.", "cuts off '#1 is too low.'"),
        (ELSE, "else: The # of pips is too low.", "cuts off '# of pips is too low.'"),
        (ELSE, "else: #1 is too low.", "'#' starts a comment"),
        (ELSE, "else: [Too low]", "not a list"),
        (ELSE, "else: *Low", "put them in quotes"),
        (ELSE, 'else: "Too low.', "never closed"),
        (ELSE, 'else: "Too \\low."', "backslash"),
        (ELSE, 'else: "Too\\0low."', "backslash"),
        (ELSE, "else:Too low.", "space after the colon"),
        (ELSE, "else:", "no value"),
        (ELSE, "else: Too\x07low.", "U+0007"),
        ("title: Climb à deux", 'title: "Climb', "never closed"),
        (REQUIRE, "require: !pile", "Write 'not'"),
        (CHOICE, "{id: piece, from: me.hand, else: One thing, and another}", "a comma ends a value"),
        (CHOICE, "{id: piece, from: me.hand, secret}", "a comma ends a value"),
        (CHOICE, "{id: piece, from: me.hand, else: Not #1}", "hides the closing bracket"),
        (CHOICE, "{id: piece, from: me.hand, else: No, note: yours}", "'note' is not a keyword"),
        (CHOICE, "{id: piece, from: me.hand", "not closed"),
        (CHOICE, "{id: piece, from: me.hand, from: pile}", "written twice"),
        (CHOICE, "{id: piece, from: me.hand, From: pile}", "twice"),
        ("  wins: lowest", "  score: 1", "written twice, here and on line"),
        ("  pile: {seen_by: all}", "  Stock: {seen_by: all}", "differs only in capitals from 'stock'"),
        ("  pile: {seen_by: all}", "  my pile: {seen_by: all}", "not a name that expressions can use"),
        ("    to: hand", "   to: hand", "indentation"),
        ("    to: hand", "      to: hand", "indented further"),
        ("  - shuffle", "  – shuffle", "plain hyphen"),
        ("default: 3", "default: 2.5", "whole number"),
        ("turnout: 1", "turnout: 2", "version 1"),
    ],
)
def test_what_is_ambiguous_gets_a_message_with_its_cause_and_line(old, new, cause):
    line = line_of(old, GAME)
    found = problems(edited(old, new))
    assert [problem for problem in found if cause in problem.message and problem.line == line], found


def test_a_tab_that_could_mean_two_things_is_refused():
    text = edited("    starts_with: deck", "\tstarts_with: deck")
    [problem] = problems(text)
    assert "tab" in problem.message
    assert problem.line == line_of("starts_with", text)


@pytest.mark.parametrize("style", ["|", ">"])
@pytest.mark.parametrize("indent", ["\t", "  \t", "  \t\t"])
def test_a_tab_may_start_a_line_of_a_block(style, indent):
    book = rulebook(GAME + f"ruling: {style}\n  First,\n{indent}then this.\n")
    assert book["ruling"].split() == ["First,", "then", "this."]


@pytest.mark.parametrize("title", ["é", "“Snap” – €5", "ÄÖÜ größer", "七は交換", "Семёрки", "♠♥♦♣ ★★★ 🃏🃏"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_short_file_is_read_in_its_own_encoding(title, encoding):
    text = f"turnout: 1\nhouse_rule: a\ntitle: {title}\n".encode(encoding, "replace")
    assert decode("a.yaml", text).text == text.decode(encoding)


def test_a_second_document_is_not_ignored():
    [problem] = problems(GAME + "---\nteams: 2\n")
    assert "second document" in problem.message


def test_a_file_in_two_encodings_is_refused_rather_than_garbled(tmp_path):
    (tmp_path / "game.yaml").write_bytes(GAME.encode().replace("—".encode(), b"\x97"))
    [problem] = problems(tmp_path / "game.yaml")
    assert (problem.line, "UTF-8" in problem.message) == (line_of("à", GAME), True)


def test_a_word_processors_document_is_named_as_one(tmp_path):
    (tmp_path / "game.yaml").write_text("{\\rtf1\\ansi turnout: 1}")
    assert "plain text" in problems(tmp_path / "game.yaml")[0].message


def test_yaml_makes_no_guesses_about_words():
    text = edited("[strict, loose], default: strict", "[no, on, off, null, 010, 1:30, 1.10], default: off")
    book = rulebook(edited("passes: 0", "no: 0\n  on: 1", text))
    assert book["options"]["mode"]["values"] == ["no", "on", "off", "null", "010", "1:30", "1.10"]
    assert book["options"]["mode"]["default"] == "off"
    assert list(book["vars"]) == ["no", "on"]


def test_yes_is_a_condition_unless_something_has_that_name():
    text = edited(REQUIRE, "require: on")
    assert rulebook(text)["actions"]["play"]["rules"][0]["require"] == "true"
    assert rulebook(edited("passes: 0", "on: 0", text))["actions"]["play"]["rules"][0]["require"] == "on"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("without(me.hand, max(a,b), c)", "without(me.hand, max(a,b), c)"),
        ("[c for c in me.hand if near(c, 1)]", "[c for c in me.hand if near(c, 1)]"),
        ("[red, 'blue-1', 3, null]", "[red, 'blue-1', 3, none]"),
        ("[yes, no]", "[yes, no]"),
        ('["1", "2"]', "[1, 2]"),
        ('["1", "J"]', "['1', 'J']"),
        ('["me.hand", "top(pile)"]', "[me.hand, top(pile)]"),
        ("kinds(‘red-1’, “a”) – 1", "kinds('red-1', \"a\") - 1"),
        ("kinds('it’s')", "kinds('it’s')"),
    ],
)
def test_an_expression_is_read_whole(written, read):
    book = rulebook(edited(CHOICE, f"{{from: {written}, id: piece}}"))
    assert book["actions"]["play"]["choose"] == [{"id": "piece", "from": read}]


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("“Snap”, you say.", "“Snap”, you say."),
        ('"Say: “snap”"', "Say: “snap”"),
        ("Say, “snap”, then – ‘go’", "Say, “snap”, then – ‘go’"),
        (">-\n          Say: “snap”", "Say: “snap”"),
        ("“Note: #1, or it’s {piece}”", "Note: #1, or it’s {piece}"),
        ('"\\ud83c\\udccf"', "🃏"),
        ("C# at 1:30", "C# at 1:30"),
    ],
)
def test_a_sentence_keeps_its_own_punctuation(written, read):
    assert rulebook(edited(ELSE, f"else: {written}"))["actions"]["play"]["rules"][0]["else"] == read


def test_names_may_have_accents():
    assert "défausse" in rulebook(edited("  pile: {", "  de\u0301fausse: {"))["zones"]


@pytest.mark.parametrize(
    "written",
    [
        "pile and  mystery",
        '"piece == \\"joker\\" or mystery"',
        "'piece == ''joker'' or mystery'",
        "pile\n          and mystery",
        ">-\n          pile\n\n          and mystery",
        "[pile,mystery]",
        "\n          - pile\n          - mystery",
        "piece == ‘joker’ or mystery == 'x'",
    ],
)
def test_a_word_inside_an_expression_can_be_pointed_at(written):
    text = edited(REQUIRE, f"require: {written}")
    with pytest.raises(turnout.RulebookError) as caught:
        turnout.load(turnout.RuleText(text))
    [problem] = caught.value.problems
    assert problem.excerpt[problem.column - 1 :].startswith("mystery")
