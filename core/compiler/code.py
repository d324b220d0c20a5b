"""Building Python syntax trees.

Templates are constants of the compiler, and their holes are filled with nodes: nothing from a rule file is
ever parsed as Python source to be run, or used as a Python name. Trees share nodes, so passes copy what they
change.

Nodes may carry notes for later passes:

- site: the rule that it came from
- weight, extra_weight: fuel for a call, and for work on an operand, beyond the size of the code
- bound: the most turns of a loop
- free, refuels, pays_for: a statement that costs no fuel, fills the tank, or pays for a later call
- total, pays, remembered: a call that cannot fail, that pays for the work beside it, or that is made once
- secret, inner: hidden state that it reads; the code behind a generated call
- scalar, attribute, a_piece: what sort of value it is
- count, counts, each_seat: a quicker way to its length, its emptiness, or an `any` or `all`
- can, fits: the question that a call asks, which a listing may answer another way
- bit_frame: the frame of the bitboard whose method is called
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeGuard, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Block = list[ast.stmt]

_LOAD, _STORE = ast.Load(), ast.Store()
_LEAVES = (ast.expr_context, ast.operator, ast.boolop, ast.unaryop, ast.cmpop)


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, _LOAD)


def const(value: Any) -> ast.Constant:
    return ast.Constant(value)


def call(function: ast.expr, *arguments: ast.expr) -> ast.Call:
    return ast.Call(function, list(arguments), [])


def tuple_of(items: Iterable[ast.expr]) -> ast.Tuple:
    return ast.Tuple(list(items), _LOAD)


def slot(index: int) -> ast.Subscript:
    return ast.Subscript(name("S"), const(index), _LOAD)


def slot_of(node: Any) -> int | None:
    """Which slot of the state it is, if it is one."""
    is_slot = type(node) is ast.Subscript and getattr(node.value, "id", "") == "S"
    return getattr(node.slice, "value", None) if is_slot else None


def slot_set_by(node: Any) -> int | None:
    if type(node) is ast.Assign:
        return slot_of(node.targets[0])
    return slot_of(node.target) if type(node) is ast.AugAssign else None


def noted(node: Node, **notes: Any) -> Node:
    """A copy of the node with these notes, or these fields, changed."""
    twin = type(node).__new__(type(node))
    twin.__dict__.update(node.__dict__, **notes)
    return twin


def placed(node: Node, original: ast.AST) -> Node:
    """The node, with the notes that it needs to stand in for the original."""
    notes = {
        note: getattr(original, note)
        for note in ("site", "extra_weight", "a_piece")
        if hasattr(original, note)
    }
    return noted(node, **notes) if notes else node


def as_target(node: ast.expr) -> ast.expr:
    if isinstance(node, ast.Tuple):
        return ast.Tuple([as_target(item) for item in node.elts], _STORE)
    return noted(node, ctx=_STORE)


def assign(target: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([as_target(target)], value, lineno=0)


def loop(target: ast.expr, items: ast.expr, body: Block, bound: int) -> ast.stmt:
    return noted(ast.For(as_target(target), items, body, [], lineno=0), bound=bound)


def guarded(test: ast.expr, body: Block, otherwise: Block | None = None) -> Block:
    if isinstance(test, ast.Constant):
        return body if test.value else otherwise or []
    return [ast.If(test, body, otherwise or [])] if body or otherwise else []


def negated(test: ast.expr) -> ast.expr:
    if isinstance(test, ast.Constant):
        return const(not test.value)
    if _is_not(test) and _is_not(test.operand) and not hasattr(test, "site"):
        return test.operand
    return ast.UnaryOp(ast.Not(), test)


def _is_not(node: ast.expr) -> TypeGuard[ast.UnaryOp]:
    return isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)


def all_of(tests: Iterable[ast.expr]) -> ast.expr:
    return _joined(ast.And(), tests, True)


def any_of(tests: Iterable[ast.expr]) -> ast.expr:
    return _joined(ast.Or(), tests, False)


def _joined(operator: ast.boolop, tests: Iterable[ast.expr], neutral: bool) -> ast.expr:
    kept: list[ast.expr] = []
    for test in tests:
        if not isinstance(test, ast.Constant):
            kept.append(test)
        elif bool(test.value) != neutral:
            return const(not neutral)
    return ast.BoolOp(operator, kept) if len(kept) > 1 else kept[0] if kept else const(neutral)


def either(test: ast.expr, then: ast.expr, otherwise: ast.expr) -> ast.expr:
    if isinstance(test, ast.Constant):
        return then if test.value else otherwise
    return ast.IfExp(test, then, otherwise)


@cache
def _parsed(template: str) -> Block:
    lines = template.strip("\n").rstrip().split("\n")
    margin = len(lines[0]) - len(lines[0].lstrip())
    return ast.parse("\n".join(line[margin:] for line in lines)).body


def block(template: str, **holes: Any) -> Block:
    """Statements. A hole takes a node, a number, or where it stands alone on a line, a block."""
    filled: Block = _fill(_parsed(template), holes)
    return filled


def expr(template: str, **holes: Any) -> ast.expr:
    (statement,) = _parsed(template)
    assert isinstance(statement, ast.Expr)
    filled: ast.expr = _fill(statement.value, holes)
    return filled


def _fill(node: Any, holes: dict[str, Any]) -> Any:
    kind = type(node)
    if kind is ast.Name:
        if node.id not in holes:
            return ast.Name(node.id, node.ctx)
        hole = holes[node.id]
        if not isinstance(hole, ast.expr):
            return const(hole)
        return as_target(hole) if isinstance(node.ctx, ast.Store) else hole
    if kind is list:
        filled = []
        for item in node:
            if type(item) is ast.Expr and isinstance(holes.get(getattr(item.value, "id", "")), list):
                filled += holes[item.value.id]  # type: ignore[attr-defined]
            elif type(item) is ast.If:
                filled += guarded(*(_fill(part, holes) for part in (item.test, item.body, item.orelse)))
            else:
                filled.append(_fill(item, holes))
        return filled
    if isinstance(node, ast.AST) and not isinstance(node, _LEAVES):
        return kind(*[_fill(getattr(node, field), holes) for field in kind._fields])
    return node


def children(node: ast.AST) -> list[ast.AST]:
    kind = type(node)
    if kind is ast.Name or kind is ast.Constant:
        return []
    found: list[ast.AST] = []
    for field in kind._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            found += [item for item in value if not isinstance(item, _LEAVES)]
        elif isinstance(value, ast.AST) and not isinstance(value, _LEAVES):
            found.append(value)
    return found


def walk(*roots: ast.AST) -> Iterator[ast.AST]:
    waiting = list(roots)
    while waiting:
        node = waiting.pop()
        yield node
        waiting += children(node)


def names_in(*roots: ast.AST) -> set[str]:
    return {node.id for node in walk(*roots) if type(node) is ast.Name}


def names_set_in(*roots: ast.AST) -> set[str]:
    return {node.id for node in walk(*roots) if type(node) is ast.Name and type(node.ctx) is ast.Store}


def with_children(node: Node, change: Callable[[Any], Any]) -> Node:
    """A copy of the node with `change` applied to each child."""
    changed: dict[str, Any] = {}
    for field in node._fields:
        value = getattr(node, field, None)
        if type(value) is list:
            changed[field] = [item if isinstance(item, _LEAVES) else change(item) for item in value]
        elif isinstance(value, ast.AST) and not isinstance(value, _LEAVES):
            changed[field] = change(value)
    return noted(node, **changed) if changed else node


def unplaced(node: Node) -> Node:
    """A copy of a whole tree that shares no node with it."""
    twin: Node = with_children(noted(node), unplaced)
    return twin


def can_fail(node: ast.AST) -> bool:
    """The compiler sees to it that only a call can."""
    return any(type(part) is ast.Call and not getattr(part, "total", False) for part in walk(node))


def is_simple(node: ast.AST) -> bool:
    """Cheap enough to write out twice."""
    if isinstance(node, ast.Subscript):
        return is_simple(node.value) and isinstance(node.slice, ast.Name | ast.Constant)
    return isinstance(node, ast.Name | ast.Constant)
