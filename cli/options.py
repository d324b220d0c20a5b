"""The arguments and options that several commands share."""

from __future__ import annotations

import functools
import os
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from turnout.cli.output import WANTS_JSON

if TYPE_CHECKING:
    from turnout import Library, Rules

Command = Callable[..., Any]


@dataclass(frozen=True)
class ChosenRules:
    """A game as the command line names it."""

    variant: str
    house_rules: tuple[str, ...] = ()
    options: dict[str, str] = field(default_factory=dict)
    folders: tuple[Path, ...] = ()
    sentences: tuple[str, ...] = ()

    def load(self) -> Rules:
        import turnout

        library = open_library(self.folders)
        said = [turnout.Sentences(self.sentences, "--rule")] if self.sentences else []
        return turnout.load(self.variant, self.options, [*self.house_rules, *said], library=library)

    def watch_command(self, players: int, seed: str, bot: str = "random") -> str:
        """The command that shows one game of a playtest again."""
        words = ["turnout", "play", self.variant]
        for flag, values in (
            ("--house-rule", self.house_rules),
            ("--rule", self.sentences),
            ("--option", [f"{name}={value}" for name, value in self.options.items()]),
            ("--rules", self.folders),
        ):
            words += [word for value in values for word in (flag, str(value))]
        return shlex.join([*words, "--players", str(players), "--seed", seed, "--bot", bot, "--watch"])


class Seed(click.ParamType):  # type: ignore[type-arg]  # generic only in the newest click
    """A whole number, kept as text. The engine limits its length."""

    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if not re.fullmatch(r"[0-9]{1,1000}", str(value)):
            self.fail(f"{value!r} is not a whole number of 0 or more.", param, ctx)
        return str(int(value))


class OutputFile(click.Path):
    """A file to write. Its folder is checked now, so that no work is done only to be lost."""

    def __init__(self) -> None:
        super().__init__(dir_okay=False, writable=True, path_type=Path)

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        folder = Path(value).parent
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            self.fail(f"{str(folder)!r} is not a folder that can be written to.", param, ctx)
        return super().convert(value, param, ctx)


def open_library(folders: tuple[Path, ...] = ()) -> Library:
    from turnout import Library

    return Library(folders)


def _settings(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    settings = {}
    for setting in given:
        name, equals, value = setting.partition("=")
        if not equals or not name.strip():
            raise click.BadParameter(f"{setting!r} is not name=value, such as hand_size=5.")
        settings[name.strip()] = value.strip()
    return settings


def _remember_json(ctx: click.Context, param: click.Parameter, wanted: bool) -> bool:
    ctx.meta[WANTS_JSON] = wanted
    return wanted


variant_argument = click.argument("variant")
house_rule_option = click.option(
    "--house-rule", "house_rules", multiple=True, metavar="RULE", help="An id or a file. May be repeated."
)
rule_option = click.option(
    "--rule", "sentences", multiple=True, metavar="SENTENCE", help="A house rule in words. May be repeated."
)
option_option = click.option(
    "--option",
    "options",
    multiple=True,
    metavar="NAME=VALUE",
    callback=_settings,
    help="Set one of the game's options. May be repeated.",
)
folders_option = click.option(
    "--rules",
    "folders",
    multiple=True,
    metavar="DIR",
    envvar="TURNOUT_RULES",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder of your own games, decks and house rules. May be repeated.",
)
json_option = click.option("--json", "as_json", is_flag=True, callback=_remember_json, help="Report as JSON.")
players_option = click.option("--players", type=click.IntRange(min=1), metavar="N", help="How many seats.")


def rules_options(command: Command) -> Command:
    """Gives a command VARIANT and the options that choose its rules, as its first argument."""

    @functools.wraps(command)
    def with_chosen_rules(
        variant: str,
        house_rules: tuple[str, ...],
        sentences: tuple[str, ...],
        options: dict[str, str],
        folders: tuple[Path, ...],
        **rest: Any,
    ) -> Any:
        return command(ChosenRules(variant, house_rules, options, folders, sentences), **rest)

    return variant_argument(house_rule_option(rule_option(option_option(folders_option(with_chosen_rules)))))
