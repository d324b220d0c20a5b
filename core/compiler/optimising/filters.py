"""Picking pieces out of a list by a test that rests on a few plain values.

Which kinds pass is worked out once for each combination of those values. Counting those of a list without
twins is then one operation on bits.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from turnout.core.compiler.optimising.folding import size_of
from turnout.core.compiler.unit import Unit
from turnout.core.language import tree
from turnout.core.language.signatures import Function
from turnout.core.language.tree import Expr, Local
from turnout.core.language.types import BOOL, INT, SCALARS, Type
from turnout.core.runtime.memos import Memo

_MOST_KINDS = 128
_MOST_NODES = 60


def _python(template: str, type: Type, *arguments: Expr) -> Expr:
    return tree.Call(
        Function("(optimised)", "", (), type, template, "", (*range(len(arguments)),)), arguments, type=type
    )


def counted_by_bits(unit: Unit, items: tree.Comprehension, function_of: Callable[..., Any]) -> Expr | None:
    """`count(items)`. `function_of` makes an expression into a function of some locals."""
    loop, kinds = items.loops[0], range(1, len(unit.deck.kinds))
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
    passes = function_of(test, loop.local, *others)

    def bits(*values: Any) -> int:
        return sum(1 << kind for kind in kinds if passes(None, None, kind, *values))

    table: Any = Memo(lambda first: Memo(partial(bits, first))) if len(others) == 2 else Memo(bits)
    if len(others) == 2 and others[0].type.name == "piece" and not others[0].type.optional:
        table = [table[kind] for kind in (0, *kinds)]  # a plain list is quicker to index
    names = [tree.name_of(local) for local in others]
    passing = (
        _python(unit.ref(table) + "".join(f"[{{{n}}}]" for n in range(len(names))), INT, *names)
        if names
        else None
    )
    of_each = unit.ref(tuple(1 << kind for kind in (0, *kinds)).__getitem__)
    held = replace(_python(f"sum(map({of_each}, {{0}}))", INT, loop.items), span=loop.items.span)
    return _python("({0} & {1}).bit_count()", INT, held, passing or tree.Constant(type=INT, constant=bits()))
