"""`turnout explain`."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import click
import yaml
from rich.console import Console
from rich.text import Text

from turnout import Rules
from turnout.cli.options import ChosenRules, json_option, rules_options
from turnout.cli.output import console, hanging, print_json, styled
from turnout.core.messages import spaced

Entry = dict[str, Any]

# In the order in which somebody teaches a game. Each heading gathers these sections of the rulebook.
_CHAPTERS = {
    "The pieces": ("deck",),
    "The table": ("zones",),
    "Setting up": ("setup", "start"),
    "At the start of each turn": ("turn",),
    "The order of play": ("next_player", "phases"),
    "What you can do": ("actions",),
    "After a move": ("triggers",),
    "At the end of each turn": ("after_turn",),
    "How things are done": ("routines", "define"),
    "How the game ends": ("endings",),
    "Who wins": ("scoring",),
    "What to keep track of": ("vars",),
    "Options": ("options",),
}
_NAMED_TYPES = ("zone", "var", "option", "phase", "action")
_ALWAYS_SHOWN = ("option", "phase", "action")
_OUT_OF_TURN = {"anyone": "also out of turn", "others": "only out of turn"}
_LOOKS = ("display", "deck.art")
_WIDEST = 100
_STAR = "bold magenta"


@click.command()
@rules_options
@click.option("--paths", is_flag=True, help="Also show the name of everything, for house rules to aim at.")
@click.option(
    "--yaml", "as_yaml", is_flag=True, help="Print the merged rulebook itself, expressions and all."
)
@json_option
def explain(chosen: ChosenRules, paths: bool, as_yaml: bool, as_json: bool) -> None:
    """Print the rules of VARIANT in words, marking what each house rule changed."""
    rules = chosen.load()
    if as_json:
        print_json(rules.describe())
    elif as_yaml:
        click.echo(
            yaml.safe_dump(rules.resolved()["rulebook"], sort_keys=False, allow_unicode=True, width=110),
            nl=False,
        )
    else:
        Explanation(console(), rules, paths).print()


class Explanation:
    def __init__(self, out: Console, rules: Rules, paths: bool = False) -> None:
        self._out, self._rules, self._paths = out, rules, paths
        self._described = rules.describe()
        self._by_path = {entry["path"]: entry for entry in self._described["rules"]}
        shown = filter(self._is_worth_showing, self._described["rules"])
        self._starred = {name for entry in shown for name in entry["changed_by"]}

    def print(self) -> None:
        described = self._described
        low, high = described["players"]["min"], described["players"]["max"]
        players = f"{low} to {high} players" if low < high else f"{low} player{'s' * (low > 1)}"
        teams = {None: "", 1: ", all in one team"}.get(described["teams"], f", in {described['teams']} teams")
        self._line(0, styled(described["title"], "bold underline"))
        seating = [change for change in described["changes"] if _is_under(change["path"], "players", "teams")]
        marks = _stars(change["house_rule"] for change in seating)
        self._line(0, styled(f"For {players}{teams}. Seats are numbered from 0.") + marks)
        self._entries(entry for entry in described["rules"] if entry["section"] == "game")
        self._house_rules()
        for heading, sections in _CHAPTERS.items():
            entries = [entry for entry in described["rules"] if entry["section"] in sections]
            if shown := list(filter(self._is_worth_showing, entries)):
                self._heading(heading)
                self._entries(shown)
        if others := [name for name in described["house_rules"] if name not in self._in_force()]:
            self._heading("House rules that you could add")
            self._line(1, styled(", ".join(others)))

    def _in_force(self) -> dict[str, Entry]:
        return {rule["id"]: rule for rule in self._described["house_rules_in_force"]}

    def _house_rules(self) -> None:
        """Says here what the chapters cannot show: what is gone, and changes to things without words."""
        if not self._in_force():
            return
        self._heading("House rules in force")
        for name, rule in self._in_force().items():
            words = styled(f"{name}: ", _STAR) + styled(
                f"{rule['title'].rstrip('.')}. {rule.get('about') or ''}"
            )
            self._line(1, words, "★ ")
            for note in ("ruling", "assumed"):
                if rule.get(note):
                    self._line(2, Text.assemble((f"{note.title()}: ", "italic"), styled(rule[note])))
            changes = [change for change in self._described["changes"] if change["house_rule"] == name]
            for line in dict.fromkeys(filter(None, map(self._change, changes))):
                self._line(2, styled(line))

    def _change(self, change: Entry) -> str:
        """A line for what a star in the chapters does not tell."""
        path, was = change["path"], change.get("was")
        if self._paths:
            return f"{change['op']}s {path}" + (f", which said: {was}" if was else "")
        if _is_under(path, *_LOOKS):
            return "It changes how the table looks."
        if was:
            return f"No longer: {was}"
        holder, _, name = path.rpartition(".")
        if change["op"] == "remove":
            return "" if {path, holder} & self._by_path.keys() else f"It takes out “{spaced(name)}”."
        is_starred = _is_under(path, "players", "teams") or change["house_rule"] in self._starred
        return "" if is_starred else f"It changes “{spaced(holder.rpartition('.')[2] or name)}”."

    def _is_worth_showing(self, entry: Entry) -> bool:
        is_worded = any(entry.get(key) for key in ("text", "ruling", "assumed"))
        return self._paths or is_worded or entry["type"] in _ALWAYS_SHOWN

    def _entries(self, entries: Iterable[Entry]) -> None:
        within: list[Entry] = []
        for entry in entries:
            while within and not entry["path"].startswith(f"{within[-1]['path']}."):
                within.pop()
            inherited = within[-1]["source"] if within else None
            if within and entry["path"] == f"{within[-1]['path']}.otherwise":
                within.pop()  # level with its "If"
            depth = 0 if entry["section"] == "game" else 1 + len(within)
            notes = [(f"{note.title()}: ", entry[note]) for note in ("ruling", "assumed") if entry.get(note)]
            words = self._words(entry)
            if not words and notes:
                label, note = notes.pop(0)
                words = Text.assemble((label, "italic"), styled(note))
            words.append_text(_stars(name for name in entry["changed_by"] if name != inherited))
            if self._paths and entry["section"] != "game":
                words.append_text(styled(f"{' ' if words else ''}[{entry['path']}]", "cyan"))
            bullet = "" if entry["type"] in ("about", "scoring") else "• "
            if words:
                self._line(depth, words, bullet)
            for label, note in notes:
                self._line(depth + bool(bullet), Text.assemble((label, "italic"), styled(note)))
            if entry["type"] not in ("about", "scoring"):
                within.append(entry)

    def _words(self, entry: Entry) -> Text:
        text = entry["text"]
        if entry["type"] not in _NAMED_TYPES:
            return styled(text)
        name, aside = spaced(entry["id"]).capitalize(), ""
        if entry["type"] == "action":
            action = self._described["actions"][entry["id"]]
            name = action["label"]
            phases = " or ".join(map(spaced, action["phases"]))
            aside = ", ".join(filter(None, [phases and f"during {phases}", _OUT_OF_TURN.get(action["by"])]))
        elif entry["type"] == "option":
            option = self._described["options"][entry["id"]]
            name, aside = f"{entry['id']} = {str(option['value']).lower()}", _range_of(option)
        elif (
            entry["type"] == "zone"
            and (grid := self._described["zones"][entry["id"]]["grid"])
            and grid["width"]
        ):
            aside = f"{grid['width']} by {grid['height']}"
        rest = (f" ({aside})" if aside else "") + (f": {text}" if text else "")
        return Text.assemble(styled(name, "bold"), styled(rest))

    def _heading(self, heading: str) -> None:
        self._out.print()
        self._line(0, Text(heading, "bold"))

    def _line(self, depth: int, words: Text, bullet: str = "") -> None:
        hanging(self._out, "  " * min(depth, 8) + bullet, words, _WIDEST)


def _is_under(path: str, *holders: str) -> bool:
    return f"{path}.".startswith(tuple(f"{holder}." for holder in holders))


def _stars(house_rules: Iterable[str]) -> Text:
    names = ", ".join(dict.fromkeys(house_rules))
    return styled(f" ★{names}" if names else "", _STAR)


def _range_of(option: Entry) -> str:
    if option["type"] == "choice":
        return ", ".join(option["values"])
    if option["type"] == "bool":
        return "true or false"
    return " ".join(
        f"{word} {option[end]}" for word, end in (("from", "min"), ("to", "max")) if end in option
    )
