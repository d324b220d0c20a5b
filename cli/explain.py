"""`turnout explain`."""

from __future__ import annotations

from typing import Any

import click
import yaml
from rich.console import Console
from rich.text import Text

from turnout import Rules
from turnout.cli.examples import example_lines
from turnout.cli.options import ChosenRules, json_option, rules_options
from turnout.cli.output import console, hanging, print_json, styled
from turnout.core.checks import find_examples

Line = dict[str, Any]

_UNBULLETED = ("seating", "about", "scoring", "change", "no_longer")
_WIDEST = 100
_STAR = "bold magenta"


@click.command()
@rules_options
@click.option("--paths", is_flag=True, help="Explain everything, with its name for house rules to aim at.")
@click.option(
    "--yaml", "as_yaml", is_flag=True, help="Print the merged rulebook itself, expressions and all."
)
@click.option("--examples", is_flag=True, help="Also show each house rule at a position from real play.")
@json_option
def explain(chosen: ChosenRules, paths: bool, as_yaml: bool, examples: bool, as_json: bool) -> None:
    """Print the rules of VARIANT in words, marking what each house rule changed."""
    rules = chosen.load()
    found = [example.to_dict() for example in find_examples(rules)] if examples else []
    if as_json:
        print_json(rules.describe(paths) | ({"examples": found} if examples else {}))
    elif as_yaml:
        rulebook = rules.resolved()["rulebook"]
        rulebook.pop("rules", None)  # they stand in it expanded
        click.echo(yaml.safe_dump(rulebook, sort_keys=False, allow_unicode=True, width=110), nl=False)
    else:
        Explanation(console(), rules, paths).print()
        for example in found:
            click.echo("\n" + "\n".join(example_lines(rules, example)))


class Explanation:
    def __init__(self, out: Console, rules: Rules, paths: bool = False) -> None:
        self._out, self._rules, self._paths = out, rules, paths

    def print(self) -> None:
        described = self._rules.describe(self._paths)
        opening, *chapters = described["outline"]
        self._print(0, styled(described["title"], "bold underline"))
        self._lines(0, opening["lines"])
        for chapter in chapters:
            self._heading(chapter["heading"])
            self._lines(1, chapter["lines"])
        if others := [name for name in described["house_rules"] if name not in self._rules.house_rules]:
            self._heading("House rules that you could add")
            self._print(1, styled(", ".join(others)))

    def _lines(self, depth: int, lines: list[Line]) -> None:
        for line in lines:
            notes = [_note(note, line[note]) for note in ("ruling", "assumed") if note in line]
            words = _words(line) or notes.pop(0)
            if line["house_rules"] and line["type"] != "house_rule":
                words.append_text(styled(f" ★{', '.join(line['house_rules'])}", _STAR))
            if self._paths and line["path"] not in ("", "game"):
                words.append_text(styled(f" [{line['path']}]", "cyan"))
            bullet = "★ " if line["type"] == "house_rule" else "" if line["type"] in _UNBULLETED else "• "
            self._print(depth, words, bullet)
            for note in notes:
                self._print(depth + bool(bullet), note)
            self._lines(depth + 1, line["within"])

    def _heading(self, heading: str) -> None:
        self._out.print()
        self._print(0, Text(heading, "bold"))

    def _print(self, depth: int, words: Text, bullet: str = "") -> None:
        hanging(self._out, "  " * min(depth, 8) + bullet, words, _WIDEST)


def _note(name: str, words: str) -> Text:
    return Text.assemble((f"{name.capitalize()}: ", "italic"), styled(words))


def _words(line: Line) -> Text:
    lead, text = line.get("setting") or line["lead"], line["text"]
    if line["type"] == "house_rule":
        return styled(f"{line['house_rules'][0]}: ", _STAR) + styled(f"{lead.rstrip('.')}. {text}".strip())
    if line["type"] == "no_longer":
        return styled(f"No longer: {text}")
    if line["type"] == "seating":
        return styled(f"{text} Seats are numbered from 0.")
    return Text.assemble(styled(lead, "bold"), styled(f": {text}" if lead and text else text))
