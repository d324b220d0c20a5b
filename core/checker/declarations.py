"""Zones, vars and helpers: the names that everything else is checked against."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from turnout.core import limits
from turnout.core.checker.conversions import as_list, convert
from turnout.core.checker.expressions import Expression, checked
from turnout.core.checker.names import check_name, is_known, me
from turnout.core.checker.parsing import Written
from turnout.core.checker.scopes import Checker, Mistake, Scope
from turnout.core.errors import nearest
from turnout.core.language.rulebook import DeclaredVar, DeclaredZone
from turnout.core.language.types import INT, NOTHING, PIECE, SCALARS, Type, list_of, parse_type

_LIST_OF_NAMES = re.compile(r"\s*\[(\s*[^\W\d]\w*\s*,)+\s*[^\W\d]\w*\s*\]\s*")


def declare_holders(checker: Checker) -> None:
    book, attributes = checker.book, checker.deck.attributes.values()
    checker.words |= {word for a in attributes for word in a.type.words or a.type.element.words or ()}
    checker.words |= {*checker.phase_ids, *(route for route in checker.deck.routes if len(route) > 1)}
    taken = dict.fromkeys(book.get("options", ()), "an option")
    for section, what, declare in (
        ("zones", "a zone", _zone),
        ("vars", "a var", _var),
        ("define", "a helper", _helper),
    ):
        if section == "vars":
            _declare_offered_words(checker)
        for name, node in book.get(section, {}).items():
            scope = checker.scope(section, name, node=name).but(has_table=False)
            checker.broken.add(name)
            with checker.reporting(scope):
                check_name(name, what)
                if name in taken:
                    checker.broken.discard(name)
                    raise Mistake.at(name, f"'{name}' is already the name of {taken[name]}.")
                taken[name] = what
                declare(scope, name, node)
                checker.broken.discard(name)


def _declare_offered_words(checker: Checker) -> None:
    """`from: [rock, paper]` brings its words with it, where none of them is the name of something."""
    scope, vars_ = checker.scope(), checker.book.get("vars", ())
    for action in checker.book.get("actions", {}).values():
        choices = action.get("choose", ())
        for choice in choices:
            if _LIST_OF_NAMES.fullmatch(str(choice["from"])):
                items = set(re.findall(r"\w+", choice["from"]))
                new, names = items - checker.words, {*vars_, *(each["id"] for each in choices)}
                is_a_slip = new != items and any(nearest(word, checker.words - items) for word in new)
                if not is_a_slip and not any(is_known(scope, word) or word in names for word in new):
                    checker.words |= new


def _owning(scope: Scope, name: str, node: Mapping[str, Any]) -> tuple[str, str | None, str]:
    per, seen_by = node.get("per"), node.get("seen_by", "all")
    if "team" in (per, seen_by) and not scope.checker.book.get("teams"):
        raise Mistake.at(node, "This game has no teams. Say how many with 'teams: 2' at the top.", "per")
    if not per and seen_by in ("owner", "team", "others"):
        raise Mistake.at(node, f"'{name}' is shared, so it has no owner. Add 'per: player'.", "seen_by")
    return str(name), per and str(per), str(seen_by)


def _zone(scope: Scope, name: str, node: Mapping[str, Any]) -> None:
    if "piles" in node:
        return _row_of_piles(scope, name, node)
    owning, size, starts_with = _owning(scope, name, node), _size(scope, node), None
    for keyword in ("starts_with", "when_empty", "fanned"):
        if "grid" in node and node.get(keyword):
            raise Mistake.at(node, f"'{keyword}' is for piles, and '{name}' is a grid.", keyword)
    if "starts_with" in node:
        if node.get("per"):
            message = "Only a shared pile can start with pieces. Deal them in 'setup'."
            raise Mistake.at(node, message, "starts_with")
        starts_with = checked(scope, node["starts_with"], list_of(PIECE), "'starts_with'")
    scope.checker.zones[str(name)] = DeclaredZone(
        *owning, "grid" in node, size, bool(node.get("fanned")), starts_with, site=scope.site, source=node
    )


def _row_of_piles(scope: Scope, name: str, node: Mapping[str, Any]) -> None:
    checker, count = scope.checker, checked(scope, node["piles"], INT, "'piles'")
    for keyword in ("grid", "starts_with", "when_empty"):
        if keyword in node:
            raise Mistake.at(node, f"A zone with 'piles' cannot have '{keyword}'.", keyword)
    if not count.is_constant or not 1 <= count.constant <= limits.PILES:
        raise Mistake.at(node, f"'piles' is a number from 1 to {limits.PILES}, or an option.", "piles")
    checker.count_steps(10 * count.constant, scope)
    names = tuple(f"{name}_{index}" for index in range(count.constant))
    for section in ("options", "zones", "vars", "define"):
        if taken := [each for each in names if each in checker.book.get(section, ())]:
            raise Mistake.at(
                node, f"One of these piles is '{taken[0]}', which is also in '{section}'.", "piles"
            )
    for each in names:
        _zone(scope, each, {key: value for key, value in node.items() if key != "piles"})
    checker.rows[str(name)] = names


def _size(scope: Scope, node: Mapping[str, Any]) -> tuple[int, int] | None:
    sides = [key for key in ("width", "height") if key in node]
    if len(sides) == 1 or (sides and "grid" not in node):
        raise Mistake.at(node, "A size needs all three of 'grid: square', 'width' and 'height'.", sides[0])
    if not sides:
        return None
    across, down = (checked(scope, node[side], INT, f"'{side}'") for side in sides)
    if not (across.is_constant and down.is_constant):
        raise Mistake.at(node, "A grid's size must follow from numbers and options alone.", "width")
    size = across.constant, down.constant
    cells = size[0] * size[1] + sum(
        zone.size[0] * zone.size[1] for zone in scope.checker.zones.values() if zone.size
    )
    if not (0 < min(size) <= max(size) <= limits.COORDINATE and cells <= limits.GRID_CELLS):
        raise Mistake.at(
            node, f"A game's grids may have from 1 to {limits.GRID_CELLS:,} cells in all.", "width"
        )
    return size


def _var(scope: Scope, name: str, node: Mapping[str, Any]) -> None:
    try:
        type = parse_type(node["type"]) if "type" in node else None
    except ValueError as error:
        raise Mistake.at(node["type"], str(error)) from None
    start = None
    if "is" in node:
        if "start" in node or "resets" in node:
            raise Mistake.at(
                node, "A var with 'is' is always worked out, so it has no 'start' or 'resets'.", "is"
            )
        type = type.maybe() if type else NOTHING
    else:
        written = checked(scope, node["start"]) if "start" in node else None
        type = type or (_storable(written.type) if written else None)
        if type is None:
            raise Mistake.at(name, f"Say what '{name}' holds, such as 'type: int' or 'type: piece'.")
        starts_empty = written.type.optional if written else type.name == "seat"
        optional = type.name in ("text", "piece", "cell") or (starts_empty and type.name != "bool")
        type = type.surely().maybe(optional)
        default = {"int": "0", "bool": "false", "list": "[]"}.get(type.name, "none")
        start = checked(scope, node.get("start", default), type, f"'{name}'")
    scope.checker.vars[str(name)] = DeclaredVar(
        *_owning(scope, name, node), type, start, None, node.get("resets"), site=scope.site, source=node
    )


def _storable(type: Type) -> Type | None:
    """What a var would have to be to hold it."""
    if type.name in SCALARS:
        return Type(type.name, optional=type.optional)
    return list_of(Type(type.element.name)) if type.element.name in SCALARS else None


def check_derived_vars(checker: Checker) -> dict[str, DeclaredVar]:
    """All the vars, with what a view shows of each that is worked out."""
    vars_ = dict(checker.vars)
    for var in checker.vars.values():
        scope = checker.scope("vars", var.name, node=var.source)
        if "is" in var.source:
            with checker.reporting(scope):
                value = Expression(Written(var.source["is"]), scope).derived(
                    var, me(scope) if var.per else None
                )
                value = as_list(scope, value) if value.type.is_zone else value
                type = var.type if var.type != NOTHING else _storable(value.type)
                if type is None:
                    raise Mistake.at(var.source["is"], f"A var cannot hold {value.type}.")
                vars_[var.name] = replace(
                    var, type=type, worked_out=convert(scope, value, type, f"'{var.name}'")
                )
    return vars_


def _helper(scope: Scope, name: str, node: Mapping[str, Any]) -> None:
    for parameter in node.get("of", ()):
        check_name(parameter, "a parameter")
    Written(node["is"]).parse()
