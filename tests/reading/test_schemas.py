"""The schemas serve editors and the reader alike, so jsonschema and the reader must agree on them."""

import json

import pytest
import yaml
from jsonschema import Draft202012Validator
from support.rule_files import GAME, edited, problems

from turnout import Library
from turnout.core import limits
from turnout.core.nodes import plain
from turnout.core.reading.conformer import Conformer
from turnout.core.reading.documents import SHIPPED
from turnout.core.reading.report import Report
from turnout.core.reading.schemas import Schema, registry, schema

FILES = sorted(path.name for path in (SHIPPED / "schemas").glob("*.json"))
WRITTEN = sorted([*SHIPPED.glob("variants/**/*.yaml"), *SHIPPED.glob("decks/*.yaml")])


def errors(data, name):
    validator = Draft202012Validator({"$ref": f"{name}.schema.json"}, registry=registry())
    return list(validator.iter_errors(json.loads(json.dumps(data))))


def fields(node):
    if isinstance(node, dict):
        yield from node.get("properties", {}).items()
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from fields(child)


@pytest.mark.parametrize("name", FILES)
def test_a_schema_is_valid_and_describes_every_field(name):
    content = json.loads((SHIPPED / "schemas" / name).read_text(encoding="utf-8"))
    Draft202012Validator.check_schema(content)
    assert [key for key, field in fields(content) if not Schema(name, field).raw.get("description")] == []


@pytest.mark.parametrize("path", WRITTEN, ids=lambda path: "/".join(path.parts[-2:]))
def test_an_editor_finds_no_fault_in_a_shipped_file(path):
    kind = Library().read(path).kind
    name = {"part": "rulebook", "house_rule": "house-rule"}.get(kind, kind)
    found = errors(yaml.safe_load(path.read_text(encoding="utf-8")), name)
    assert [f"{error.json_path}: {error.message[:200]}" for error in found] == []


@pytest.mark.parametrize("variant", [entry.id for entry in Library().variants()])
def test_a_merged_rulebook_is_valid_by_the_schema(variant):
    assert errors(plain(Library().merge(variant).rulebook), "rulebook") == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("require:", "requier:"),
        ("seen_by: nobody", "seen_by: nobdy"),
        ("- shuffle:", "- shufle:"),
        ("- shuffle: stock", "- {shuffle: stock, end: turn}"),
        ("move: piece, to: pile", "move: piece, at: pile"),
        ("  pile: {", "  my pile: {"),
        ("max: 4", "max: 40"),
        ("turnout: 1", "turnout: 2"),
        ("{id: piece, from", "{from"),
    ],
)
def test_an_editor_and_the_reader_refuse_the_same_slips(old, new):
    assert errors(yaml.safe_load(GAME), "rulebook") == []
    assert errors(yaml.safe_load(edited(old, new)), "rulebook")
    assert problems(edited(old, new))


def test_a_keyword_that_the_reader_does_not_walk_is_left_to_jsonschema():
    report = Report()
    shape = Schema("rulebook.schema.json", {"type": "array", "uniqueItems": True})
    Conformer(report, whole=True).conform([1, 1], shape, "faces")
    assert "non-unique" in report.problems[0].message


def test_every_effect_is_among_the_branches_of_effect():
    defined = {name for name in schema("rulebook.schema.json").raw["$defs"] if name.startswith("effect-")}
    assert {f"effect-{word}" for word in schema("rulebook.schema.json#/$defs/effect").keywords} == defined


def test_the_schema_has_the_engines_limit_on_players():
    assert (
        schema("rulebook.schema.json#/$defs/players").as_mapping.properties["max"].raw["maximum"]
        == limits.PLAYERS
    )
