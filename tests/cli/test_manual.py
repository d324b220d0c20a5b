"""The pages' files and commands, followed in order as a reader would. A comment before a block says how."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from support.command_line import turnout_command
from support.http import eventually

from turnout.api.testing import reserve_port
from turnout.cli.main import COMMANDS, main

ROOT = Path(__file__).parents[2]
BLOCK = re.compile(r"(?:<!-- ([^\n]*) -->\n)?```(\w+)\n(.*?)```", re.DOTALL)


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def follow_commands(note, block):
    for command, *answer in (part.splitlines() for part in block.split("$ ")[1:]):
        program, *arguments = shlex.split(command)
        if program != "turnout":
            {"mkdir": os.mkdir, "cd": os.chdir}[program](*arguments)
        elif note.startswith("serves "):
            play_on_a_server([word for word in arguments if word != "--share"], note.split()[1])
        else:
            output = turnout_command(arguments, "1\nquit\n", code=int(note == "fails")).output
            assert all(line in output for line in answer), (command, output)


def play_on_a_server(arguments, house_rule):
    """On loopback: a test has no business listening on the network."""
    client = httpx.Client(trust_env=False, timeout=60)
    port = reserve_port(client)
    client.base_url = f"http://127.0.0.1:{port}"
    command = [sys.executable, "-m", "turnout", *arguments, "--port", str(port), "--db", "sqlite:///games.db"]
    server = subprocess.Popen(command, stdout=subprocess.DEVNULL)

    def is_up():
        assert server.poll() is None
        try:
            return client.get("/health").is_success
        except httpx.TransportError:
            return False

    try:
        with client:
            eventually(is_up, 120)
            assert house_rule in client.get("/v1/variants/rivers-roads-rails").json()["house_rules"]
            wanted = {"variant": "rivers-roads-rails", "players": 3, "house_rules": [house_rule]}
            assert client.post("/v1/games", json=wanted).status_code == 201
    finally:
        server.terminate()
        server.wait()


def follow_yaml(note, block):
    verb, name = note.split(",")[0].split()
    path = ROOT / name if "/" in name else Path(name)
    if verb == "write":
        path.write_text(block, encoding="utf-8")
        return
    text = path.read_text(encoding="utf-8")
    old = block if verb == "from" else note.partition("in place of: ")[2]
    assert old in text
    if verb == "in":
        path.write_text(text.replace(old, block.strip()), encoding="utf-8")


@pytest.mark.parametrize("name", ["tutorial.md", "cli.md", "bots.md"])
def test_a_reader_who_follows_the_page_gets_what_it_says(name):
    blocks = BLOCK.findall(page(name))
    assert len(blocks) == page(name).count("```") // 2 > 0
    for note, language, block in blocks:
        if language == "python":
            exec(block, {})
        elif note != "not run":
            {"console": follow_commands, "yaml": follow_yaml}[language](note, block)


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"serve", "solve"}))
def test_every_flag_is_in_the_manual(name):
    shared, *sections = page("cli.md").split("\n## ")[1:]
    own = next(section for section in sections if section.startswith(f"{name}\n"))
    for parameter in main.get_command(None, name).params:
        assert all(flag in shared + own for flag in parameter.opts if flag.startswith("--")), parameter
