"""Expressions: only the forms listed here are part of the language. Each is checked for names and types."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from math import prod

from msgspec.structs import replace

from turnout.core import limits
from turnout.core.checker import calls, names, operators
from turnout.core.checker.conversions import (
    adapted,
    as_list,
    convert,
    converted,
    list_literal,
    literal,
    nested,
    surely,
    truth,
)
from turnout.core.checker.parsing import LITERALS, Written, plain_name
from turnout.core.checker.scopes import AlreadyReported, Mistake, Scope
from turnout.core.checker.untyped import check_names
from turnout.core.language import tree
from turnout.core.language.fuel import charge_for
from turnout.core.language.functions import NAMES
from turnout.core.language.rulebook import DeclaredVar
from turnout.core.language.tree import Expr, Helper, Local, Loop
from turnout.core.language.types import CELL, INT, NOTHING, SEAT, Type

_COMPREHENSION_LOOPS = 4
_DEPTH_AS_STORED = 100  # the first release did not count a long helper again at its second use


def checked(scope: Scope, text: object, wanted: Type | None = None, what: str = "This") -> Expr:
    """One expression of a rule file."""
    return Expression(Written(text if isinstance(text, str) else str(text)), scope).whole(wanted, what)


def condition(scope: Scope, text: object) -> Expr:
    return truth(checked(scope, text))


def item_for(scope: Scope, name: str, items: Expr) -> Local:
    type = items.type.element
    return Local(name, type=type, size=len(scope.checker.deck.pieces) if type.is_zone else limits.LIST_ITEMS)


class Expression:
    def __init__(self, written: Written, scope: Scope, depth: int = 0) -> None:
        self.written, self.scope, self.checker = written, scope, scope.checker
        self.depth = self.deepest = depth

    def whole(self, wanted: Type | None = None, what: str = "This") -> Expr:
        node = self.written.parse()
        try:
            value = self.value(node)
        except AlreadyReported:
            check_names(self.written, node, self.scope)
            raise
        try:
            return convert(self.scope, value, wanted, what) if wanted else value
        except Mistake as mistake:
            raise self.written.mistake(mistake.message) from None

    def value(self, node: ast.expr) -> Expr:
        self.checker.count_steps(1, self.scope)
        self.depth += 1
        try:
            self._reach(self.depth)
            return replace(self._form(node), span=self.written.span(node))
        except Mistake as mistake:
            raise self.placed(mistake, node) from None
        finally:
            self.depth -= 1

    def _reach(self, depth: int) -> None:
        self.deepest = max(self.deepest, depth)
        if depth > (limits.EXPRESSION_DEPTH if self.checker.is_strict else _DEPTH_AS_STORED):
            raise Mistake(f"This is nested more than {limits.EXPRESSION_DEPTH} deep, counting its helpers.")

    def placed(self, mistake: Mistake, node: ast.expr) -> Mistake:
        if mistake.position or isinstance(mistake, AlreadyReported):
            return mistake
        return self.written.mistake(mistake.message, *self.written.bounds(node))

    def typed(self, node: ast.expr, wanted: Type, what: str) -> Expr:
        try:
            return convert(self.scope, self.value(node), wanted, what)
        except Mistake as mistake:
            raise self.placed(mistake, node) from None

    def items(self, node: ast.expr) -> Expr:
        try:
            return as_list(self.scope, self.value(node))
        except Mistake as mistake:
            raise self.placed(mistake, node) from None

    def _form(self, node: ast.expr) -> Expr:
        scope = self.scope
        match node:
            case ast.Constant(bool() | str() | None):
                return literal(node.value)
            case ast.Constant(int(number)):
                return literal(operators.in_range(number))
            case ast.Constant():
                raise Mistake("Rules count in whole numbers.")
            case ast.Name():
                return self._name(plain_name(node.id))
            case ast.Attribute():
                return self._attribute(node)
            case ast.Subscript(slice=ast.Slice() as bounds):
                return self._stretch(as_list(scope, self.value(node.value)), bounds)
            case ast.Subscript():
                return self._item(self.value(node.value), self.value(node.slice))
            case ast.List() | ast.Tuple():
                return list_literal(scope, [self.value(item) for item in node.elts])
            case ast.BinOp() if names.is_a_word(scope, self.written.quote(node)):
                return literal(self.written.quote(node))
            case ast.BinOp():
                return operators.arithmetic(scope, node.op, self.value(node.left), self.value(node.right))
            case ast.UnaryOp():
                return self._unary(node.op, self.value(node.operand))
            case ast.BoolOp():
                return self._logic(node)
            case ast.Compare():
                sides = [self.value(side) for side in (node.left, *node.comparators)]
                tests = [operators.comparison(scope, op, *sides[n : n + 2]) for n, op in enumerate(node.ops)]
                self.checker.count_steps(sum(1 for _ in tree.walk(*sides[1:-1])), scope)  # they stand twice
                return operators.all_of(tests) if len(tests) > 1 else tests[0]
            case ast.IfExp():
                return operators.conditional(scope, *map(self.value, (node.test, node.body, node.orelse)))
            case ast.ListComp() | ast.GeneratorExp():
                made = self._comprehension(node)
                return replace(made, type=nested(made.type.element))
            case ast.Call(ast.Name(identifier), keywords=[]):
                name = plain_name(identifier)
                if name in self.checker.book.get("define", ()):
                    return self._helper(name, [self.value(argument) for argument in node.args])
                return calls.checked_call(self, name, node)
            case ast.Call():
                raise Mistake("A function is used as name(this, that), for example count(me.hand).")
        raise Mistake(f"'{self.written.quote(node)}' is not something that a rule can say.")

    def _name(self, name: str) -> Expr:
        if name in self.scope.locals:
            if (local := self.scope.locals[name]) is None:
                raise AlreadyReported("")
            return tree.name_of(local)
        return literal(LITERALS[name]) if name in LITERALS else self._shared(name)

    def _shared(self, name: str) -> Expr:
        scope, checker = self.scope, self.checker
        if name in checker.options:
            return checker.options[name]
        if (holder := names.holder_named(checker, name)) is not None:
            if holder.per:
                raise Mistake(f"Each {holder.per} has a '{name}'. Say whose, as in 'me.{name}'.")
            return self._read(name, None)
        if name in checker.book.get("define", ()):
            return self._helper(name, [])
        if name == "me":
            return names.me(scope)
        is_a_word = name in checker.words or name in checker.deck.numbers
        if name == "next_player" or (name == "previous_player" and not is_a_word):
            return self._neighbour(name)
        if (name in names.RESERVED or not is_a_word) and (value := names.built_in(scope, name)):
            return value
        if not is_a_word:
            raise names.unknown_name(scope, name)
        return literal(name)

    def _own_next_player(self) -> str | None:
        checker = self.checker
        text: str | None = checker.book.get("next_player")
        return text or ("me + direction" if checker.ordered and checker.direction else None)

    def _neighbour(self, name: str) -> Expr:
        names.need_table(self.scope, name)
        if name == "previous_player":
            return tree.Call(NAMES[name], (self.ring(),), type=SEAT)
        plain = _call_of(self.checked_helper(name, self._own_next_player() or "me + 1", {}, SEAT), ())
        return tree.Call(NAMES[name], (self.ring(), plain), type=SEAT) if self.checker.ordered else plain

    def ring(self) -> Expr:
        """Who follows each seat by the rulebook's own `next_player`, or none if it has none."""
        if (text := self._own_next_player()) is None:
            return literal(None)
        helper, players = self.checked_helper("next_player", text, {}, SEAT.maybe()), self._shared("players")
        seat = item_for(self.scope, "player", players)
        return self.looped([Loop(seat, players)], tree.Derived(helper, tree.name_of(seat), type=SEAT.maybe()))

    def _read(self, name: str, owner: Expr | None) -> Expr:
        var = self.checker.vars.get(name)
        if var is None or "is" not in var.source:
            return names.stored(self.scope, name, owner)
        return self.derived(var, owner)

    def derived(self, var: DeclaredVar, owner: Expr | None) -> Expr:
        names.need_table(self.scope, var.name)
        helper = self.checked_helper(
            var.name, var.source["is"], {}, None if var.type == NOTHING else var.type
        )
        body = helper.body
        return tree.Derived(helper, owner, type=body.type, size=body.size, distinct=body.distinct)

    def _helper(self, name: str, arguments: Sequence[Expr]) -> Expr:
        definition = self.checker.book["define"][name]
        parameters = [str(parameter) for parameter in definition.get("of", [])]
        if len(parameters) != len(arguments):
            usage = f"{name}({', '.join(parameters)})" if parameters else name
            raise Mistake(f"The helper '{name}' is used like this: {usage}.")
        helper = self.checked_helper(name, definition["is"], dict(zip(parameters, arguments, strict=True)))
        self.checker.helpers.setdefault(name, helper)
        return _call_of(helper, tuple(arguments))

    def checked_helper(
        self, name: str, text: str, arguments: dict[str, Expr], wanted: Type | None = None
    ) -> Helper:
        """It is checked once for each combination of its arguments' types and constant values."""
        scope, checker = self.scope, self.checker
        if name in scope.within:
            raise Mistake(f"'{name}' uses itself: {' -> '.join((*scope.within, name))}.")
        key = (
            name,
            wanted,
            scope.has_table,
            *((a.type, a.size, a.distinct, a.constant) for a in arguments.values()),
        )
        if key not in checker.checked_helpers:
            checker.used.add(name)
            parameters = [tree.local_for(parameter, value) for parameter, value in arguments.items()]
            home = Scope(checker, scope.site, has_table=scope.has_table, within=(*scope.within, name))
            inner = Expression(Written(text), home.binding(*parameters), self.depth)
            body = inner.whole(wanted, f"'{name}'")
            if _has_numbers(body) and any(map(_has_numbers, parameters)):
                body = converted("whole", body, body.type)  # or helpers of helpers could double it for ever
            helper = Helper(name, tuple(parameters), body, checker.costs.helper_charge(body))
            checker.checked_helpers[key] = helper, inner.deepest - self.depth
        helper, depth = checker.checked_helpers[key]
        self._reach(self.depth + depth)
        return helper

    def _attribute(self, node: ast.Attribute) -> Expr:
        scope, name = self.scope, plain_name(node.attr)
        if isinstance(node.value, ast.Name):
            if (column := f"{node.value.id}.{name}") in scope.locals:
                return self._name(column)
            if node.value.id == "table":
                return self._shared(name)
        owner = self.value(node.value)
        if owner.type.name == "piece":
            return names.piece_attribute(scope, owner, name)
        if owner.type.name == "cell":
            return names.cell_attribute(owner, name)
        if owner.type.name != "seat":
            raise names.no_such_attribute(owner, name)
        if (holder := names.holder_named(self.checker, name)) is None:
            return names.seat_number(scope, owner, name)
        if not holder.per:
            raise Mistake(f"'{name}' is shared by all the players: write just '{name}'.")
        return self._read(name, surely(owner))

    def _item(self, container: Expr, index: Expr) -> Expr:
        scope = self.scope
        index = adapted(scope, index, CELL) if container.type.is_grid else index
        if container.type.is_grid and index.type.name == "cell":
            return tree.PieceAt(container, index, type=container.type.element.maybe())
        items = as_list(scope, container)
        if index.type.name != "seat":
            index = convert(scope, index, INT.maybe(), "A place in a list")
        if container.type.name == "pile":
            return tree.PieceAt(container, index, type=container.type.element.maybe())
        item = item_for(scope, "", items)
        return tree.Item(items, index, type=item.type.maybe(), size=item.size)

    def _stretch(self, items: Expr, bounds: ast.Slice) -> Expr:
        if bounds.step is not None:
            raise Mistake("A stretch of a list has a start and an end, but no step.")
        low, high = (
            self.typed(end, INT, "A stretch") if end else None for end in (bounds.lower, bounds.upper)
        )
        return tree.Stretch(items, low, high, type=items.type, size=items.size, distinct=items.distinct)

    def _unary(self, op: ast.unaryop, operand: Expr) -> Expr:
        if isinstance(op, ast.Not):
            return operators.negation(operand)
        if isinstance(op, ast.Invert):
            raise Mistake("Write 'not' for the opposite of a condition.")
        sign = ast.Sub() if isinstance(op, ast.USub) else ast.Add()
        return operators.arithmetic(self.scope, sign, literal(0), convert(self.scope, operand, INT, "A sign"))

    def _logic(self, node: ast.BoolOp) -> Expr:
        values = [self.value(operand) for operand in node.values]
        for operand, value in zip(node.values[1:], values[1:], strict=True):
            dangles = isinstance(value, tree.Constant) and isinstance(operand, ast.Constant | ast.Name)
            if isinstance(node.values[0], ast.Compare) and dangles and value.type.name in ("int", "text"):
                message = (
                    "On its own this is always true. To compare with several values, write: x in [7, 8]."
                )
                raise self.placed(Mistake(message), operand)
        return (
            operators.any_of(self.scope, values) if isinstance(node.op, ast.Or) else operators.all_of(values)
        )

    def _comprehension(self, node: ast.ListComp | ast.GeneratorExp) -> Expr:
        if len(node.generators) > _COMPREHENSION_LOOPS:
            raise Mistake(f"A list may be made with {_COMPREHENSION_LOOPS} 'for's at most.")
        inner = Expression(self.written, self.scope.but(may_use_chance=False), self.depth)
        loops: list[Loop] = []
        for generator in node.generators:
            if not isinstance(generator.target, ast.Name) or generator.is_async:
                raise Mistake("After 'for' comes one name, as in: for card in me.hand.")
            name = plain_name(generator.target.id)
            names.check_name(name, "an item")
            items = inner.items(generator.iter)
            local = item_for(self.scope, name, items)
            inner.scope = inner.scope.binding(local)
            loops.append(Loop(local, items, tuple(truth(inner.value(test)) for test in generator.ifs)))
        result = inner.value(node.elt)
        self._reach(inner.deepest)
        return self.looped(loops, result)

    def looped(self, loops: list[Loop], result: Expr, implied: bool = False) -> tree.Comprehension:
        costs = self.checker.costs
        steps = costs(result) + 2
        for index, loop in reversed(list(enumerate(loops))):
            loops[index] = replace(loop, charge=charge_for(loop.items.size, steps + costs(*loop.tests)))
            steps = costs.looping(loops[index], steps)
        return tree.Comprehension(
            tuple(loops),
            result,
            implied,
            type=Type("list", result.type),
            span=loops[0].items.span,
            size=min(prod(loop.items.size for loop in loops), limits.LIST_ITEMS),
            distinct=len(loops) == 1 and loops[0].items.distinct and tree.is_name_of(result, loops[0].local),
        )

    def each(self, node: ast.expr) -> Expr:
        """A list that is only gone through, and so may nest one deeper than a list that is built."""
        if not isinstance(node, ast.ListComp | ast.GeneratorExp):
            return self.value(node)
        try:
            return replace(self._comprehension(node), span=self.written.span(node))
        except Mistake as mistake:
            raise self.placed(mistake, node) from None

    def one_by_one(self, items: Expr) -> tree.Comprehension:
        local = item_for(self.scope, "item", items)
        return self.looped([Loop(local, items)], tree.name_of(local), implied=True)


def _has_numbers(value: tree.Value) -> bool:
    return not value.is_constant and "int" in (
        value.type.name,
        value.type.element.name,
        value.type.element.element.name,
    )


def _call_of(helper: Helper, arguments: tuple[Expr, ...]) -> Expr:
    body = helper.body
    constant = body.constant if all(argument.is_constant for argument in arguments) else tree.UNKNOWN
    return tree.HelperCall(
        helper, arguments, type=body.type, constant=constant, size=body.size, distinct=body.distinct
    )
