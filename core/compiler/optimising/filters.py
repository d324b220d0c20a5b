"""Picking pieces out of a list by a test that rests on a few plain values.

Which kinds pass is worked out once for each combination of those values. Counting those of a list without
twins is then one operation on bits.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count, product
from math import prod
from typing import Any

from msgspec.structs import replace

from turnout.core.compiler.optimising.folding import is_simple, size_of, written_out
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.tree import Expr, Local
from turnout.core.language.types import BOOL, INT, SCALARS, Type
from turnout.core.runtime.memos import Memo

_MOST_KINDS = 128
_MOST_NODES = 60
_MOST_LANES = 400
_MOST_SCREENS = 16  # each takes some milliseconds to make
_LANE_BITS = 5
_FULL = 1 << _LANE_BITS - 1
_COUNTING = "({0} & {1}).bit_count()"


class Bits:
    """`function_of` makes an expression into a function of some locals."""

    def __init__(self, unit: Unit, function_of: Callable[..., Any]) -> None:
        self._unit, self._function_of, self._kinds = unit, function_of, range(1, len(unit.deck.kinds))
        self._screens = 0

    def counted(self, items: tree.Comprehension) -> Expr | None:
        """`count(items)`."""
        unit, loop, kinds = self._unit, items.loops[0], self._kinds
        if (
            len(items.loops) > 1
            or loop.local.type.bare != Type("piece")
            or loop.local.type.optional
            or not loop.tests
        ):
            return None
        test = tree.And(loop.tests, type=BOOL)
        reads = unit.reads(test, items.result)
        others: list[Local] = sorted(unit.reads(test).locals - {loop.local}, key=unit.name)
        is_plain = (
            reads.is_pure
            and not (reads.fails or reads.loops)
            and all(local.type.name in SCALARS for local in others)
        )
        if not (
            is_plain
            and loop.items.distinct
            and len(others) <= 2
            and len(kinds) <= _MOST_KINDS
            and size_of(test) <= _MOST_NODES
        ):
            return None
        passes = self._function_of(test, loop.local, *others)

        def bits(*values: Any) -> int:
            return sum(1 << kind for kind in kinds if passes(None, None, kind, *values))

        table: Any = Memo(lambda first: Memo(partial(bits, first))) if len(others) == 2 else Memo(bits)
        if len(others) == 2 and others[0].type.name == "piece" and not others[0].type.optional:
            table = [table[kind] for kind in (0, *kinds)]  # a plain list is quicker to index
        names = [tree.name_of(local) for local in others]
        passing = (
            written_out(unit.ref(table) + "".join(f"[{{{n}}}]" for n in range(len(names))), INT, *names)
            if names
            else None
        )
        of_each = unit.ref([1 << kind for kind in (0, *kinds)].__getitem__)  # quicker than a tuple's
        held = replace(written_out(f"sum(map({of_each}, {{0}}))", INT, loop.items), span=loop.items.span)
        return written_out(_COUNTING, INT, held, passing or tree.Constant(type=INT, constant=bits()))

    def screened(self, node: tree.Comprehension) -> tree.Comprehension:
        """For pieces that need enough of their like in the same list, as the start of a run does: one sum
        shows whether any has, and if none has the loop is left out.
        """
        first, *later = node.loops
        tests, locals_ = node.loops[-1].tests, [loop.local for loop in node.loops]
        match tests[0] if tests else None:
            case tree.Compare("==" | ">=" | ">", tree.Call(function, (held, passing)), least) if (
                function.python == _COUNTING and isinstance(held, tree.Call)
            ):
                reads = self._unit.reads(passing, least)
            case _:
                return node
        if not (
            is_simple(tree.unconverted(first.items))
            and self._screens < _MOST_SCREENS
            and tree.shape(held.arguments) == tree.shape((first.items,))
            and all(loop.items.is_constant for loop in later)
            and not any(loop.tests for loop in node.loops[:-1])
            and prod(len(loop.items.constant) for loop in later) * len(self._kinds) <= _MOST_LANES
            and reads.is_pure
            and reads.locals <= {*locals_}
            and not (reads.fails or reads.loops or least.type.optional or first.local.type.optional)
        ):
            return node
        self._screens += 1
        cases = [*product(self._kinds, *(loop.items.constant for loop in later))]
        alike, wanted = (self._function_of(part, *locals_) for part in (passing, least))
        adds, carries = [0] * (len(self._kinds) + 1), 0
        # Each case has a lane of the sum, whose top bit is set once its piece and enough like it are in.
        for lane, case in zip(count(0, _LANE_BITS), cases, strict=False):
            adds[case[0]] += _FULL - min(max(wanted(None, None, *case), 0), _FULL) << lane
            carries |= _FULL << lane
            bits = alike(None, None, *case)
            for kind in self._kinds:
                adds[kind] += (bits >> kind & 1) << lane
        summed = f"sum(map({self._unit.ref(adds.__getitem__)}, {{0}})) & {self._unit.ref(carries)}"
        items = written_out(
            f"({{0}} if len({{0}}) >= {_FULL} or {summed} else ())", first.items.type, first.items
        )
        items = replace(items, size=first.items.size, distinct=True, span=first.items.span)
        return replace(node, loops=(replace(first, items=items), *later))
