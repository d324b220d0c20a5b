"""What can be done with a compiled value: converting it, testing it, and paying for its length."""

from __future__ import annotations

import ast
import re

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.unit import Mistake, Origin, Scope, Secret, Unit, Value
from turnout.core.errors import did_you_mean
from turnout.core.language.types import BOOL, CELL, GRID, INT, NOTHING, PIECE, SEAT, Type, common, list_of
from turnout.core.runtime import operations
from turnout.core.runtime.bitboard import BitFrame
from turnout.core.runtime.cells import cell_at

NUMERAL = re.compile(r"-?(0|[1-9][0-9]{0,11})")
_PAID_UP_FRONT = 200  # a list that may be longer is paid for by its real length


def literal(value: object) -> Value:
    if isinstance(value, str):
        return Value(py.const(str(value)), Type("text", words=frozenset([str(value)])))
    return Value(py.const(value), NOTHING if value is None else BOOL if isinstance(value, bool) else INT)


def described(value: Value) -> str:
    return f"'{value.written}' is {value.type}" if value.written else f"this is {value.type}"


def reusable(scope: Scope, code: ast.expr) -> ast.expr:
    """Code that is about to be written out again counts again, or nesting could double it without limit."""
    if not py.is_simple(code):
        scope.unit.count_steps(sum(1 for _ in py.walk(code)) // 3, scope)
    return code


def outside_of(zone: Value) -> ast.expr:
    """A zone, for a use that looks only at what anyone can see of it."""
    return py.noted(zone.code, secret=None) if zone.zone and zone.type.is_zone else zone.code


def linear(scope: Scope, value: Value, steps_each: int = 1) -> ast.expr:
    """A list or grid that is about to be gone through at C speed."""
    if value.type.depth > 1:
        steps_each *= 50
    if value.size <= _PAID_UP_FRONT:
        weight = getattr(value.code, "extra_weight", 0) + value.size * steps_each // 3
        return py.noted(value.code, extra_weight=weight)
    return py.noted(
        scope.unit.call(operations.paid_for, py.name("S"), value.code, py.const(steps_each)), pays=True
    )


def at_most(count: Value, most: int) -> ast.expr:
    """The turns of a loop that runs so many times."""
    if count.is_constant and count.constant <= _PAID_UP_FRONT:
        return py.const(tuple(range(min(count.constant, most))))
    return py.expr("range(min(COUNT, MOST))", COUNT=count.code, MOST=most)


def grid_code(scope: Scope, grid: Value) -> ast.expr:
    """A grid whose contents are needed. An imagined one is copied for that."""
    return py.noted(grid.code, extra_weight=50 + grid.size) if grid.type.name == "sketch" else grid.code


def bit_frame_of(grid: Value) -> BitFrame | None:
    """Its frame, if the grid is known to be a bitboard."""
    frame = grid.zone.frame if grid.zone and grid.type == GRID else None
    return frame if isinstance(frame, BitFrame) else None


def as_list(scope: Scope, value: Value) -> Value:
    if value.type.name == "list":
        return value
    if not value.type.is_zone:
        raise Mistake(f"A list or a zone is needed here, but {described(value)}.")
    code = value.code
    if value.type.is_grid:
        code = py.expr("[*G.pieces.values()]", G=linear(scope, value.but(code=grid_code(scope, value))))
    distinct = max(scope.unit.deck.counts) <= 1 and value.type.name != "sketch"
    origin = Origin(value) if value.type.name != "sketch" else None
    return Value(code, list_of(PIECE), value.size, distinct, origin=origin, written=value.written)


def truth(value: Value) -> ast.expr:
    """Code that is true or false as the language has it, though not always a bool."""
    if value.type.name == "seat":
        return py.expr("X is not None", X=value.code) if value.type.optional else py.const(True)
    if value.type.is_zone:
        if value.type.name == "sketch":
            return py.noted(value.code, extra_weight=50 + value.size)
        return py.expr("G.pieces", G=outside_of(value)) if value.type.is_grid else outside_of(value)
    return getattr(value.code, "count", value.code)


def flag(test: ast.expr) -> Value:
    """A condition as a value. Python drops the `not not` wherever it is only tested."""
    if isinstance(test, ast.Constant):
        return literal(bool(test.value))
    is_bool = isinstance(test, ast.Compare) or isinstance(getattr(test, "op", None), ast.Not)
    return Value(test if is_bool else py.negated(py.negated(test)), BOOL)


def surely(scope: Scope, value: Value) -> Value:
    """A value that cannot be none: the rule fails if it is. This leaves code without calls unable to fail."""
    if not value.type.optional:
        return value
    if value.type.name == "none":
        raise Mistake("'none' cannot be used here.")
    code = scope.unit.call(operations.some, value.code, py.const(value.written or "a value"))
    return value.but(code=code, type=value.type.surely())


def adapted(scope: Scope, value: Value, wanted: Type) -> Value:
    """Reads a literal as the type that it meets: 'red-7' as a piece, 8 as the rank '8', 0 as a seat."""
    if wanted.name == "cell" and value.type == list_of(INT) and len(getattr(value.code, "elts", ())) == 2:
        return Value(scope.unit.call(cell_at, *value.code.elts, weight=8), CELL, written=value.written)  # type: ignore[attr-defined]
    if isinstance(value.code, ast.List) and wanted.item is not None:
        items = [
            adapted(scope, literal(i.value), wanted.item) for i in value.code.elts if type(i) is ast.Constant
        ]
        same_type = value.type.element.name in ("int", "text", "none") or value.type.item is None
        if items and same_type and len(items) == len(value.code.elts):
            return value.but(**list_literal(scope, items).__dict__ | {"written": value.written})
    if isinstance(value.code, ast.IfExp) and wanted.name == "piece" and value.type.name == "text":
        return value.but(code=_kinds_as_pieces(scope, value), type=PIECE.maybe(value.type.optional))
    if not value.is_constant or value.type.name not in ("int", "text"):
        return value
    constant = value.constant
    if wanted.name == "piece" and value.type.name == "text":
        return Value(py.const(_kind_number(scope.unit, constant)), PIECE, written=value.written)
    if wanted.name == "int" and value.type.name == "text" and NUMERAL.fullmatch(constant):
        return literal(int(constant))
    if wanted.name == "text":
        word = str(constant)
        if value.type.name == "int" and (wanted.words is None or word not in wanted.words):
            return value
        return literal(word).but(written=value.written)
    if wanted.name == "seat" and value.type.name == "int" and constant == 0:
        return Value(value.code, SEAT)
    return value


def _kind_number(unit: Unit, kind: str) -> int:
    if kind not in unit.deck.numbers:
        raise Mistake(f"'{kind}' is not a kind in this deck.{did_you_mean(kind, unit.deck.numbers)}")
    return unit.deck.numbers[kind]


def _kinds_as_pieces(scope: Scope, value: Value) -> ast.expr:
    def converted(node: ast.expr) -> ast.expr:
        if isinstance(node, ast.IfExp):
            return py.noted(node, body=converted(node.body), orelse=converted(node.orelse))
        if not isinstance(node, ast.Constant):
            raise Mistake(f"A piece is needed here, but {described(value)}.")
        return node if node.value is None else py.const(_kind_number(scope.unit, str(node.value)))

    return converted(value.code)


def check_words(word: Value, among: Type) -> None:
    """A word that can never be the one it is compared with is a slip of the pen."""
    if among.name != "text" or among.words is None or len(among.words) < 2:
        return
    nodes = word.code.elts if isinstance(word.code, ast.List) else [word.code]
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node.value not in among.words:
            suggestion = did_you_mean(node.value, sorted(among.words))
            raise Mistake(f"'{node.value}' is not one of the words that this can be.{suggestion}")


def convert(scope: Scope, value: Value, wanted: Type, what: str = "This") -> Value:
    """The value as `wanted`, or a mistake that says what `what` takes."""
    value = adapted(scope, value, wanted)
    if wanted.name == "seat" and value.type.name == "int":
        value = Value(py.expr("X % N", X=surely(scope, value).code), SEAT, written=value.written)
    if wanted.name == "list" and value.type.is_zone:
        value = as_list(scope, value)
    if wanted.name == "list" and wanted.element.name == "seat" and value.type.element.name == "int":
        item = scope.unit.fresh()
        value = mapped(scope, value, item, convert(scope, Value(item, value.type.element), SEAT))
    if common(value.type, wanted) is None or (value.type.name == "none" and not wanted.optional):
        raise Mistake(f"{what} takes {wanted}, but {described(value)}.")
    if (
        wanted.name == "list"
        and value.type.element.optional
        and value.type.item
        and not wanted.element.optional
    ):
        item = scope.unit.fresh()
        each = surely(scope, Value(item, value.type.element, written=f"an item of {value.written}"))
        value = mapped(scope, value, item, each)
    return value if wanted.optional else surely(scope, value)


def mapped(scope: Scope, items: Value, item: ast.Name, result: Value) -> Value:
    made = scope.unit.fresh()
    each = py.loop(item, items.code, py.block("OUT.append(X)", OUT=made, X=result.code), items.size)
    code = scope.unit.outline(py.block("OUT = []\nEACH\nreturn OUT", OUT=made, EACH=[each]))
    return Value(code, list_of(result.type), items.size, written=items.written)


def unified(scope: Scope, values: list[Value]) -> tuple[list[Value], Type] | None:
    """The values as one type, if they have one."""
    if any(value.type.name == "list" for value in values):
        values = [as_list(scope, value) if value.type.is_zone else value for value in values]
        values = [list_literal(scope, []) if value.type == NOTHING else value for value in values]
    typed = [value for value in values if not value.is_constant and not isinstance(value.code, ast.List)]
    guide = next((value.type for value in typed or values if value.type.name != "none"), None)
    if not typed and {value.type.name for value in values} >= {"int", "text"}:
        values = [literal(str(v.constant)) if v.type.name == "int" else v for v in values]  # [10, J, Q]
    elif guide is not None:
        values = [adapted(scope, value, guide) for value in values]
    if {value.type.name for value in values} - {"none"} == {"seat", "int"}:
        values = [convert(scope, v, SEAT) if v.type.name == "int" and v.is_constant else v for v in values]
    type: Type | None = values[0].type
    for value in values[1:]:
        type = type and common(type, value.type)
    return (values, type) if type else None


def list_literal(scope: Scope, items: list[Value]) -> Value:
    if not items:
        return Value(ast.List([], ast.Load()), Type("list"), 0, distinct=True)
    same = unified(scope, items)
    if same is None:
        raise Mistake("The items of a list must all be of one type.")
    items, type = same
    distinct = all(item.is_constant for item in items) and len({i.constant for i in items}) == len(items)
    return checked_list(
        Value(ast.List([item.code for item in items], ast.Load()), list_of(type), len(items), distinct)
    )


def checked_list(value: Value) -> Value:
    if value.type.depth > 2:
        raise Mistake("A list may hold lists, but those may not hold lists again.")
    return value


def bounded(scope: Scope, value: Value) -> Value:
    """Holds a list to the limit, where its size is not already known to be within it."""
    if value.size <= limits.LIST_ITEMS:
        return value
    return value.but(code=scope.unit.call(operations.sized, value.code), size=limits.LIST_ITEMS)


def secrets_of(unit: Unit, *codes: ast.AST) -> list[Secret]:
    """All the hidden state that some code may read."""
    found: dict[Secret, None] = {}
    waiting, seen = list(codes), set()
    while waiting:
        for node in py.walk(waiting.pop()):
            if secret := getattr(node, "secret", None):
                found[secret] = None
            if type(node) is ast.Name:
                found.update(dict.fromkeys(unit.local_secrets.get(node.id, ())))
            if (inner := getattr(node, "inner", None)) and id(inner) not in seen:
                seen.add(id(inner))
                waiting += inner
    return list(found)


def bind(scope: Scope, value: Value) -> tuple[py.Block, Value]:
    """Works a value out once, into a local."""
    if isinstance(value.code, ast.Name | ast.Constant) or (
        value.zone and value.type.is_zone and py.is_simple(value.code)
    ):
        return [], value
    local = scope.unit.fresh()
    if scope.unit.mode == "narrating" or scope.action:
        scope.unit.local_secrets[local.id] = secrets_of(scope.unit, value.code)
    # The piece may have moved by the time that the name is used, so only its zone is remembered.
    origin = Origin(value.origin.zone) if value.origin and value.origin.by_end else value.origin
    return [py.assign(local, value.code)], value.but(code=local, origin=origin)
