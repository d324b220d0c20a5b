"""The examples and figures of docs/house-rules.md."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from support.rule_files import GAME, edited, rulebook

from turnout import Library
from turnout.core import limits
from turnout.core.nodes import Text
from turnout.core.reading.paths import exists
from turnout.core.reading.schemas import schema

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text(encoding="utf-8")
LIMITS = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def rows(heading, page=PAGE):
    """The cells of the first table that has this heading."""
    table = page[page.index(f"| {heading} |") :].partition("\n\n")[0]
    lines = filter(None, table.split("\n")[2:])
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in lines]


FILES = {block.split("\n")[0].removeprefix("# "): block for block in blocks("yaml")}


@pytest.fixture
def run(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text, encoding="utf-8")

    def command(line):
        words = [sys.executable, "-m", *shlex.split(line)]
        return subprocess.run(words, cwd=tmp_path, capture_output=True, text=True)

    return command


@pytest.mark.parametrize(
    "line", sorted({*(f"turnout check {name}" for name in FILES), *blocks("sh")[0].splitlines()})
)
def test_every_file_passes_its_check_and_every_command_works(run, line):
    done = run(line)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_conflict_reads_as_shown(run):
    line, _, shown = blocks("console")[0].partition("\n")
    done = run(line.removeprefix("$ "))
    assert done.returncode != 0
    assert " ".join(shown.split()) in " ".join((done.stdout + done.stderr).split())


@pytest.mark.parametrize("path", [row[0].strip("`") for row in rows("Path")])
def test_every_path_leads_somewhere(path):
    assert exists(Library().merge("loose-caboose-colours").rulebook, Text(path))


def test_every_keyword_and_change_is_described():
    described = {word for row in rows("Keyword") for word in re.findall(r"`(\w+)`", row[0])}
    assert described == schema("house-rule.schema.json").properties.keys() - {"turnout", "$schema"}
    changes = schema("house-rule.schema.json#/$defs/change").keywords
    assert [row[0].strip("`") for row in rows("Change")] == list(changes)


CURES = " ".join(row[1] for row in rows("These have two readings, and get a message with the line"))


@pytest.mark.parametrize("cure", re.findall(r'(?:else|say): ("[^"]*")[`}]', CURES))
def test_the_cures_keep_the_whole_sentence(cure):
    book = rulebook(edited("from: me.hand}", f"from: me.hand, else: {cure}}}", GAME))
    assert book["actions"]["play"]["choose"][0]["else"] == yaml.safe_load(cure)


def test_the_limits_are_those_in_force():
    in_a_file = schema("house-rule.schema.json#/$defs/changes").raw["maxItems"]
    assert [int(re.sub(r"\D", "", row[1])) for row in rows("In rule files", LIMITS)] == [
        *(limits.FILE_BYTES // 1024, limits.NESTING, limits.NODES, 2 * limits.NODES, in_a_file),
        *(limits.CHANGES, limits.HOUSE_RULES, limits.TABLE_RULES, limits.LAYERS, limits.PROBLEMS),
    ]
