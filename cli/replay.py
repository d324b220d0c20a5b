"""`turnout replay`."""

from __future__ import annotations

import json
from typing import Any, BinaryIO

import click

import turnout
from turnout.cli.options import json_option
from turnout.cli.output import console, counted, print_json, say
from turnout.cli.terminal.screen import Screen
from turnout.core.errors import RecordError
from turnout.core.reading.file_text import unfenced

_LARGEST_RECORD = 64 * 1024 * 1024


@click.command()
@click.argument("record", type=click.File("rb"))
@click.option("--show", is_flag=True, help="Also print the log and the last table.")
@json_option
def replay(record: BinaryIO, show: bool, as_json: bool) -> None:
    """Play the moves of RECORD again under its own rules, and verify that they end as it says.

    RECORD is a file from `turnout play --record` or from the API, or - for standard input.
    """
    name = getattr(record, "name", "-")
    try:
        game = turnout.replay(_read(record))
    except RecordError as error:
        raise RecordError(f"{name}: {error}") from None
    rules = game.rules
    if as_json:
        facts = {"variant": rules.id, "house_rules": list(rules.house_rules), "players": game.players}
        print_json({"ok": True, **facts, "moves": game.seq, "result": game.result})
        return
    screen = Screen(console(), rules.describe())
    if show:
        screen.events(game.events(None))
        screen.open_table(game)
        say()
    house_rules = f" with {', '.join(rules.house_rules)}" if rules.house_rules else ""
    facts_in_words = f"{counted(game.players, 'seat')}, {counted(game.seq, 'move')}"
    say(f"Verified: {rules.title}{house_rules}, {facts_in_words}.", fg="green")
    screen.result(game)


def _read(record: BinaryIO) -> Any:
    content = record.read(_LARGEST_RECORD + 1)
    if len(content) > _LARGEST_RECORD:
        raise RecordError(f"A record may be at most {_LARGEST_RECORD // 2**20} MB.")
    if not content.strip():
        raise RecordError("This is not a record, since it is empty.")
    try:
        return json.loads(unfenced(content.decode(json.detect_encoding(content))))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise RecordError(f"This is not a record, since it is not JSON: {error.msg} at {place}.") from None
    except (ValueError, RecursionError):
        raise RecordError("This is not a record, since it cannot be read as JSON.") from None
