"""The rules as chapters of nested lines, in the order in which one teaches a game. Clients only draw it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from turnout.core.explain.entries import Entries, Entry
from turnout.core.explain.history import Change, History, authors
from turnout.core.explain.phrase import quoted
from turnout.core.language.rulebook import Rulebook
from turnout.core.messages import spaced

Line = dict[str, Any]

CHAPTERS = {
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
    "Who wins": ("scoring", "match"),
    "What to keep track of": ("vars",),
    "Options": ("options",),
}
_IN_SIGHT = ("The pieces", "The table", "What to keep track of")  # of somebody who sits at the table
_ALWAYS_SHOWN = ("option", "phase", "action")
_OUT_OF_TURN = {"anyone": "also out of turn", "others": "only out of turn"}


def _line(type: str, text: str, path: str = "", house_rules: Sequence[str] = (), **more: Any) -> Line:
    line = {"path": path, "type": type, "lead": "", "text": text, "house_rules": [*house_rules], "within": []}
    return line | more


def _is_under(path: str, *holders: str) -> bool:
    return f"{path}.".startswith(tuple(f"{holder}." for holder in holders))


def action_label(book: Rulebook, name: str) -> str:
    return str(book.actions[name].source.get("label", name.replace("_", " ").capitalize()))


class Outline:
    """With `paths`, a house rule lists every path that it changes."""

    def __init__(self, book: Rulebook, entries: Entries, history: History, paths: bool) -> None:
        self._book, self._entries, self._history, self._paths = book, entries, history, paths
        self._chapters = {
            heading: [
                line for root in entries.roots if root.thing.section in sections for line in self._lines(root)
            ]
            for heading, sections in CHAPTERS.items()
        }
        self._known = {entry.thing.path for entry in entries.walk()}
        self._marked = {name for entry in entries.walk() if _is_shown(entry) for name in entry.changed_by}

    def chapters(self, house_rules: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
        in_force = {rule["id"] for rule in house_rules}
        own = [rule for rule in self._entries.table_rules.values() if rule.get("house_rule") not in in_force]
        chapters = {
            "The game": [self._seating(), *self._lines(self._entries.roots[0]), *self._table_rules(own)],
            "House rules in force": [self._house_rule(rule) for rule in house_rules],
            **self._chapters,
        }
        return [
            {"heading": heading, "in_sight": heading in _IN_SIGHT, "lines": lines}
            for heading, lines in chapters.items()
            if lines
        ]

    def _seating(self) -> Line:
        low, high, teams = self._book.min_players, self._book.max_players, self._book.teams
        players = f"{low} to {high} players" if low < high else f"{low} player{'s' * (low > 1)}"
        sides = {None: "", 1: ", all in one team"}.get(teams, f", in {teams} teams")
        changes = [change for change in self._history.changes if _is_under(change.path, "players", "teams")]
        return _line("seating", f"For {players}{sides}.", "players", authors(changes))

    def _table_rules(self, rules: Iterable[Mapping[str, Any]]) -> list[Line]:
        return [
            _line("table_rule", self._entries.filled(rule["about"]), f"rules.{rule['id']}")
            for rule in rules
            if rule.get("about")
        ]

    def _house_rule(self, rule: Mapping[str, Any]) -> Line:
        name = rule["id"]
        within = self._table_rules(
            each for each in self._entries.table_rules.values() if each.get("house_rule") == name
        )
        changes = [change for change in self._history.changes if change.house_rule == name]
        told = dict.fromkeys(filter(None, map(self._change, changes)))
        within += [_line(type, text) for type, text in told]
        notes = {note: rule[note] for note in ("ruling", "assumed") if rule.get(note)}
        return _line(
            "house_rule", rule.get("about") or "", "", [name], lead=rule["title"], within=within, **notes
        )

    def _change(self, change: Change) -> tuple[str, str] | None:
        """What a mark in the chapters cannot tell: what is gone, and changes to things without words."""
        path, was = change.path, self._entries.described(change).get("was")
        if self._paths:
            return "change", f"{change.op}s {path}" + (f", which said: {was}" if was else "")
        if _is_under(path, "display", "deck.art"):
            return None if change.rule else ("change", "It changes how the table looks.")
        if was:
            return "no_longer", was
        holder, _, name = path.rpartition(".")
        if change.rule or _is_under(path, "players", "teams"):
            return None
        if change.op == "remove":
            is_listed = path in self._known or (holder in self._known and "." not in change.field)
            return None if is_listed else ("change", f"It takes out {quoted(name)}.")
        if change.house_rule in self._marked:
            return None
        return "change", f"It changes {quoted(holder.rpartition('.')[2] or name)}."

    def _lines(self, entry: Entry, inherited: str | None = None, above: str = "") -> Iterator[Line]:
        """A thing without words gives way to those within it. "Otherwise" stands level with its "If"."""
        if not _is_shown(entry) or (entry.text == above != "" and not self._paths):
            yield from (line for inner in entry.within for line in self._lines(inner, inherited))
            return
        thing = entry.thing
        marks = [name for name in entry.changed_by if name != inherited]
        line = _line(thing.type, entry.text, thing.path, marks, **entry.notes, **self._heading(entry))
        beside = []
        for inner in entry.within:
            lines = list(self._lines(inner, entry.source, entry.text))
            if inner.thing.name == "otherwise" and inner.thing.type == "steps" and inner.text:
                beside += lines
            else:
                line["within"] += lines
        yield from (line | ({"was": entry.was} if entry.was else {}), *beside)

    def _heading(self, entry: Entry) -> dict[str, str]:
        book, thing = self._book, entry.thing
        lead = spaced(thing.name).capitalize()
        if thing.type == "option":
            value = book.options[thing.name].constant
            shown = ("no", "yes")[value] if isinstance(value, bool) else str(value).replace("_", " ")
            setting = f"{thing.name} = {str(value).lower()}" + (
                f" ({span})" if (span := _span(thing.source)) else ""
            )
            return {"lead": f"{lead}: {shown}", "setting": setting}
        if thing.type == "action":
            action = book.actions[thing.name]
            during = action.phases and f"during {' or '.join(map(spaced, action.phases))}"
            aside = ", ".join(filter(None, [during or "", _OUT_OF_TURN.get(action.by, "")]))
            return {"lead": action_label(book, thing.name) + (f" ({aside})" if aside else "")}
        if thing.type == "zone":
            size = thing.name in book.zones and book.zones[thing.name].size
            return {"lead": lead + (f" ({size[0]} by {size[1]})" if size else "")}
        return {"lead": lead} if thing.type in ("var", "phase") else {}


def _is_shown(entry: Entry) -> bool:
    return bool(entry.text or entry.notes or entry.thing.type in _ALWAYS_SHOWN)


def _span(option: Mapping[str, Any]) -> str:
    if option["type"] == "choice":
        return ", ".join(option["values"])
    if option["type"] == "bool":
        return "true or false"
    return " ".join(
        f"{word} {option[end]}" for word, end in (("from", "min"), ("to", "max")) if end in option
    )
