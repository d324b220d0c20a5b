"""Remembers each piece's moves, where they depend on the table only through a few plain values.

Whether a card may be played usually rests on the card and on, say, a suit and a rank. Those values become a
key, and listing a hand's moves becomes one look-up for each card, however many rules and house rules there
are.
"""

from __future__ import annotations

import ast
from typing import Any, NamedTuple

from turnout.core.compiler import code as py
from turnout.core.compiler.unit import Unit
from turnout.core.runtime.moves import Move, learn_piece, learn_pieces

_MOST_STEPS = 4_000
_MOST_EAGER_STEPS = 24_000
_MOST_KEYS = 8
_FIXED_NAMES = {"N", "PLAYERS", "OTHERS", "TEAMMATES", "len", "set"}


class _NeedsTheTable(Exception):
    pass


class _Keys:
    """Replaces all that does not vary with the choices by parameters."""

    def __init__(self, unit: Unit, varying: set[str]) -> None:
        self._unit, self._varying = unit, varying
        self._reached: ast.expr = py.const(True)
        self._asked = 0
        self.found: dict[str, tuple[ast.Name, ast.expr]] = {}

    def replaced(self, node: Any, tested: bool = False) -> Any:
        if isinstance(node, ast.expr):
            names = py.names_in(node) - self._unit.constants.keys() - _FIXED_NAMES
            if not names:
                return node
            if not names & self._varying and not py.can_fail(node):
                if getattr(node, "scalar", None) in ("piece", "cell"):  # too many values to remember
                    raise _NeedsTheTable
                if (
                    hasattr(node, "scalar")
                    or getattr(node, "id", "") == "me"
                    or isinstance(node, ast.Compare)
                ):
                    return self._key(node)
                if tested:
                    return self._key(py.negated(py.negated(node)))
            if isinstance(node, ast.Name) and node.id not in self._varying:
                raise _NeedsTheTable
        if isinstance(node, ast.If | ast.IfExp):
            rest = py.with_children(py.noted(node, test=py.const(True)), self.replaced)
            return py.noted(rest, test=self.replaced(node.test, tested=True))
        if tested and isinstance(node, ast.BoolOp):
            return self._short_circuit(node)
        return py.with_children(
            node, lambda child: self.replaced(child, isinstance(getattr(node, "op", 0), ast.Not))
        )

    def _short_circuit(self, node: ast.BoolOp) -> ast.expr:
        """A value that an earlier operand makes moot stays out of the key, which keeps the keys few."""
        outer, values = self._reached, []
        for value in node.values:
            values.append(self.replaced(value, tested=True))
            if isinstance(values[-1], ast.Name) and values[-1] is not value:
                self._reached = py.all_of(
                    [self._reached, value if isinstance(node.op, ast.And) else py.negated(value)]
                )
        self._reached = outer
        return py.noted(node, values=values)

    def _key(self, node: ast.expr) -> ast.expr:
        self._asked += 1
        if self._asked > 4 * _MOST_KEYS:
            raise _NeedsTheTable
        node = py.either(self._reached, node, py.const(None))
        return self.found.setdefault(ast.dump(node), (self._unit.fresh(), node))[0]


def _steps(node: ast.AST) -> int:
    own = 1 + getattr(node, "weight", 0) + getattr(node, "extra_weight", 0)
    steps: int = own + sum(map(_steps, py.children(node))) * getattr(node, "bound", 1)
    return steps


def can_be_remembered(unit: Unit, piece: ast.Name, test: ast.expr) -> bool:
    try:
        _Keys(unit, {piece.id}).replaced(test, tested=True)
    except _NeedsTheTable:
        return False
    return True


def _shortened(unit: Unit, values: list[ast.expr]) -> ast.expr:
    """The key for these values. Several about one piece become the number of its class."""
    parts: list[ast.expr] = []
    by_piece: dict[str, list[tuple[ast.expr, ast.expr, ast.expr]]] = {}
    for value in values:
        pieces: dict[str, ast.expr] = {}
        question = _about_a_piece(value, pieces)
        if len(pieces) == 1 and not py.names_in(question) - unit.constants.keys() - {"piece"}:
            name, piece = pieces.popitem()
            by_piece.setdefault(name, []).append((piece, question, value))
        else:
            parts.append(value)
    for group in by_piece.values():
        pieces_, questions, asked = zip(*group, strict=True)
        try:
            ask = unit.evaluator(py.tuple_of(questions), "piece")
            answers = [ask(kind) for kind in range(len(unit.deck.kinds))]
        except TypeError:  # it cannot be asked of no piece
            parts += asked
            continue
        classes = {answer: number for number, answer in enumerate(answers)}
        parts.append(py.expr("T[X]", T=unit.ref(tuple(map(classes.get, answers))), X=pieces_[0]))
    return parts[0] if len(parts) == 1 else py.tuple_of(parts)


def _about_a_piece(node: Any, pieces: dict[str, ast.expr]) -> Any:
    if getattr(node, "attribute", False) and isinstance(node, ast.Subscript):
        pieces[ast.dump(node.slice)] = node.slice
        return py.noted(node, slice=py.name("piece"))
    return py.with_children(node, lambda child: _about_a_piece(child, pieces))


def _may_fault(unit: Unit, body: py.Block) -> bool:
    """Only the runtime's functions raise faults."""
    called = (
        unit.constants.get(getattr(n.func, "id", "")) for n in py.walk(*body) if isinstance(n, ast.Call)
    )
    return any(function not in (None, Move) for function in called)


class Memory(NamedTuple):
    table: ast.expr  # by kind
    certain: bool  # every kind is in it
    steps: int  # the most that one look-up can cost

    def moves(self, unit: Unit, table: ast.Name, piece: ast.Name) -> ast.expr:
        code = py.expr("TABLE[X]", TABLE=table, X=piece)
        if not self.certain:
            learn = unit.call(learn_piece, table, piece)
            code = py.expr("listed if (listed := KNOWN) is not None else LEARN", KNOWN=code, LEARN=learn)
        return py.noted(code, extra_weight=self.steps)


def remembered(unit: Unit, piece: ast.Name, out: ast.Name, body: py.Block) -> Memory | None:
    """A table of what `body` would add to `out` for each piece."""
    steps = sum(map(_steps, body))
    keys = _Keys(unit, {piece.id, out.id, *py.names_set_in(*body)})
    try:
        body = [keys.replaced(statement) for statement in body] if steps <= _MOST_STEPS else []
    except _NeedsTheTable:
        return None
    if not body or len(keys.found) > _MOST_KEYS:
        return None
    function = unit.fresh("f")
    filling = py.block("OUT = []\nBODY\nreturn tuple(OUT)", OUT=out, BODY=body)
    # The caller pays at every look-up, so that fuel never depends on what happens to be remembered.
    parameters = [*(name.id for name, _ in keys.found.values()), piece.id]
    unit.define(function.id, parameters, [py.noted(statement, free=True) for statement in filling])
    values = [node for _, node in keys.found.values()]
    key = _shortened(unit, values)
    known, kinds = py.name(f"memo_{function.id}"), len(unit.deck.kinds)
    eagerly = steps * kinds <= _MOST_EAGER_STEPS
    learning = py.const(kinds), py.const(eagerly)
    learn = unit.call(
        learn_pieces,
        known,
        key,
        py.tuple_of(values),
        function,
        *learning,
        weight=steps * kinds // 8 if eagerly else 30,
    )
    table = py.expr("KNOWN.get(KEY) or LEARN", KNOWN=known, KEY=key, LEARN=learn)
    return Memory(table, eagerly and not _may_fault(unit, body), 0 if eagerly else steps // 4)
