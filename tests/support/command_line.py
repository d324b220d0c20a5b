"""Runs the `turnout` command in this process, and writes small rule files for it."""

import json
import shlex
from pathlib import Path

from click.testing import CliRunner

from turnout.cli.main import main


def turnout_command(line, typed="", code=0, columns=200):
    """The result of a command that must exit with `code`. An exception that escapes fails the test."""
    arguments = shlex.split(line) if isinstance(line, str) else [str(word) for word in line]
    environment = {"COLUMNS": str(columns), "LINES": "50", "TURNOUT_RULES": None, "FORCE_COLOR": None}
    result = CliRunner().invoke(main, arguments, input=typed, env=environment, catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result


def report_of(line, code=0):
    return json.loads(turnout_command(f"{line} --json", code=code).stdout)


def house_rule_text(name, game, *changes):
    listed = "".join(f"  - {change}\n" for change in changes)
    return f"turnout: 1\nhouse_rule: {name}\ntitle: The rule {name}\nfor: [{game}]\nchanges:\n{listed}"


def write_house_rule(name, game, *changes):
    Path(f"{name}.yaml").write_text(house_rule_text(name, game, *changes), encoding="utf-8")
    return f"{name}.yaml"


def forbid(action, condition="true", rule="never"):
    """A change that refuses an action while the condition holds."""
    return (
        f"{{add: actions.{action}.rules, item: {{id: {rule}, require: 'not ({condition})', else: Not now.}}}}"
    )
