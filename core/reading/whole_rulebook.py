"""The checks and defaults that need the whole merged rulebook."""

from __future__ import annotations

from typing import Any

from turnout.core import limits
from turnout.core.nodes import Map, position_of
from turnout.core.reading.conformer import Conformer
from turnout.core.reading.report import Report, quote
from turnout.core.reading.scalars import FLAGS, integer, retext
from turnout.core.reading.schemas import schema
from turnout.core.reading.trees import new_seq, put, walk

_NEEDED = {
    "title": "'title' is missing: the game's name for people.",
    "players": "'players' is missing. Say how many can play, like 'players: {min: 2, max: 4}'.",
    "actions": "'actions' is missing, so players would have nothing to do.",
}


def finish(merged: Map, report: Report, complete: bool) -> Map:
    """The canonical rulebook. Raises if it is unfit to compile. `complete` says that no file was missing."""
    _check_size(merged, report)
    if not complete:
        raise report.error()  # whatever else is missing may be in that file
    conformer = Conformer(report, whole=True, words_in_use=_words_in_use(merged))
    rulebook: Map = conformer.conform(merged, schema("rulebook.schema.json"), "this game")
    faults = [(rulebook, message) for keyword, message in _NEEDED.items() if keyword not in rulebook]
    checks: list[tuple[object, str]] = [*faults]
    players = rulebook.get("players")
    if isinstance(players, dict) and _out_of_order(players):
        checks.append((position_of(players, "min"), "'min' is more than 'max', so nobody could play."))
    for name, option in _entries(rulebook, "options"):
        if fault := _type_option(name, option, report):
            checks.append(fault)
    for section in ("define", "routines"):
        for name, entry in _entries(rulebook, section):
            entry.setdefault(retext("of", name), new_seq(name))
    for where, message in checks:
        report.add(where, message)
    if checks or conformer.faults:
        raise report.error()
    return rulebook


def _entries(rulebook: Map, section: str) -> list[tuple[str, Map]]:
    found = rulebook.get(section)
    return (
        [(name, entry) for name, entry in found.items() if isinstance(entry, Map)]
        if isinstance(found, dict)
        else []
    )


def _check_size(merged: Map, report: Report) -> None:
    for count, (node, depth) in enumerate(walk(merged)):
        if count >= limits.NODES:
            raise report.fatal(
                merged, f"These rules hold too much together: the limit is {limits.NODES:,} values."
            )
        if depth > limits.NESTING and isinstance(node, str):
            raise report.fatal(node, f"This ends up nested too deeply: the limit is {limits.NESTING} levels.")


def _words_in_use(merged: Map) -> set[str]:
    """Those of yes, no, on and off that name something, so that a condition cannot mean a flag by them."""
    names: list[Any] = []
    for node, _ in walk(merged):
        if isinstance(node, dict):
            names += [*node, node.get("id"), node.get("let"), node.get("for_each")]
            names += node["of"] if isinstance(node.get("of"), list) else []
    return {name.lower() for name in names if isinstance(name, str)} & FLAGS.keys()


def _out_of_order(bounds: dict[str, Any]) -> bool:
    low, high = bounds.get("min"), bounds.get("max")
    return isinstance(low, int) and isinstance(high, int) and low > high


def _type_option(name: str, option: Map, report: Report) -> tuple[object, str] | None:
    """Types the default in place, or returns where the option is wrong and how."""
    default, values = option.get("default"), option.get("values")
    if not isinstance(default, str):
        return None  # already reported
    shown = "choice" if values else "bool" if default.lower() in FLAGS else "int"
    kind = option.setdefault(retext("type", name), retext(shown, name))
    called, key = f"The option {quote(name)}", retext("default", default)
    for keyword, owner in (("min", "int"), ("max", "int"), ("values", "choice")):
        if keyword in option and isinstance(kind, str) and kind != owner:
            return position_of(
                option, keyword
            ), f"{called} is of type {kind}, and '{keyword}' is only for {owner}."
    if kind == "bool":
        if default.lower() not in FLAGS:
            return default, f"{called} is true or false, not {quote(default)}."
        put(option, key, FLAGS[default.lower()])
    elif kind == "int":
        if (number := integer(default)) is None:
            return default, f"{called} is a whole number, not {quote(default)}."
        if _out_of_order({"min": option.get("min"), "max": number}):
            return default, f"{called} must be at least {option['min']}, not {number}."
        if _out_of_order({"min": number, "max": option.get("max")}):
            return default, f"{called} must be at most {option['max']}, not {number}."
        put(option, key, number)
    elif kind == "choice":
        if values is None:
            return name, f"{called} is a choice, so it needs 'values': the words to choose from."
        words = [word for word in values if isinstance(word, str)] if isinstance(values, list) else [default]
        if default not in words:
            return default, f"{called} cannot be {quote(default)}.{report.hint(default, words)}"
    return None
