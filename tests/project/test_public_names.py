"""docs/python.md names all that is public, and nothing that is not there."""

import importlib
import re
from pathlib import Path

import pytest

import turnout

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
MODULES = dict(re.findall(r"^\| `(turnout\.(?:core|api)\.\w+)` \| (.*?) \|", PAGE, re.MULTILINE))
# What the layers of Turnout ask of each other. A new member goes here or on the page.
INTERNAL = {
    "rules": """amendments begin changes checked circumstances cites_files deck house_rules_in_force
        loaded_from machine optimisations plugins program rulebook table_rules vocabulary""",
    "game": "log",
    "move": "form lead values",
    "library": "folders merge paths read",
}


def test_every_name_of_the_package_is_on_the_page():
    assert set(turnout.__all__) - set(re.findall(r"`(?:turnout\.)?(\w+)", PAGE)) == set()
    assert set(re.findall(r"`turnout\.(\w+)", PAGE)) - {*turnout.__all__, "core", "api"} == set()


@pytest.mark.parametrize("module", MODULES)
def test_each_tool_has_the_names_that_the_page_lists(module):
    listed, found = set(re.findall(r"`(\w+)`", MODULES[module])), importlib.import_module(module)
    assert listed == set(getattr(found, "__all__", listed & vars(found).keys()))


@pytest.mark.parametrize("name", INTERNAL)
def test_every_member_is_on_the_page_or_is_known_to_be_internal(name):
    rules = turnout.load("tic-tac-toe")
    game = rules.new_game()
    thing = {"rules": rules, "game": game, "move": game.legal_moves()[0], "library": turnout.Library()}[name]
    members = {member for member in dir(thing) if not member.startswith("_")}
    documented = set(re.findall(rf"`(?:{name}|turnout\.{name.title()})\.(\w+)", PAGE))
    assert documented == members - set(INTERNAL[name].split())
