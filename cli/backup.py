"""`turnout backup`."""

from __future__ import annotations

from pathlib import Path

import click

from turnout.cli.options import json_option
from turnout.cli.output import counted, print_json, say
from turnout.cli.serve_flags import database_flag, database_url
from turnout.core.errors import SetupError


@click.command("backup")
@database_flag
@click.argument("file", type=click.Path(dir_okay=False))
@click.option("--replace", is_flag=True, help="Replace FILE if it exists, once the new backup is whole.")
@json_option
def backup(db: str | None, file: str, replace: bool, as_json: bool) -> None:
    """Write a server's whole database, as it stands at one moment, to FILE. The server may be running.

    FILE is a SQLite database that only you can read, whichever kind the server uses. To restore, serve a copy
    of it, or move its games with `turnout copy-db`.
    """
    from turnout.api.storage.connect import parse_url, shown
    from turnout.api.storage.copying import back_up

    if "://" in file:  # not repeated, since it may hold a password
        raise SetupError("FILE is the name of the backup to write. Give the database as --db.")
    source, target = parse_url(database_url(db)), Path(file)
    if target.exists() and not replace:
        raise SetupError(f"{file} exists. Choose another name, or add --replace.")
    games = back_up(source, target)
    if as_json:
        print_json({"ok": True, "source": shown(source), "file": file, "games": games})
    else:
        say(f"Backed up {counted(games, 'game')} from {shown(source)} to {file}.")
