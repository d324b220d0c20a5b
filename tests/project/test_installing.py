"""Installed away from the checkout, by each route that users take, `turnout serve` plays a game."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support.http import need

ROOT = Path(__file__).parents[2]
PLAY = """
import httpx, turnout
from turnout.api.testing import running_server

assert "site-packages" in turnout.__file__
with running_server() as server, server.client() as client:
    for path in ("/", "/openapi.json", "/docs", "/help", "/help/tutorial", "/help/table.png"):
        httpx.get(server.url + path, trust_env=False).raise_for_status()
    game = client.create_game("rivers-roads-rails", 2, options={"hand_size": 1}, seed=1)
    view = game.spectator.view()
    while view.to_move:
        player = game.seats[view.to_move[0]]
        view = player.play(player.moves()[0])
    print(view.status)
"""


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def wheel_from_the_sdist(folder):
    run(sys.executable, "-m", "build", "--outdir", folder, ROOT, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.partition("/")[0] for name in archive.namelist() if ".dist-info" not in name} == {
            "turnout"
        }
    return wheel


def git_url(folder):
    need(shutil.which("git") and (ROOT / ".git").exists(), "git, or this checkout's history,")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel_from_the_sdist, git_url])
def test_an_installed_copy_serves_a_game(source, tmp_path):
    run(sys.executable, "-m", "venv", "venv", cwd=tmp_path)
    programs = tmp_path / "venv" / "bin"
    run(programs / "pip", "install", "--constraint", ROOT / "constraints.txt", source(tmp_path), cwd=tmp_path)
    assert "loose-caboose" in run(programs / "turnout", "list", cwd=tmp_path)
    assert run(programs / "python", "-c", PLAY, cwd=tmp_path).strip() == "finished"
