"""Options, zones and vars: the names that everything else is checked against."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.expressions import evaluate
from turnout.core.compiler.names import check_name
from turnout.core.compiler.parsing import Written
from turnout.core.compiler.unit import Mistake, Scope, Unit, Value
from turnout.core.compiler.values import NUMERAL, as_list, convert, literal
from turnout.core.errors import SetupError, did_you_mean, listed
from turnout.core.language.types import INT, NOTHING, PIECE, SCALARS, Type, list_of, parse_type
from turnout.core.runtime import layout, operations
from turnout.core.runtime.bitboard import frame_for
from turnout.core.runtime.codec import is_whole, shown
from turnout.core.runtime.grid import Frame
from turnout.core.runtime.layout import Holder, Var, Zone
from turnout.core.runtime.routes import Lanes

_FLAG_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def option_value(name: str, option: Mapping[str, Any], value: Any) -> Any:
    """The value in the option's type; text is read as a command line would give it. Raises ValueError."""
    word = value.strip().lower() if isinstance(value, str) else None
    if option["type"] == "bool":
        if isinstance(value, bool) or word in _FLAG_WORDS:
            return _FLAG_WORDS[word] if word else value
        raise ValueError(f"The option '{name}' is true or false, not {shown(value)}.")
    if option["type"] == "choice":
        values = [str(each) for each in option.get("values", ())]
        for each in values:
            # YAML 1.1 writers turn the word off into false.
            if each.lower() == (word or str(value)) or (
                isinstance(value, bool) and _FLAG_WORDS.get(each) is value
            ):
                return each
        raise ValueError(f"The option '{name}' is one of {listed(values)}; not {shown(value)}.")
    number = int(word) if word and NUMERAL.fullmatch(word) else value
    low, high = option.get("min", -limits.NUMBER), option.get("max", limits.NUMBER)
    if not is_whole(number) or not low <= number <= high:
        sides = (("from", "min"), ("up to", "max"))
        bounds = "".join(f" {side} {option[key]}" for side, key in sides if key in option)
        raise ValueError(f"The option '{name}' is a whole number{bounds}, not {shown(value)}.")
    return number


def declare_options(unit: Unit, chosen: Mapping[str, Any]) -> None:
    options = unit.book.get("options", {})
    for name in chosen:
        if name not in options:
            advice = did_you_mean(str(name), options) or " It has none."
            raise SetupError(f"{shown(name)} is not an option of {unit.book['id']}.{advice}")
    for name, option in options.items():
        unit.broken.add(name)
        with unit.reporting(unit.scope("options", name, node=name)):
            check_name(name, "an option")
            try:
                value = option_value(name, option, option.get("default"))
            except ValueError as error:
                raise Mistake.at(option, f"This default does not suit. {error}", "default") from None
            try:
                value = option_value(name, option, chosen[name]) if name in chosen else value
            except ValueError as error:
                raise SetupError(str(error)) from None
            unit.options[str(name)] = literal(value)
            if option["type"] == "choice":
                words = frozenset(map(str, option["values"]))
                unit.options[name] = Value(py.const(value), Type("text", words=words))
                unit.words |= words
            unit.broken.discard(name)


def declare_holders(unit: Unit) -> None:
    """Declares the zones and vars, and defines `initial`, which fills a state with them."""
    book = unit.book
    unit.words |= {
        word for a in unit.deck.attributes.values() for word in a.type.words or a.type.element.words or ()
    }
    unit.words |= {str(phase["id"]) for phase in book.get("phases", ())}
    if edges := unit.deck.attributes.get("edges"):
        unit.lanes = Lanes(edges.values, book["deck"].get("art", {}).get("routes", {}))
        unit.words |= {kind for kind in unit.lanes.kinds if len(kind) > 1}
    taken = dict.fromkeys(book.get("options", ()), "an option")
    body: py.Block = []
    for section, what, declare in (
        ("zones", "a zone", _zone),
        ("vars", "a var", _var),
        ("define", "a helper", _helper),
    ):
        for name, node in book.get(section, {}).items():
            scope = unit.scope(section, name, node=name).but(has_table=False)
            unit.broken.add(name)
            with unit.reporting(scope):
                check_name(name, what)
                if name in taken:
                    unit.broken.discard(name)
                    raise Mistake.at(name, f"'{name}' is already the name of {taken[name]}.")
                taken[name] = what
                body += [py.noted(statement, site=scope.site) for statement in declare(scope, name, node)]
                unit.broken.discard(name)
    unit.define("initial", ["S"], body)


def define_derived_vars(unit: Unit) -> None:
    for var in unit.layout.vars.values():
        if var.derived:
            _define_derived(unit.scope("vars", var.name, node=var.node), var)


def _holder_fields(
    unit: Unit, name: str, node: dict[str, Any]
) -> tuple[str, int, Any, str, Any, dict[str, Any]]:
    per, seen_by, teams = node.get("per"), node.get("seen_by", "all"), unit.book.get("teams")
    if "team" in (per, seen_by) and not teams:
        raise Mistake.at(node, "This game has no teams. Say how many with 'teams: 2' at the top.", "per")
    if not per and seen_by in ("owner", "team", "others"):
        raise Mistake.at(node, f"'{name}' is shared, so it has no owner. Add 'per: player'.", "seen_by")
    return str(name), unit.layout.claim_slot(), per and str(per), str(seen_by), teams, node


def filling(scope: Scope, holder: Holder, value: Any) -> py.Block:
    """Gives each owner of a slot a value of its own."""
    if not holder.per:
        return [py.assign(py.slot(holder.slot), value)]
    owners = py.const(holder.teams) if holder.per == "team" else py.name("N")
    if isinstance(holder, Var):
        return py.block("SLOT = [X] * OWNERS", SLOT=py.slot(holder.slot), X=value, OWNERS=owners)
    each = py.block("SLOT.append(X)", SLOT=py.slot(holder.slot), X=value)
    turns = py.loop(scope.unit.fresh(), py.expr("range(X)", X=owners), each, limits.PLAYERS)
    return [*py.block("SLOT = []", SLOT=py.slot(holder.slot)), turns]


def _zone(scope: Scope, name: str, node: dict[str, Any]) -> py.Block:
    unit = scope.unit
    if "piles" in node:
        return _row_of_piles(scope, name, node)
    zone = Zone(*_holder_fields(unit, name, node), _frame(scope, node), bool(node.get("fanned")))
    for keyword in ("starts_with", "when_empty", "fanned"):
        if zone.frame and node.get(keyword):
            raise Mistake.at(node, f"'{keyword}' is for piles, and '{name}' is a grid.", keyword)
    contents = unit.call(zone.frame.new_grid) if zone.frame else py.expr("[]")
    if "starts_with" in node:
        if zone.per:
            raise Mistake.at(
                node, "Only a shared pile can start with pieces. Deal them in 'setup'.", "starts_with"
            )
        pieces = evaluate(scope, node["starts_with"], list_of(PIECE), "'starts_with'")
        contents = unit.call(operations.unpack, py.slot(layout.ASIDE), pieces.code)
    unit.layout.zones[zone.name] = zone
    return filling(scope, zone, contents)


def _row_of_piles(scope: Scope, name: str, node: dict[str, Any]) -> py.Block:
    unit, count = scope.unit, evaluate(scope, node["piles"], INT, "'piles'").constant
    for keyword in ("grid", "starts_with", "when_empty"):
        if keyword in node:
            raise Mistake.at(node, f"A zone with 'piles' cannot have '{keyword}'.", keyword)
    if count is None or not 1 <= count <= limits.PILES:
        raise Mistake.at(node, f"'piles' is a number from 1 to {limits.PILES}, or an option.", "piles")
    unit.count_steps(10 * count, scope)
    names = [f"{name}_{index}" for index in range(count)]
    for section in ("options", "zones", "vars", "define"):
        if taken := [each for each in names if each in unit.book.get(section, ())]:
            raise Mistake.at(
                node, f"One of these piles is '{taken[0]}', which is also in '{section}'.", "piles"
            )
    one = {key: value for key, value in node.items() if key != "piles"}
    body = [statement for each in names for statement in _zone(scope, each, one)]
    unit.layout.rows[str(name)] = [unit.layout.zones[each] for each in names]
    return body


def _frame(scope: Scope, node: dict[str, Any]) -> Frame | None:
    sides = [key for key in ("width", "height") if key in node]
    if len(sides) == 1 or (sides and "grid" not in node):
        raise Mistake.at(node, "A size needs all three of 'grid: square', 'width' and 'height'.", sides[0])
    if "grid" not in node:
        return None
    size = [evaluate(scope, node[side], INT, f"'{side}'").constant for side in sides]
    if None in size:
        raise Mistake.at(node, "A grid's size must follow from numbers and options alone.", "width")
    cells = sum(len(zone.frame.cells or ()) for zone in scope.unit.layout.zones.values() if zone.frame)
    if size and not (
        0 < min(size) <= max(size) <= limits.COORDINATE and cells + size[0] * size[1] <= limits.GRID_CELLS
    ):
        raise Mistake.at(
            node, f"A game's grids may have from 1 to {limits.GRID_CELLS:,} cells in all.", "width"
        )
    width, height = size or (None, None)
    return frame_for(width, height, scope.unit.deck.edges, len(scope.unit.deck.kinds))


def _declared_type(node: dict[str, Any]) -> Type | None:
    try:
        return parse_type(node["type"]) if "type" in node else None
    except ValueError as error:
        raise Mistake.at(node["type"], str(error)) from None


def start_of(scope: Scope, var: Var) -> Value:
    default = {"int": "0", "bool": "false", "list": "[]"}.get(var.type.name, "none")
    return evaluate(
        scope.but(has_table=False, locals={}), var.node.get("start", default), var.type, f"'{var.name}'"
    )


def _var(scope: Scope, name: str, node: dict[str, Any]) -> py.Block:
    unit, type = scope.unit, _declared_type(node)
    if "is" in node:
        if "start" in node or "resets" in node:
            raise Mistake.at(
                node, "A var with 'is' is always worked out, so it has no 'start' or 'resets'.", "is"
            )
        type = type.maybe() if type else NOTHING
        unit.layout.vars[str(name)] = Var(*_holder_fields(unit, name, node), type=type, derived=True)
        return []
    start = evaluate(scope, node["start"]) if "start" in node else None
    if type is None:
        type = _storable(start.type) if start else None
        if type is None:
            raise Mistake.at(name, f"Say what '{name}' holds, such as 'type: int' or 'type: piece'.")
    starts_empty = start is None or start.type.optional
    optional = type.name in ("text", "piece", "cell") or (
        starts_empty and (start is not None or type.name == "seat")
    )
    var = Var(*_holder_fields(unit, name, node), type=type.surely().maybe(optional and type.name != "bool"))
    unit.layout.vars[var.name] = var
    return filling(scope, var, start_of(scope, var).code)


def _storable(type: Type) -> Type | None:
    """What a var would have to be to hold it."""
    if type.name in SCALARS:
        return Type(type.name, optional=type.optional)
    return list_of(Type(type.element.name)) if type.element.name in SCALARS else None


def _define_derived(scope: Scope, var: Var) -> None:
    unit = scope.unit
    with unit.reporting(scope):
        value = evaluate(scope.but(within=(var.name,)), var.node["is"])
        value = as_list(scope, value) if value.type.is_zone else value
        type = var.type if var.type != NOTHING else _storable(value.type)
        if type is None:
            raise Mistake.at(var.node["is"], f"A var cannot hold {value.type}.")
        value = convert(scope, value, type, f"'{var.name}'")
        var.type = type
        body = py.block("return X", X=py.noted(value.code, site=scope.site))
        unit.define(f"derive{var.slot}", ["S", "me"], [refuel(), *body], query=True)


def refuel() -> Any:
    return py.noted(py.assign(py.slot(layout.FUEL), py.const(limits.FUEL)), refuels=True)


def _helper(scope: Scope, name: str, node: dict[str, Any]) -> py.Block:
    for parameter in node.get("of", ()):
        check_name(parameter, "a parameter")
    Written(node["is"]).parse()
    return []
