"""Installed away from the checkout, by each route that users take, `turnout serve` plays a game."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from support.http import need

ROOT = Path(__file__).parents[2]
PLAY = Path(__file__).with_name("serve_a_game.py")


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
    assert run(programs / "python", PLAY, cwd=tmp_path).strip() == "finished"
