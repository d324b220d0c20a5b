"""Expressions as Python, where a piece is only its kind."""

from __future__ import annotations

from math import ceil
from operator import ge, gt, le, lt
from typing import assert_never

from turnout.core import limits
from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.module import burning
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.fuel import PAID_UP_FRONT
from turnout.core.language.signatures import Fold, Function, Gives
from turnout.core.language.tree import Expr, Local, Loop
from turnout.core.runtime import cells, operations, sketches

_ORDERINGS = {"<": lt, "<=": le, ">": gt, ">=": ge}
_MOST_NESTING = 24  # Python's parser gives up at 200 brackets
_FEW_STEPS = 24  # at the speed of C, about what a call to pay for them would cost
_SMALL = 10**9
_BUILDING = Fold("{a} = []", "{a}.append({key})", "return {a}")


class Lowering:
    """Each method gives one Python expression, which needs no further brackets."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self._nesting = 0

    def value(self, node: Expr) -> str:
        if node.is_constant:
            return self.unit.constant(node.constant)
        self._nesting += 1
        try:
            code = self.lowered(node)
            return code if self._nesting % _MOST_NESTING else self.unit.call_of([f"return {code}"])
        finally:
            self._nesting -= 1

    def test(self, node: Expr) -> str:
        """Code that is true or false as the value is, though not always a bool."""
        match node:
            case _ if node.is_constant:
                return str(bool(node.constant))
            case tree.And():
                return py.all_of(map(self.test, node.operands))
            case tree.Or():
                return py.any_of(map(self.test, node.operands))
            case tree.Converted("truth", operand):
                return self.truth(operand)
        return self.value(node)

    def truth(self, node: Expr) -> str:
        code = self.value(node)
        if node.type.name == "seat":
            return py.is_some(code)
        return f"{code}.pieces" if node.type.name == "grid" else code

    def lowered(self, node: Expr) -> str:
        unit, value = self.unit, self.value
        match node:
            case tree.Constant() | tree.Option():
                return unit.constant(node.constant)
            case tree.Name():
                return self.local(node.local)
            case tree.Me():
                return "me"
            case tree.Stored():
                return self.stored(node.name, value(node.owner) if node.owner else None)
            case tree.Piles():
                first, again = unit.repeatable(value(node.owner)) if node.owner else (None, None)
                piles = (self.stored(name, again if n else first) for n, name in enumerate(node.piles))
                return f"[{', '.join(piles)}]"
            case tree.HelperCall():
                return self.helper_call(node.helper, [*map(value, node.arguments)], "me")
            case tree.Derived():
                return self.helper_call(node.helper, [], value(node.owner) if node.owner else "me")
            case tree.Attribute():
                deck = unit.deck
                table = (None, *deck.kinds[1:]) if node.name == "kind" else deck.attributes[node.name].values
                return f"{unit.ref(table)}[{self.index_of(node.piece)}]"
            case tree.Coordinate():
                return (
                    f"({value(node.cell)} {'%' if node.axis == 'x' else '//'} {cells.ROW} - {cells.ROW // 2})"
                )
            case tree.SeatNumber():
                teams = unit.rulebook.teams if node.name == "team" else None
                return f"({value(node.seat)} % {teams})" if teams else value(node.seat)
            case tree.EndOf():
                return self.end_of(node.zone, node.top)
            case tree.PieceAt():
                return self.piece_at(node.zone, node.place)
            case tree.Item():
                return self._item(
                    node, f"{unit.ref(operations.item_at)}({value(node.items)}, {value(node.index)})"
                )
            case tree.Stretch():
                low, high = (value(end) if end else "" for end in (node.low, node.high))
                return f"{self.paid(node.items)}[{low}:{high}]"
            case tree.ListOf():
                return f"[{', '.join(map(value, node.items))}]"
            case tree.Comprehension():
                return self._sized(node, self.folded(_BUILDING, node))
            case tree.Arithmetic():
                return self._arithmetic(node)
            case tree.Joined():
                return self._sized(node, f"[*{self.paid(node.left)}, *{self.paid(node.right)}]")
            case tree.Compare():
                return self._compare(node)
            case tree.Not():
                return py.negated(self.test(node.operand))
            case tree.And() | tree.Or():
                return (py.all_of if isinstance(node, tree.And) else py.any_of)(map(value, node.operands))
            case tree.FirstOf():
                return self._first_of(node)
            case tree.Conditional():
                return py.either(self.test(node.test), value(node.then), value(node.otherwise))
            case tree.Converted():
                return self._converted(node)
            case tree.Call():
                return self.call(node)
            case tree.Can():
                return f"{unit.can(node.action)}(S, {value(node.seat)})"
            case tree.PluginCall():
                arguments = ", ".join(["TABLE(S)", *map(self.seen, node.arguments)])
                return f"{unit.ref(unit.program.plugins[node.name])}({arguments})"
            case _:
                assert_never(node)

    def local(self, local: Local) -> str:
        return self.unit.name(local)

    def seen(self, node: Expr) -> str:
        """A value whose pieces' faces are about to be looked at."""
        return self.value(node)

    def zone(self, node: Expr) -> str:
        """A zone whose pieces are about to be read out."""
        return self.value(node)

    def index_of(self, piece: Expr) -> str:
        """Into a table by kind, where 0 stands for no piece."""
        return f"{self.seen(piece)} or 0" if piece.type.optional else self.seen(piece)

    def owner_index(self, name: str, seat: str) -> str:
        holder = self.unit.holder(name)
        return f"{seat} % {holder.teams}" if holder.per == "team" else seat

    def stored(self, name: str, seat: str | None) -> str:
        slot = f"S[{self.unit.holder(name).slot}]"
        return slot if seat is None else f"{slot}[{self.owner_index(name, seat)}]"

    def paid(self, items: Expr, steps_each: float = 1, code: str = "") -> str:
        """A list or a zone that is about to be gone through at the speed of C."""
        code = code or self.value(items)
        if items.size <= PAID_UP_FRONT or not (items.type.name == "list" or items.type.is_zone):
            return code
        first, again = self.unit.repeatable(code)
        paying = f"{self.unit.ref(operations.paid_for)}(S, {again}, {ceil(steps_each)})"
        return f"({again} if len({first}) <= {_FEW_STEPS // ceil(steps_each)} else {paying})"

    def _sized(self, node: Expr, code: str) -> str:
        if node.size < limits.LIST_ITEMS:
            return code
        first, again = self.unit.repeatable(code)
        failing = f"{self.unit.ref(operations.sized)}({again})"
        return f"({again} if len({first}) <= {limits.LIST_ITEMS} else {failing})"

    def some(self, code: str, written: str) -> str:
        unit = self.unit
        first, again = unit.repeatable(code)
        return f"({again} if {py.is_some(first)} else {unit.ref(operations.some)}(None, {unit.ref(written)}))"

    def whole(self, code: str, optional: bool = False) -> str:
        check = self.unit.ref(operations.whole)
        if optional:
            return f"{check}({code})"
        first, again = self.unit.repeatable(code)
        return f"({again} if {-_SMALL} <= {first} <= {_SMALL} else {check}({again}))"

    def helper_call(self, helper: tree.Helper, arguments: list[str], me: str) -> str:
        unit, key = self.unit, (helper, type(self))
        uses_me = unit.reads(helper.body).me
        if key not in unit.helpers:
            unit.helpers[key] = self.helper_function(
                helper, ["S", *["me"] * uses_me, *map(unit.name, helper.parameters)]
            )
        call = f"{unit.helpers[key]}({', '.join(['S', *[me] * uses_me, *arguments])})"
        return call if uses_me or py.is_simple(me) else f"({me}, {call})[1]"

    def helper_function(self, helper: tree.Helper, parameters: list[str]) -> str:
        return self.unit.outlined([*burning(helper.charge), f"return {self.value(helper.body)}"], parameters)[
            0
        ]

    def end_of(self, zone: Expr, top: bool) -> str:
        if zone.type.is_grid:
            return f"next({'reversed' if top else 'iter'}({self.zone(zone)}.pieces.values()), None)"
        first, again = self.unit.repeatable(self.value(zone))
        return f"({again}[{-top}] if {first} else None)"

    def piece_at(self, zone: Expr, place: Expr) -> str:
        if zone.type.is_grid:
            return f"{self.zone(zone)}.pieces.get({self.value(place)})"
        return f"{self.unit.ref(operations.item_at)}({self.value(zone)}, {self.value(place)})"

    def pieces_of(self, zone: Expr) -> str:
        return (
            f"[*{self.paid(zone, 1, self.zone(zone))}.pieces.values()]"
            if zone.type.is_grid
            else self.value(zone)
        )

    def _item(self, node: Expr, code: str) -> str:
        """What is left of an item that was not there."""
        if node.type.is_zone:
            return self.some(code, f"an item of {tree.children(node)[0].written}")
        return f"({code} or ())" if node.type.name == "list" else code

    def _arithmetic(self, node: tree.Arithmetic) -> str:
        unit, left, right = self.unit, self.value(node.left), self.value(node.right)
        if node.operator in ("//", "%") and node.right.constant in (0, tree.UNKNOWN):
            right = f"{unit.ref(operations.divisor)}({right})"
        code = f"({left} {node.operator} {right})"
        if node.left.type.name == "seat":
            return f"({code} % {unit.players})"
        return self.whole(code) if node.operator == "*" else code

    def _compare(self, node: tree.Compare) -> str:
        sign, sides = node.operator, (node.left, node.right)
        if (
            sign in ("==", "!=")
            and node.left.type.name != "list"
            and None in (side.constant for side in sides)
        ):
            tested = node.left if node.right.constant is None else node.right
            is_some = py.is_some(self.value(tested))
            return py.negated(is_some) if sign == "==" else is_some
        left, right = (self.paid(side, 1, self.seen(side)) for side in sides)
        if sign in _ORDERINGS and any(side.type.optional for side in sides):
            return f"{self.unit.ref(operations.ordered)}({self.unit.ref(_ORDERINGS[sign])}, {left}, {right})"
        if node.left.type.name == "list":  # a list may be a tuple underneath
            left, right = f"[*{left}]", f"[*{right}]"
        return f"({left} {sign} {right})"

    def _first_of(self, node: tree.FirstOf) -> str:
        *earlier, code = map(self.value, node.operands)
        if node.type.name != "seat":
            return f"({' or '.join([*earlier, code])})"
        for first, again in map(self.unit.repeatable, reversed(earlier)):
            code = f"({again} if {py.is_some(first)} else {code})"
        return code

    def _converted(self, node: tree.Converted) -> str:
        unit, operand = self.unit, node.operand
        match node.how:
            case "truth":
                return f"(not not {self.truth(operand)})"
            case "pieces":
                return self.pieces_of(operand)
            case "some":
                return self.some(self.value(operand), operand.written or "a value")
            case "all_some":
                return (
                    f"{unit.ref(operations.all_some)}({self.paid(operand, 3)}, {unit.ref(operand.written)})"
                )
            case "present":
                return f"{unit.ref(operations.present)}({self.paid(operand, 3)})"
            case "whole" if node.type.item:
                return f"{unit.ref(operations.all_whole)}(S, {self.value(operand)})"
            case "whole":
                return self.whole(self.value(operand), node.type.optional)
            case "seat":
                return f"({self.value(operand)} % {unit.players})"
            case "seats":
                return f"{unit.ref(operations.round_the_table)}({self.paid(operand, 3)}, {unit.players})"
            case "kind":
                return f"{unit.ref(unit.deck.numbers)}.get({self.value(operand)})"
            case "one":
                return f"({self.value(operand)},)"
            case "read_as":
                return unit.constant(node.constant)
            case _:
                assert_never(node.how)

    def call(self, node: tree.Call) -> str:
        function, unit = node.function, self.unit
        if not isinstance(function.python, Fold):
            code = unit.filled(function.python, *(self.argument(node, n) for n in range(len(node.arguments))))
        elif isinstance(items := node.arguments[0], tree.Comprehension):
            code = self.folded(function.python, items, function)
        elif function.name == "count":
            return self.count(items)
        else:
            first, again = unit.repeatable(self.value(items))
            code = f"({again}[{-(function.name in ('last', 'top'))}] if {first} else None)"
        return self._item(node, code) if function.gives in (Gives.KEY, Gives.ITEM) else code

    def argument(self, node: tree.Call, index: int) -> str:
        function, argument = node.function, node.arguments[index]
        unseen = self.zone if node.type.has_pieces else self.value
        code = unseen(argument) if index in function.blind else self.seen(argument)
        if argument.type.name == "sketch" and node.type.is_grid:
            code = f"{self.unit.ref(sketches.built)}({code})"
        return self.paid(argument, function.steps_each, code) if function.steps_each else code

    def count(self, items: Expr) -> str:
        if isinstance(items, tree.Converted) and items.how == "pieces":
            return f"len({self.truth(items.operand)})"
        return f"len({self.value(items)})"

    def folded(self, fold: Fold, node: tree.Comprehension, function: Function | None = None) -> str:
        unit, before = self.unit, Block()
        node = self.before_looping(node, before)
        looks = function is not None and not function.blind
        key = (
            self.test(node.result)
            if fold.tests
            else self.seen(node.result)
            if looks
            else self.value(node.result)
        )
        names = {
            "a": unit.fresh(),
            "b": unit.fresh(),
            "c": unit.fresh(),
            "item": unit.name(node.loops[0].local),
        }
        step = fold.step if node.result.type.optional else fold.step.replace("{key} or 0", "{key}")
        body = unit.block(step, key=key, **names)
        for loop in reversed(node.loops):
            body = self.looping(loop, py.guarded(py.all_of(map(self.test, loop.tests)), body))
        return unit.call_of(
            [*before, *unit.block(fold.start, **names), *body, *unit.block(fold.finish, **names)]
        )

    def before_looping(self, node: tree.Comprehension, before: Block) -> tree.Comprehension:
        return node

    def looping(self, loop: Loop, body: Block) -> Block:
        return charged_loop(self.unit, self.unit.name(loop.local), self.value(loop.items), loop.charge, body)


def charged_loop(unit: Unit, target: str, items: str, charge: int, body: Block) -> Block:
    before: Block = []
    if charge:
        items = unit.fixed(items, before)
        before += burning(f"len({items}) * {charge}")
    return before + py.loop(target, items, body)
