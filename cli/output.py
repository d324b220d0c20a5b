"""Writing to the terminal. Rule files come from strangers, so their text is never markup or escapes."""

from __future__ import annotations

import json
import re
from typing import TYPE_CHECKING, Any, NoReturn

import click

from turnout.core.errors import RulebookError

if TYPE_CHECKING:
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

CHECK_FAILED = 1
WRONG_CALL = 2
WANTS_JSON = "turnout.json"  # a key of click's `ctx.meta`

# Control characters but the newline, marks that reorder text, and bytes of a file name that is not UTF-8.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(value: object) -> str:
    """Text that cannot steer a terminal. It keeps its length, so that carets under it still line up."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0] == "\t" else "\ufffd", str(value))


def styled(value: object, style: str = "") -> Text:
    from rich.text import Text

    return Text(printable(value), style)


def console(*, stderr: bool = False) -> Console:
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def table(*headings: str) -> Table:
    """A table without lines. A cell too long for its column wraps, and is never cut."""
    from rich.table import Table

    made = Table(box=None, show_header=any(headings), header_style="bold", pad_edge=False)
    for heading in headings:
        made.add_column(styled(heading), overflow="fold")
    return made


def hanging(out: Console, lead: Text | str, words: Text, widest: int = 1000) -> None:
    """Prints `lead`, and then the words wrapped beside it."""
    from rich.text import Text

    lead = Text.assemble(lead)
    for number, line in enumerate(words.wrap(out, max(20, min(out.width, widest) - lead.cell_len))):
        line.rstrip()
        out.print(Text.assemble(" " * lead.cell_len if number else lead, line), soft_wrap=True)


def say(value: object = "", **style: Any) -> None:
    """One line, unwrapped. `style` is as for `click.secho`."""
    click.secho(printable(value), **style)


def print_json(data: object) -> None:
    click.echo(json.dumps(data, indent=2))


def fail(error: Exception | str, code: int) -> NoReturn:
    """Ends the command with a message, given as JSON too if the caller asked for JSON."""
    ctx = click.get_current_context(silent=True)
    if ctx is not None and ctx.meta.get(WANTS_JSON):
        problems = error.problems if isinstance(error, RulebookError) else ()
        print_json({"ok": False, "error": str(error), "problems": [each.to_dict() for each in problems]})
    say(error, err=True)
    raise click.exceptions.Exit(code)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
