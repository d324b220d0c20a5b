"""Expressions: only the forms listed here compile, and each is checked for names and types."""

from __future__ import annotations

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler import names, operators
from turnout.core.compiler.parsing import LITERALS, Written, plain_name
from turnout.core.compiler.unit import AlreadyReported, Mistake, Origin, Scope, Secret, Value
from turnout.core.compiler.values import (
    adapted,
    as_list,
    bounded,
    checked_list,
    convert,
    flag,
    grid_code,
    linear,
    list_literal,
    literal,
    reusable,
    truth,
)
from turnout.core.language.types import BOOL, CELL, INT, PIECE, SCALARS, SEAT, Type, list_of
from turnout.core.runtime import operations
from turnout.core.runtime.layout import ORDER, Holder, Var

_INLINED_CHARACTERS = 400
_COMPREHENSION_LOOPS = 4


def evaluate(scope: Scope, text: object, wanted: Type | None = None, what: str = "This") -> Value:
    """Compiles one expression of a rule file."""
    return Expression(Written(text if isinstance(text, str) else str(text)), scope).whole(wanted, what)


def condition(scope: Scope, text: object) -> ast.expr:
    test = truth(evaluate(scope, text))
    return test if isinstance(test, ast.Constant) else py.noted(test, site=scope.site)


@dataclass
class Iteration:
    """Going through a list: `result` is worked out for each `item`, by the loops that `around` builds."""

    item: Value
    result: Value
    size: int
    distinct: bool
    around: Callable[[py.Block], py.Block]


class Expression:
    def __init__(self, written: Written, scope: Scope, depth: int = 0) -> None:
        self.written, self.scope, self.unit, self.depth = written, scope, scope.unit, depth

    def whole(self, wanted: Type | None = None, what: str = "This") -> Value:
        value = self.value(self.written.parse())
        try:
            return convert(self.scope, value, wanted, what) if wanted else value
        except Mistake as mistake:
            raise self.written.mistake(mistake.message) from None

    def value(self, node: ast.expr) -> Value:
        self.unit.count_steps(1, self.scope)
        self.depth += 1
        try:
            if self.depth > limits.EXPRESSION_DEPTH:
                raise Mistake(
                    f"This is nested more than {limits.EXPRESSION_DEPTH} deep, counting its helpers."
                )
            form = getattr(self, f"_{type(node).__name__.lower()}", None)
            if form is None:
                raise Mistake(f"'{self.written.quote(node)}' is not something that a rule can say.")
            value: Value = form(node)
            if value.type.name in SCALARS:
                value.code.scalar = value.type.name  # type: ignore[attr-defined]
            return value.but(written=self.written.quote(node))
        except Mistake as mistake:
            raise self.placed(mistake, node) from None
        finally:
            self.depth -= 1

    def placed(self, mistake: Mistake, node: ast.expr) -> Mistake:
        if mistake.position or isinstance(mistake, AlreadyReported):
            return mistake
        return self.written.mistake(mistake.message, *self.written.span(node))

    def typed(self, node: ast.expr, wanted: Type, what: str) -> Value:
        try:
            return convert(self.scope, self.value(node), wanted, what)
        except Mistake as mistake:
            raise self.placed(mistake, node) from None

    def _constant(self, node: ast.Constant) -> Value:
        if type(node.value) is int:
            return operators.number(node.value)
        if not isinstance(node.value, str | bool | None):
            raise Mistake("Rules count in whole numbers.")
        return literal(node.value)

    def _name(self, node: ast.Name) -> Value:
        name, scope = plain_name(node.id), self.scope
        if name in scope.locals:
            return scope.locals[name]
        if name in LITERALS:
            return literal(LITERALS[name])
        return self._shared(name)

    def _shared(self, name: str) -> Value:
        from turnout.core.compiler import seating  # which builds on this module

        scope, unit = self.scope, self.unit
        if name in unit.options:
            return unit.options[name]
        if (holder := names.holder_named(unit, name)) is not None:
            if holder.per:
                raise Mistake(f"Each {holder.per} has a '{name}'. Say whose, as in 'me.{name}'.")
            return self._read(holder, None)
        if name in unit.book.get("define", ()):
            return self.helper(name, [])
        if name == "next_player":
            names.need_table(scope, name)
            plain = self._expanded(name, seating.own_next_player(unit) or "me + 1", {}, SEAT)
            if not unit.layout.ordered:
                return plain
            return Value(py.either(py.slot(ORDER), seating.neighbour(scope, 1), plain.code), SEAT)
        value = names.built_in(scope, name) or names.bare_word(scope, name) or seating.late_name(scope, name)
        if value is None:
            raise names.unknown_name(scope, name)
        return value

    def _read(self, holder: Holder, seat: ast.expr | None) -> Value:
        if not (isinstance(holder, Var) and holder.derived):
            return names.stored(self.scope, holder, seat)
        names.need_table(self.scope, holder.name)
        declared = holder.type if holder.type.name != "none" else None
        value = self._as_function(holder.name, holder.node["is"], {}, declared, seat)
        # What a derived var tells is for its own `seen_by` to say.
        owner = names.owner_index(holder, seat) if seat is not None else None
        secret = Secret(holder, owner) if holder.seen_by != "all" else None
        return value.but(code=py.noted(value.code, inner=None, secret=secret))

    def helper(self, name: str, arguments: list[Value]) -> Value:
        definition = self.unit.book["define"][name]
        parameters = definition.get("of", [])
        if len(parameters) != len(arguments):
            usage = f"{name}({', '.join(parameters)})" if parameters else name
            raise Mistake(f"The helper '{name}' is used like this: {usage}.")
        bound = dict(zip(map(str, parameters), arguments, strict=True))
        if len(definition["is"]) <= _INLINED_CHARACTERS and all(py.is_simple(a.code) for a in arguments):
            return self._expanded(name, definition["is"], bound)
        return self._as_function(name, definition["is"], bound)

    def _expanded(self, name: str, text: str, bound: dict[str, Value], wanted: Type | None = None) -> Value:
        scope = self.scope
        if name in scope.within:
            raise Mistake(f"'{name}' uses itself: {' -> '.join((*scope.within, name))}.")
        self.unit.expanded.add(name)
        inner = scope.but(locals=bound, within=(*scope.within, name), may_use_chance=False, action=None)
        return Expression(Written(text), inner, self.depth).whole(wanted, f"'{name}'")

    def _as_function(
        self,
        name: str,
        text: str,
        bound: dict[str, Value],
        wanted: Type | None = None,
        seat: ast.expr | None = None,
    ) -> Value:
        """One function for each combination of argument types."""
        unit = self.unit
        key = (name, self.scope.has_table, *((a.type, a.size, a.distinct, a.zone) for a in bound.values()))
        if key not in unit.helpers:
            locals_ = [unit.fresh() for _ in bound]
            parameters = {
                parameter: Value(local, a.type, a.size, a.distinct, zone=None if a.owner else a.zone)
                for (parameter, a), local in zip(bound.items(), locals_, strict=True)
            }
            result = self._expanded(name, text, parameters, wanted)
            # Checked here, or helpers that call helpers could double a number without end.
            returned = unit.call(operations.whole, result.code) if result.type.name == "int" else result.code
            body = py.block("return X", X=returned)
            function = unit.fresh("f")
            unit.define(function.id, ["S", "me", *(local.id for local in locals_)], body, query=True)
            code = py.noted(function, inner=body, uses_me="me" in py.names_in(*body))
            unit.helpers[key] = Value(code, result.type, result.size, result.distinct)
        made = unit.helpers[key]
        me = (seat or py.name("me")) if getattr(made.code, "uses_me", True) else py.const(0)
        call = py.call(py.name(made.code.id), py.name("S"), me, *(a.code for a in bound.values()))  # type: ignore[attr-defined]
        return made.but(code=py.noted(call, inner=made.code.inner))  # type: ignore[attr-defined]

    def _attribute(self, node: ast.Attribute) -> Value:
        scope, name = self.scope, plain_name(node.attr)
        if isinstance(node.value, ast.Name):
            if (column := f"{node.value.id}.{name}") in scope.locals:
                return scope.locals[column]
            if node.value.id == "table":
                return self._shared(name)
        owner = self.value(node.value)
        if owner.type.name == "piece":
            return names.piece_attribute(scope, owner, name)
        if owner.type.name == "cell":
            return names.cell_attribute(scope, owner, name)
        if owner.type.name == "seat":
            return names.seat_attribute(scope, owner, name, self._read)
        raise names.no_such_attribute(owner, name)

    def _subscript(self, node: ast.Subscript) -> Value:
        scope, container = self.scope, self.value(node.value)
        if isinstance(node.slice, ast.Slice):
            return self._stretch(as_list(scope, container), node.slice)
        index = self.value(node.slice)
        index = adapted(scope, index, CELL) if container.type.is_grid else index
        if container.type.is_grid and index.type.name == "cell":
            code = py.expr("G.pieces.get(C)", G=grid_code(scope, container), C=index.code)
            return Value(code, PIECE.maybe(), origin=Origin(container, convert(scope, index, CELL).code))
        items = as_list(scope, container)
        if index.type.name != "seat":
            index = convert(scope, index, INT.maybe(), "A place in a list")
        found = item_of(scope, items, self.unit.call(operations.item_at, items.code, index.code))
        if container.type.name == "pile":
            return found.but(origin=Origin(container, convert(scope, index, index.type.surely()).code))
        return found

    def _stretch(self, items: Value, bounds: ast.Slice) -> Value:
        if bounds.step is not None:
            raise Mistake("A stretch of a list has a start and an end, but no step.")
        low, high = (
            self.typed(end, INT, "A stretch").code if end else None for end in (bounds.lower, bounds.upper)
        )
        return items.but(code=ast.Subscript(linear(self.scope, items), ast.Slice(low, high), ast.Load()))

    def _list(self, node: ast.List | ast.Tuple) -> Value:
        return list_literal(self.scope, [self.value(item) for item in node.elts])

    _tuple = _list

    def _binop(self, node: ast.BinOp) -> Value:
        quoted = self.written.quote(node)
        if quoted in self.unit.deck.numbers and not quoted[0].isdigit() or quoted in self.unit.words:  # noqa: RUF021
            return literal(quoted)  # red-7 or draw-two, without its quotes
        return operators.arithmetic(self.scope, node.op, self.value(node.left), self.value(node.right))

    def _unaryop(self, node: ast.UnaryOp) -> Value:
        operand = self.value(node.operand)
        if isinstance(node.op, ast.Not):
            return Value(py.negated(truth(operand)), BOOL)
        if isinstance(node.op, ast.Invert):
            raise Mistake("Write 'not' for the opposite of a condition.")
        sign = ast.Sub() if isinstance(node.op, ast.USub) else ast.Add()
        return operators.arithmetic(self.scope, sign, literal(0), convert(self.scope, operand, INT, "A sign"))

    def _boolop(self, node: ast.BoolOp) -> Value:
        for operand in node.values[1:]:
            if isinstance(node.values[0], ast.Compare) and isinstance(operand, ast.Constant | ast.Name):
                self._refuse_dangling(operand)
        return operators.logic(self.scope, node.op, [self.value(operand) for operand in node.values])

    def _refuse_dangling(self, operand: ast.expr) -> None:
        """`piece.number == 7 or 8` would always be true."""
        value, name = self.value(operand), getattr(operand, "id", None)
        if (
            value.is_constant
            and value.type.name in ("int", "text")
            and (name is None or name == value.constant)
        ):
            message = "On its own this is always true. To compare with several values, write: x in [7, 8]."
            raise self.placed(Mistake(message), operand)

    def _compare(self, node: ast.Compare) -> Value:
        left = self.value(node.left)
        tests: list[ast.expr] = []
        for op, operand in zip(node.ops, node.comparators, strict=True):
            right = self.value(operand)
            if tests:
                reusable(self.scope, left.code)
            tests.append(operators.comparison(self.scope, op, left, right).code)
            left = right
        return Value(py.all_of(tests), BOOL) if len(tests) > 1 else flag(tests[0])

    def _ifexp(self, node: ast.IfExp) -> Value:
        return operators.conditional(self.scope, *map(self.value, (node.test, node.body, node.orelse)))

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp) -> Value:
        each, made = self.iteration(node), self.unit.fresh()
        body = each.around(py.block("OUT.append(X)", OUT=made, X=each.result.code))
        code = self.unit.outline(py.block("OUT = []\nEACH\nreturn OUT", OUT=made, EACH=body))
        filters = each.result.code is each.item.code
        size = max(each.size, each.result.size if each.result.type.item else 0)
        type = list_of(
            each.result.type if not each.result.type.is_grid else Type("list", Type("list", PIECE))
        )
        made_list = Value(
            code, type, size, filters and each.distinct, origin=each.item.origin if filters else None
        )
        return bounded(self.scope, checked_list(made_list))

    _generatorexp = _listcomp

    def iteration(self, node: ast.expr) -> Iteration:
        """Over a comprehension's loops, without building its list; or over any other list."""
        if not isinstance(node, ast.ListComp | ast.GeneratorExp):
            items = self.typed_list(node)
            item = item_of(self.scope, items, self.unit.fresh(), maybe=False)
            return Iteration(
                item,
                item,
                items.size,
                items.distinct,
                lambda b: [py.loop(item.code, items.code, b, items.size)],
            )
        if len(node.generators) > _COMPREHENSION_LOOPS:
            raise Mistake(f"A list may be made with {_COMPREHENSION_LOOPS} 'for's at most.")
        inner = Expression(self.written, self.scope.but(may_use_chance=False), self.depth)
        loops: list[tuple[Value, Value, ast.expr]] = []
        size = 1
        for generator in node.generators:
            if not isinstance(generator.target, ast.Name) or generator.is_async:
                raise Mistake("After 'for' comes one name, as in: for card in me.hand.")
            name = plain_name(generator.target.id)
            names.check_name(name, "an item")
            items = inner.typed_list(generator.iter)
            item = item_of(self.scope, items, self.unit.fresh(), maybe=False)
            inner.scope = inner.scope.binding({name: item})
            loops.append((item, items, py.all_of([truth(inner.value(test)) for test in generator.ifs])))
            size *= items.size

        def around(body: py.Block) -> py.Block:
            for item, items, test in reversed(loops):
                body = [py.loop(item.code, items.code, py.guarded(test, body), items.size)]
            return body

        distinct = len(loops) == 1 and loops[0][1].distinct
        return Iteration(loops[0][0], inner.value(node.elt), size, distinct, around)

    def typed_list(self, node: ast.expr) -> Value:
        try:
            return as_list(self.scope, self.value(node))
        except Mistake as mistake:
            raise self.placed(mistake, node) from None

    def _call(self, node: ast.Call) -> Value:
        from turnout.core.compiler.functions import call_function  # the functions build on this module

        if not isinstance(node.func, ast.Name) or node.keywords:
            raise Mistake("A function is used as name(this, that), for example count(me.hand).")
        name = plain_name(node.func.id)
        if name in self.unit.book.get("define", ()):
            return self.helper(name, [self.value(argument) for argument in node.args])
        return call_function(self, name, node)


def item_of(scope: Scope, items: Value, code: ast.expr, maybe: bool = True) -> Value:
    """An item of a list, which with `maybe` need not be there."""
    type: Any = items.type.element
    if type.item is not None or type.name == "list":
        if maybe and type.is_zone:
            code = scope.unit.call(operations.some, code, py.const(f"an item of {items.written}"))
        elif maybe:
            code = py.expr("X or ()", X=code)
        if type.is_zone:
            return Value(code, type, len(scope.unit.deck.pieces), zone=items.zone, owner=items.owner)
        return Value(code, type)
    origin = items.origin if type.name == "piece" and items.origin and items.origin.place is None else None
    return Value(
        code, type.maybe(maybe), origin=origin, choice=items.choice if type.name == "piece" else None
    )
