"""The `turnout` command: finds its subcommands, and turns failures into messages and exit codes."""

from __future__ import annotations

import importlib
import io
import os
import sys
from typing import Any

import click

from turnout.cli.output import CHECK_FAILED, WRONG_CALL, fail
from turnout.core.errors import RulebookError, SetupError, TurnoutError, did_you_mean

# A command is imported only when it is called, so that `turnout list` does not wait for a web framework.
COMMANDS = {
    "list": ("listing", "list_games", "Show the games and their house rules."),
    "explain": ("explain", "explain", "Print a game's rules in words."),
    "play": ("play", "play", "Play in the terminal, with friends or against bots."),
    "serve": ("serve", "serve", "Serve the API and the web table."),
    "games": ("games", "games", "List a server's stored games with their sizes, or delete some."),
    "backup": ("backup", "backup", "Write a server's whole database to a file, while it serves."),
    "copy-db": ("copy_db", "copy_db", "Copy every game to another database, such as PostgreSQL."),
    "new": ("new", "new", "Write a small working game, deck or house rule."),
    "check": ("check", "check", "Find the problems in rule files, and run their scenarios."),
    "playtest": ("playtest", "playtest", "Have bots play many games, and report what they found."),
    "replay": ("replay", "replay", "Replay a record and verify it."),
    "solve": ("solve", "solve", "Search for a layout that fills a frame with tiles."),
}
_INTERRUPTED = 130


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f"There is no command {cmd_name!r}.{did_you_mean(cmd_name, COMMANDS)}")
        module, name, _ = COMMANDS[cmd_name]
        command: click.Command = getattr(importlib.import_module(f"turnout.cli.{module}"), name)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, summary) for name, (_, _, summary) in COMMANDS.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except SetupError as error:
            fail(error, WRONG_CALL)
        except RulebookError as error:
            if any(problem.excerpt or os.path.isfile(problem.source) for problem in error.problems):
                fail(error, CHECK_FAILED)
            # No file is at fault: the call named one that is not there.
            fail("\n".join(f"{problem.source}: {problem.message}" for problem in error.problems), WRONG_CALL)
        except TurnoutError as error:
            fail(error, CHECK_FAILED)
        except BrokenPipeError:  # as in `turnout explain hearts | head`; Python would complain at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(0)
        except OSError as error:
            place = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str | bytes) else ""
            fail(f"{place}{error.strerror or error}", WRONG_CALL)
        except KeyboardInterrupt:
            fail("\nStopped.", _INTERRUPTED)


@click.group("turnout", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="turnout", message="turnout %(version)s")
def main() -> None:
    """Card and tile games from rule files, with house rules of your own."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an accent must not crash an old console
