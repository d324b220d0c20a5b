"""Expressions as Python, by way of whichever optimisations are on."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, TypeVar

from msgspec.structs import replace

from turnout.core.compiler import code as py
from turnout.core.compiler.code import Block
from turnout.core.compiler.expressions import Lowering
from turnout.core.compiler.optimising import grids
from turnout.core.compiler.optimising.filters import Bits
from turnout.core.compiler.optimising.folding import AT_HAND, Folder, is_simple, size_of, written_out
from turnout.core.compiler.optimising.hoisting import hoisted, lifted
from turnout.core.compiler.optimising.remembering import by_last_piece, can_be_remembered, remembering
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.tree import UNKNOWN, Expr, Local, Node
from turnout.core.language.types import SCALARS
from turnout.core.runtime.faults import Fault

AnyNode = TypeVar("AnyNode", bound=Node)
_TABULATED_STEPS = 400_000  # for all the tables of one compilation


class Optimising(Lowering):
    def __init__(self, unit: Unit) -> None:
        super().__init__(unit)
        self._on = unit.optimisations
        self._bare = Lowering(unit)
        self._folder = Folder(unit.players, unit.reads, self._worked_out, self._rewritten)
        self._bits = Bits(unit, self._function_of)
        self._lazy: dict[Local, str] = {}
        self._tabulated = 0

    def simplified(self, node: AnyNode) -> AnyNode:
        return self._folder(node) if self._on.folding else node

    def value(self, node: Expr) -> str:
        node = self.simplified(node)
        return self._from_a_table(node) or super().value(node)

    def test(self, node: Expr) -> str:
        node = self.simplified(node)
        match node:
            case tree.Compare("==" | "!=" | ">", tree.Call(function, (items,)), zero) if self._on.shortcuts:
                if (
                    function.name == "count"
                    and zero.constant == 0
                    and not isinstance(items, tree.Comprehension)
                ):
                    return py.negated(self.truth(items)) if node.operator == "==" else self.truth(items)
        return self._from_a_table(node) or super().test(node)

    def _function_of(self, node: Expr, *locals_: Local) -> Any:
        """Pure code as a function, to be run now."""
        unit = self.unit
        name, _ = unit.outlined([f"return {self._bare.value(node)}"], ["S", "me", *map(unit.name, locals_)])
        unit.link()
        return unit.globals[name]

    def _rewritten(self, node: Any) -> Any:
        match node:
            case tree.Call(function, (tree.Comprehension() as items,)) if (
                self._on.tables and function.name == "count"
            ):
                return self._bits.counted(items) or node
            case tree.Comprehension() if self._on.tables:
                return self._bits.screened(node)
            case tree.HelperCall(helper, (tree.Joined(start, tree.ListOf((last,))),)) if self._on.helper_memo:
                if last.type.name == "piece" and is_simple(last) and can_be_remembered(self.unit, helper):
                    return by_last_piece(self, node, start, last)
        return node

    def helper_function(self, helper: tree.Helper, parameters: list[str]) -> str:
        function = super().helper_function(helper, parameters)
        if self._on.helper_memo and can_be_remembered(self.unit, helper):
            return remembering(self.unit, helper, function, parameters)
        return function

    def _worked_out(self, node: Expr) -> Any:
        reads = self.unit.reads(node)
        if reads.locals or reads.loops:
            return UNKNOWN
        try:
            return self._function_of(node)([0], None)  # with no fuel, so that what would burn some is left
        except Fault:
            return UNKNOWN

    def _from_a_table(self, node: Expr) -> str | None:
        """What rests on one piece alone is worked out now, for every kind."""
        if not self._on.tables or isinstance(node, tree.Name | tree.Attribute):
            return None
        if (table := self.for_each_kind(node)) is None:
            return None
        (piece,) = self.unit.reads(node).locals
        return f"{self.unit.ref(table)}[{self.index_of(tree.name_of(piece))}]"

    def for_each_kind(self, node: Expr) -> tuple[Any, ...] | None:
        """Its value for no piece and then for each kind, if it rests on one piece alone."""
        reads, kinds = self.unit.reads(node), range(1, len(self.unit.deck.kinds))
        if node.type.name not in SCALARS or node.type.name == "piece" or not reads.is_pure:
            return None
        if len(reads.locals) != 1 or reads.fails or reads.loops:
            return None
        (piece,) = reads.locals
        if piece.type.name != "piece" or piece in self._lazy or self._tabulated > _TABULATED_STEPS:
            return None
        self._tabulated += size_of(node) * len(kinds)
        work_out = self._function_of(node, piece)
        return work_out(None, None, None) if piece.type.optional else None, *(
            work_out(None, None, k) for k in kinds
        )

    def hoisting(self, node: AnyNode, varying: Collection[Local], before: Block) -> AnyNode:
        """The node for a loop over those locals. What can be done ahead of the loop is added to `before`.

        What may fail, or take long, is worked out only at its first use.
        """
        if not self._on.hoisting:
            return node
        unit = self.unit
        fixed, rest = hoisted(node, varying, unit.reads)
        for local, part in fixed.items():
            name, code, reads = unit.name(local), self.value(part), unit.reads(part)
            if reads.fails or reads.loops or not reads.locals.isdisjoint(self._lazy):
                self._lazy[local] = f"({name} if {name} is not ... else ({name} := {code}))"
                code = "..."
            before.append(f"{name} = {code}")
        return rest  # type: ignore[no-any-return]

    def remembering(self, node: AnyNode, inner: Local, varying: Collection[Local], before: Block) -> AnyNode:
        """The node for a loop over `inner` within one over the others: what takes long, and rests on the
        inner local alone, is worked out once for each of its values.
        """
        if not self._on.hoisting or inner.type.name not in SCALARS:
            return node
        unit, seen = self.unit, dict[Any, Expr]()

        def stand_in(part: Expr) -> Expr:
            reads = unit.reads(part)
            if inner not in reads.locals or not (reads.loops or reads.fails) or reads.opaque:
                return part
            if (shape := tree.shape(part)) not in seen:
                known, key, local = unit.fresh(), unit.name(inner), tree.local_for("remembered", part)
                before.append(f"{known} = {{}}")
                self._lazy[local] = (
                    f"({known}[{key}] if {key} in {known} else {known}.setdefault({key}, {self.value(part)}))"
                )
                # The call is there to say what it rests on, so that no later step moves it.
                resting = written_out("{1}", part.type, tree.name_of(inner), tree.name_of(local), fails=True)
                seen[shape] = replace(resting, size=part.size, distinct=part.distinct)
            return seen[shape]

        return lifted(node, {*varying} - {inner}, unit.reads, stand_in)  # type: ignore[no-any-return]

    def local(self, local: Local) -> str:
        return self._lazy.get(local) or super().local(local)

    def before_looping(self, node: tree.Comprehension, before: Block) -> tree.Comprehension:
        first, *later = node.loops
        inside = _Parts(first.tests, tuple(later), node.result)
        inside = self.hoisting(inside, [loop.local for loop in node.loops], before)
        return replace(node, loops=(replace(first, tests=inside.tests), *inside.loops), result=inside.result)

    def index_of(self, piece: Expr) -> str:
        if self._on.shortcuts and isinstance(piece, tree.EndOf) and piece.zone.type.name == "pile":
            first, again = self.unit.repeatable(self.value(piece.zone))
            return f"{again}[{-piece.top}] if {first} else 0"
        return super().index_of(piece)

    def truth(self, node: Expr) -> str:
        if self._on.shortcuts and isinstance(node, tree.Converted) and node.how == "pieces":
            return self.truth(node.operand)
        return self._quick_count(node) or super().truth(node)

    def count(self, items: Expr) -> str:
        if self._on.shortcuts and isinstance(items, tree.Call) and items.function.name == "unique":
            return f"len({{*{self.argument(items, 0)}}})"
        return self._quick_count(items) or super().count(items)

    def _quick_count(self, node: Expr) -> str | None:
        if not (self._on.shortcuts and isinstance(node, tree.Call) and node.function.count):
            return None
        if node.function.name == AT_HAND:
            return None
        (grid,) = node.arguments
        if isinstance(grid, tree.Call) and grid.function.name == AT_HAND and grid.function.count:
            return grid.function.count[("open_cells", "dead_ends").index(node.function.name)]
        return self.unit.filled(node.function.count[grid.type.name == "sketch"], self.value(grid))

    def lowered(self, node: Expr) -> str:
        unit = self.unit
        match node:
            case tree.Arithmetic("+" | "-", tree.Me(), steps) if (
                self._on.shortcuts and node.type.name == "seat"
            ):
                if steps.is_constant:
                    along = steps.constant if node.operator == "+" else -steps.constant
                    return f"{tuple((seat + along) % unit.players for seat in range(unit.players))}[me]"
            case tree.Call(function, (grid, cell)) if self._on.shortcuts and function.name == "line_through":
                frame = unit.bit_frame(grid.type.zones)
                if frame and all(map(py.is_simple, codes := (self.value(grid), self.value(cell)))):
                    return grids.line_through(unit, frame, *codes, super().lowered(node))
            case tree.Call(function, (x, y)) if self._on.shortcuts and function.name == "cell":
                if step := grids.step_from(x, y):
                    return grids.beside(unit, self.value(step[0]), step[1], step[2], super().lowered(node))
            case tree.Call(function, (grid, start, through)) if self._on.shortcuts and function.name == "ray":
                if grid.type.name == "grid" and all(
                    map(py.is_simple, codes := (self.value(grid), self.value(start)))
                ):
                    first, again = unit.repeatable(self.value(through))
                    following = unit.filled(str(function.python), *codes, again)
                    return f"({following} if {first} in {codes[0]}.pieces else ())"
        return super().lowered(node)


class _Parts(Node, frozen=True, eq=False):
    tests: tuple[Expr, ...]
    loops: tuple[tree.Loop, ...]
    result: Expr
