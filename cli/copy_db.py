"""`turnout copy-db`."""

from __future__ import annotations

import click

from turnout.cli.options import json_option
from turnout.cli.output import counted, print_json, say


# click would repeat an extra argument in its message, and that may hold a password.
@click.command("copy-db", context_settings={"allow_extra_args": True})
@click.argument("source")
@click.argument("target")
@json_option
def copy_db(source: str, target: str, as_json: bool) -> None:
    """Copy every game from the database SOURCE to the database TARGET, which must hold none.

    Each is sqlite:///path or postgresql://user@host/name. SOURCE is only read. Stop its servers first, since
    moves made after the copy begins are left behind.
    """
    from turnout.api.storage.connect import parse_url, shown
    from turnout.api.storage.copying import copy_database

    if click.get_current_context().args:
        raise click.UsageError("Give two databases, SOURCE and TARGET, and no more.")
    old, new = parse_url(source, "SOURCE"), parse_url(target, "TARGET")
    rows = copy_database(old, new)
    if as_json:
        print_json({"ok": True, "source": shown(old), "target": shown(new), "rows": rows})
    else:
        say(f"Copied {counted(rows['games'], 'game')} from {shown(old)} to {shown(new)}.")
