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
BASE = "errors limits messages nodes"  # small modules that any part may use
PUBLIC = "turnout"  # the names that the package itself exports
MAY_IMPORT = {
    "limits": "",
    "messages": "",
    "nodes": "",
    "errors": "messages nodes",
    "language": BASE,
    "hooks": f"{BASE} language",
    "plugins": f"{BASE} language hooks",
    "reading": f"{BASE} language plugins",
    "sentences": f"{BASE} language",
    "checker": f"{BASE} language",
    "runtime": f"{BASE} language",
    "explain": f"{BASE} language",
    "compiler": f"{BASE} language runtime",
    "engine": f"{BASE} language runtime compiler hooks",
    "table_rules": f"{BASE} language reading sentences checker compiler",
    "rules": f"{BASE} language hooks plugins reading sentences checker runtime explain compiler engine"
    " table_rules",
    "steps": f"{BASE} {PUBLIC}",
    "observations": f"{BASE} {PUBLIC}",
    "scenarios": f"{BASE} {PUBLIC} reading",
    "solver": f"{BASE} {PUBLIC}",
    "bots": f"{BASE} {PUBLIC}",
    "playtest": f"{BASE} {PUBLIC} bots table_rules",
    "checks": f"{BASE} {PUBLIC} reading engine table_rules bots playtest",
    "environment": f"{BASE} {PUBLIC} bots playtest observations steps",
}
MAY_NOT_IMPORT = {"core": ("turnout.api", "turnout.cli", "click", *SERVER_LIBRARIES), "api": ("turnout.cli",)}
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


def parts_imported_by(part):
    """Imports inside functions, and those made only for types, count too."""
    paths = [*(ROOT / "core" / part).rglob("*.py"), *(ROOT / "core").glob(f"{part}.py")]
    names = [
        name.split(".") for path in paths for name in imports_of(path) if name.split(".")[0] == "turnout"
    ]
    return {name[2] if name[1:2] == ["core"] else PUBLIC for name in names} - {part}


def test_each_part_of_the_core_imports_only_what_it_may():
    parts = {
        path.relative_to(ROOT / "core").parts[0].removesuffix(".py") for path in (ROOT / "core").rglob("*.py")
    }
    assert parts - {"__init__"} == MAY_IMPORT.keys()
    beyond = {part: parts_imported_by(part) - set(allowed.split()) for part, allowed in MAY_IMPORT.items()}
    assert {part: names for part, names in beyond.items() if names} == {}


def test_no_part_of_the_core_may_import_a_later_one():
    order = list(MAY_IMPORT)
    order.insert(order.index("rules") + 1, PUBLIC)
    for part, allowed in MAY_IMPORT.items():
        assert all(order.index(name) < order.index(part) for name in allowed.split()), part


def test_only_the_engine_reads_the_private_fields_of_a_game():
    private = re.compile(rf"(?<!self)\.({'|'.join(n for n in turnout.Game.__slots__ if n[0] == '_')})\b")
    paths = [path for top in ("core", "api", "cli") for path in (ROOT / top).rglob("*.py")]
    readers = {path.parent.name for path in paths if private.search(path.read_text(encoding="utf-8"))}
    assert readers == {"engine"}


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
