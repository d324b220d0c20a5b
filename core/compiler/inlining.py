"""The last rewrites: they spare a call in the usual case, and keep what is used most in locals.

They come after hoisting, since what they write out can fail if it is moved away from its guard.
"""

from __future__ import annotations

import ast
from collections import Counter
from typing import Any

from turnout.core.compiler import code as py
from turnout.core.compiler.unit import Unit
from turnout.core.runtime import operations

_SMALL = 10**9
_WORTH_A_LOCAL = 4  # reads

_PUT = """
    if CELL in GRID.pieces or CELL not in MARKS:
        CALL
    else:
        GRID.marks += MARKS[CELL][PIECE]
        GRID.pieces[CELL] = PIECE
"""
_LINE_THROUGH = "(kind := GRID.pieces.get(CELL)) and RUNS.get(GRID.marks & STARS[CELL][kind]) or CALL"


def inlined(unit: Unit, body: py.Block, own_slots: dict[int, str]) -> py.Block:
    return _with_locals(unit, [_without_calls(unit, statement) for statement in body], own_slots)


def _with_locals(unit: Unit, body: py.Block, own_slots: dict[int, str]) -> py.Block:
    """Zones change in place, so each can be fetched once."""
    uses = [(slot, type(node.ctx)) for node in py.walk(*body) if (slot := py.slot_of(node))]  # type: ignore[attr-defined]
    reads = Counter(slot for slot, use in uses if use is ast.Load)
    zones = [
        zone
        for zone in unit.layout.zones.values()
        if reads[zone.slot] >= _WORTH_A_LOCAL and (zone.slot, ast.Store) not in uses
    ]
    unread = own_slots.keys() - reads.keys()
    names = own_slots | {zone.slot: f"zone{zone.slot}" for zone in zones}
    contents = {zone.slot: f"pieces{zone.slot}" for zone in zones if zone.frame and not zone.per}

    def replaced(node: Any) -> Any:
        if py.slot_set_by(node) in unread:
            return ast.Pass()
        if type(node) is ast.Attribute and node.attr == "pieces" and py.slot_of(node.value) in contents:
            return py.placed(py.name(contents[node.value.slice.value]), node)  # type: ignore[attr-defined]
        if py.slot_of(node) in names:
            return py.placed(ast.Name(names[node.slice.value], node.ctx), node)
        return py.with_children(node, replaced)

    if not names:
        return body
    fetching = [py.assign(py.name(names[zone.slot]), py.slot(zone.slot)) for zone in zones]
    for slot, name in contents.items():
        fetching.append(py.assign(py.name(name), py.expr("G.pieces", G=py.name(names[slot]))))
    first = 1 if body and getattr(body[0], "refuels", False) else 0
    return [*body[:first], *fetching, *map(replaced, body[first:])]


def _without_calls(unit: Unit, node: Any) -> Any:
    kind = type(node)
    if kind is ast.Name or kind is ast.Constant:
        return node
    node = py.with_children(node, lambda child: _without_calls(unit, child))
    if kind is ast.Expr and _on_a_bitboard(node.value, "put"):
        return _put(unit, node)
    if _on_a_bitboard(node, "line_through"):
        return _line_through(unit, node)
    return _check(unit, node) if kind is ast.Call else node


def _on_a_bitboard(call: Any, method: str) -> bool:
    return (
        getattr(call, "bit_frame", None) is not None
        and call.func.attr == method
        and all(map(py.is_simple, (call.func.value, *call.args)))
    )


def _put(unit: Unit, statement: Any) -> ast.stmt:
    call = statement.value
    piece, cell, rotation = call.args
    if getattr(rotation, "value", None) != 0:
        return statement  # type: ignore[no-any-return]
    marks = unit.ref(call.bit_frame.marks)
    (putting,) = py.block(_PUT, GRID=call.func.value, MARKS=marks, PIECE=piece, CELL=cell, CALL=[statement])
    return py.placed(putting, statement)


def _line_through(unit: Unit, call: Any) -> ast.expr:
    runs, stars = unit.ref(call.bit_frame.runs), unit.ref(call.bit_frame.stars)
    return py.expr(_LINE_THROUGH, GRID=call.func.value, CELL=call.args[0], RUNS=runs, STARS=stars, CALL=call)


def _check(unit: Unit, call: ast.Call) -> ast.expr:
    check = unit.constants.get(getattr(call.func, "id", ""))
    if check is operations.some:
        template = "X if HOLDING is not None else FAILING"
    elif check is operations.whole:
        template = "X if HOLDING is None or LEAST <= X <= MOST else FAILING"
    else:
        return call
    held = py.name("checked")
    holding = ast.NamedExpr(py.as_target(held), call.args[0])  # type: ignore[arg-type]
    failing = py.noted(call, args=[held, *call.args[1:]])
    return py.placed(
        py.expr(template, X=held, HOLDING=holding, FAILING=failing, LEAST=-_SMALL, MOST=_SMALL), call
    )
