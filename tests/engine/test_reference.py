"""The manual, the schema and the compiler agree. Run this file to rewrite the table of functions."""

import json
import re
from pathlib import Path

import turnout
from turnout.core import limits
from turnout.core.checker.effects import EFFECTS
from turnout.core.checker.names import BUILT_IN_NAMES
from turnout.core.language.functions import FUNCTIONS, SECTIONS
from turnout.core.rules import check_deck

ROOT = Path(__file__).parents[2]
EXPRESSIONS = ROOT / "docs" / "expressions.md"
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
COMMON = {"id", "when", "cause", "say", "aloud", "about", "ruling", "assumed"}


def schema(name):
    return json.loads((ROOT / "schemas" / f"{name}.schema.json").read_text(encoding="utf-8"))


def with_current_functions(page):
    lines = []
    for heading, functions in SECTIONS.items():
        lines += ["", f"| {heading} | Gives |", "|---|---|"]
        for function in (function for function in functions if function.about):
            usages = ", ".join(f"`{each.usage}`" for each in FUNCTIONS[function.name])
            lines.append(f"| {usages} | {function.about} |")
    before, _, rest = page.partition("<!-- functions -->")
    return (
        f"{before}<!-- functions -->\n"
        + "\n".join(lines)
        + "\n\n"
        + rest[rest.index("<!-- /functions -->") :]
    )


def keywords_in(node):
    if isinstance(node, dict):
        yield from node.get("properties", {})
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from keywords_in(child)


def test_the_manual_lists_every_function_and_name():
    page = EXPRESSIONS.read_text(encoding="utf-8")
    assert page == with_current_functions(page)
    entries = " ".join(re.findall(r"^\| (`.*?) \|", page, re.MULTILINE))
    assert {*FUNCTIONS, *BUILT_IN_NAMES} - set(re.findall(r"`(\w+)[`(.]", entries)) == set()


def test_each_effect_has_the_same_keywords_in_compiler_schema_and_manual():
    compiled = {keyword: set(effect.fields) for keyword, effect in EFFECTS.items()}
    defined = {
        name.removeprefix("effect-"): set(node["properties"]) - COMMON - {name.removeprefix("effect-")}
        for name, node in schema("rulebook")["$defs"].items()
        if name.startswith("effect-")
    }
    table = REFERENCE.partition("| Effect | With | Does |")[2].partition("\n\n")[0]
    rows = [[re.findall(r"`(\w+)`", cell) for cell in row.split("|")[1:3]] for row in table.splitlines()[2:]]
    assert compiled == defined == {keyword: set(fields) for keywords, fields in rows for keyword in keywords}


def test_the_manual_has_every_keyword_of_the_schemas_and_no_other():
    keywords = {*keywords_in(schema("rulebook")), *keywords_in(schema("deck"))}
    prose = re.sub(r"(?ms)^```.*?^```", "", REFERENCE)  # a fence would turn every later span inside out
    assert keywords - set(re.findall(r"[$\w]+", " ".join(re.findall(r"`[^`]+`", prose)))) == set()
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", REFERENCE, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) - keywords == set()


def test_the_manual_lists_every_shipped_deck_with_its_attributes():
    for entry in turnout.Library().decks():
        deck = check_deck(turnout.Library().read(entry.path).data)
        kinds, attributes = re.search(rf"^\| {entry.id} \|(.*)\|(.*)\|$", REFERENCE, re.MULTILINE).groups()
        assert set(re.findall(r"`(.+?)`", kinds)) <= set(deck.kinds)
        assert all(f"`{name}`" in attributes for name in deck.attributes)


def test_the_manual_states_the_limits_in_force():
    page = (ROOT / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = dict(re.findall(r"^\| `([A-Z_]+)`: .* \| ([\d,]+) \|$", page, re.MULTILINE))
    on_files = {"FILE_BYTES", "NESTING", "NODES", "HOUSE_RULES", "LAYERS", "CHANGES", "PROBLEMS"}
    on_files.add("TABLE_RULES")
    assert stated.keys() == set(filter(str.isupper, vars(limits))) - on_files
    assert stated == {name: f"{getattr(limits, name):,}" for name in stated}


if __name__ == "__main__":
    EXPRESSIONS.write_text(with_current_functions(EXPRESSIONS.read_text(encoding="utf-8")), encoding="utf-8")
