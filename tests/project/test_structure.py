"""The layers import one way, no code knows a game by name, and the public names stay."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path

import pytest

import turnout

ROOT = Path(__file__).parents[2]
SERVER_LIBRARIES = ("litestar", "uvicorn", "sqlalchemy", "alembic", "psycopg", "httpx")
MAY_NOT_IMPORT = {
    "core": ("turnout.api", "turnout.cli", "click", *SERVER_LIBRARIES),
    "core/reading": ("turnout.core.compiler", "turnout.core.engine", "turnout.core.runtime"),
    "core/runtime": ("turnout.core.compiler", "turnout.core.engine", "turnout.core.reading"),
    "core/compiler": ("turnout.core.engine",),
    "api": ("turnout.cli",),
}
RELEASED = {
    "load": "variant options house_rules library",
    "replay": "record",
    "register_plugin": "plugin name",
    "unregister_plugin": "name",
    "Extension": "name call takes gives",
    "Library": "folders paths",
    "RuleText": "text name",
    "Rules.new_game": "players seed stacked rolls given shuffles narrate",
    "Rules.restore": "snapshot narrate",
    "Rules.from_resolved": "data",
    "Game.legal_moves": "seat",
    "Game.play": "move seat",
    "Game.choices": "partial seat",
    "Game.view": "seat",
    "Game.events": "seat after",
    "Game.concede": "seat reason",
    "Game.copy": "past",
    "Game.resample": "seat rng",
    "Table.zone": "name seat",
    "Table.var": "name seat",
    "Table.set_var": "name value seat",
    "Table.move": "source target kind cell rotation",
    "Table.shuffle": "name seat",
}


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(("folder", "forbidden"), MAY_NOT_IMPORT.items())
def test_imports_go_one_way(folder, forbidden):
    found = [(path.name, name) for path in (ROOT / folder).rglob("*.py") for name in imports_of(path)]
    assert found
    assert [pair for pair in found if pair[1].startswith(forbidden)] == []


def test_importing_turnout_loads_no_web_or_database_library():
    code = "import sys, turnout; turnout.load('hearts').new_game(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "turnout.core.engine.game" in loaded
    assert set(SERVER_LIBRARIES).isdisjoint(loaded)


def test_no_code_compares_anything_with_the_id_of_a_game():
    """An id may stand in an example for people. `hearts` is also a suit, which the art draws."""
    ids = "|".join(entry.id for entry in turnout.Library().variants() if entry.id != "hearts")
    engine = [*(ROOT / "core").rglob("*.py"), *(ROOT / "api" / "art").rglob("*.py")]
    table = [path for path in (ROOT / "api" / "web").rglob("*.js") if "vendor" not in path.parts]
    assert engine and table
    assert [path.name for path in engine + table if re.search(ids, path.read_text(encoding="utf-8"))] == []
    for path in (*(ROOT / "api").rglob("*.py"), *(ROOT / "cli").rglob("*.py")):
        tests = [
            node
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
            if isinstance(node, ast.Compare)
        ]
        assert not any(re.search(ids, ast.unparse(test)) for test in tests), path


@pytest.mark.parametrize(("name", "parameters"), RELEASED.items())
def test_a_released_function_keeps_its_arguments(name, parameters):
    found = turnout
    for part in name.split("."):
        found = getattr(found, part)
    now = [parameter for parameter in inspect.signature(found).parameters if parameter != "self"]
    assert now[: len(parameters.split())] == parameters.split()
