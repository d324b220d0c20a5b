"""docs/table-rules.md has all that there is, and its files pass their checks."""

import re
from pathlib import Path

import pytest
from support.command_line import turnout_command

import turnout
from turnout.core.reading.schemas import schema
from turnout.core.table_rules import expansion, moments, permissions, roles, terms, verbs

PAGE = (Path(__file__).parents[2] / "docs" / "table-rules.md").read_text(encoding="utf-8")
PROSE = re.sub(r"(?ms)^```.*?^```", "", PAGE)
NAMED = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`]+`", PROSE))))


def defined(name):
    return schema(f"table-rules.schema.json#/$defs/{name}")


@pytest.mark.parametrize(
    "text", re.findall(r"```yaml\n(.*?)```", PAGE, re.DOTALL), ids=lambda text: text.split()[1]
)
def test_a_file_of_the_page_passes_its_check(text, tmp_path):
    path = tmp_path / text.split()[1]
    path.write_text(text, encoding="utf-8")
    assert "passed" in turnout_command(["check", "--games", "0", str(path)]).output


def test_the_schema_and_the_code_have_the_same_kinds_verbs_and_roles():
    assert defined("rule").keywords.keys() == expansion.KINDS.keys()
    assert defined("verb").keywords.keys() == verbs.VERBS.keys()
    assert defined("roles").properties.keys() == {*roles.USUAL, "limits", "settings"}


def test_every_keyword_moment_name_and_setting_is_on_the_page():
    keywords = {key for name in ("rule", "verb", "roles") for key in defined(name).properties} - {"said"}
    keywords |= {*defined("word").as_mapping.properties, *moments.MOMENTS, *permissions.MOVES, *terms.NAMES}
    keywords |= {name for _, usual, _ in roles.USUAL.values() for name in usual}
    for game in turnout.Library().variants():
        keywords |= {*turnout.Library().merge(game.id).rulebook.get("roles", {}).get("settings", ())}
    assert keywords - NAMED == set()
