"""The examples and tables of docs/api.md, docs/testing.md and docs/deployment.md are true."""

import os
import re
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from support.http import ADD_ONE, ROOT
from support.postgres import find_programs

from turnout.api.problems import CODES
from turnout.api.routes import OPERATIONS
from turnout.api.wire.games import View
from turnout.api.wire.requests import NewGame
from turnout.cli.serve import serve as serve_command


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def test_the_guide_runs_in_a_browser_on_another_origin(turnout_server, another_site, tab):
    code = "\n".join(blocks("api.md", "js")).replace("http://127.0.0.1:8000", turnout_server.url)
    run = f"""async () => {{
        const printed = [], console = {{ log: (...values) => printed.push(values.join(" ")) }};
        const guide = async () => {{ {code} }};
        const tooLong = new Promise((_, reject) => setTimeout(reject, 120_000, "it never finished"));
        await Promise.race([guide(), tooLong])
            .catch((error) => printed.push(JSON.stringify(error), `${{error}}`));
        return printed;
    }}"""
    tab.goto(another_site)
    printed = tab.evaluate(run)
    assert printed == re.findall(r"console\.log\(.*\); // (.*)", code)


def test_the_guide_has_every_code_field_and_route():
    text = page("api.md") + page("deployment.md")
    for code, (status, _) in CODES.items():
        assert re.search(rf"^\| {status} \| [^|]*`{code}`", text, re.MULTILINE), code
    assert [
        name for name in (*View.__struct_fields__, *NewGame.__struct_fields__) if f"`{name}`" not in text
    ] == []
    endings = {re.sub(r"^/v1/(games|variants)/\{id\}", "", operation.path) for operation in OPERATIONS}
    assert [ending for ending in endings if ending not in text] == []


def test_the_examples_of_the_pytest_plugin_pass(tmp_path):
    for block in blocks("testing.md", "python|ini|yaml"):
        path = tmp_path / block.partition("\n")[0].removeprefix("# ")
        path.parent.mkdir(exist_ok=True)
        path.write_text(block, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "5 passed" in done.stdout, done.stdout + done.stderr


def test_the_pytest_plugin_imports_no_server_or_client():
    code = (
        "import sys, turnout.api.pytest_plugin; print({'litestar', 'sqlalchemy', 'httpx'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_the_manual_has_every_flag_and_each_is_a_variable():
    documented = set(re.findall(r"`(--[\w-]+)`", page("deployment.md").partition("## Who may call")[0]))
    assert documented == {
        flag for option in serve_command.params for flag in (*option.opts, *option.secondary_opts)
    }
    for option in serve_command.params:
        assert option.envvar == "TURNOUT_" + option.opts[0][2:].replace("-", "_").upper()


def test_the_manual_has_the_metrics(turnout_client):
    turnout_client.create_game("tic-tac-toe", 2)
    turnout_client.http.get("/v1/games/none")
    served = set(re.findall(r"^# TYPE (turnout_\w+)", turnout_client.http.get("/metrics").text, re.MULTILINE))
    documented = set(re.findall(r"^\| `(turnout_\w+)`", page("deployment.md"), re.MULTILINE))
    assert documented == {name for name in served if not name.endswith("_created")}


def test_games_moved_to_postgresql_can_be_played_on(serve, cluster):
    old, new = serve(), cluster.new_database()
    with old.client() as client:
        player = client.create_game("counting", 1).seats[0]
        player.play(ADD_ONE)
    old.stop()
    variables = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}", "EMPTY_DB": new}
    command = blocks("deployment.md", "sh")[0]
    subprocess.run(["sh", "-ec", command], cwd=old.folder, env=os.environ | variables, check=True)
    with serve("--db", new).client() as client:
        assert replace(player, client=client).play(ADD_ONE, 1).vars == {"total": 2}


def test_a_backup_made_while_serving_can_be_played_on(serve, db, tmp_path, request):
    _, for_sqlite, for_postgres = blocks("deployment.md", "sh")
    folders = [Path(sys.executable).parent, find_programs(), os.environ["PATH"]]
    with serve("--db", db).client() as client:
        player = client.create_game("counting", 1).seats[0]
        player.play(ADD_ONE)
        if db.startswith("sqlite"):
            commands, copy = for_sqlite, f"sqlite:///{tmp_path / 'backup.sqlite'}"
        else:
            commands, copy = for_postgres, request.getfixturevalue("cluster").new_database()
        variables = {"PATH": os.pathsep.join(map(str, folders)), "TURNOUT_DB": db, "EMPTY_DB": copy}
        subprocess.run(["sh", "-ec", commands], cwd=tmp_path, env=os.environ | variables, check=True)
    with serve("--db", copy).client() as client:
        assert replace(player, client=client).play(ADD_ONE, 1).vars == {"total": 2}
