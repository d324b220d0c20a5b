"""Where the pieces of a value lie and what they share, as far as its wording settles that."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import permutations

from turnout.core.language import tree
from turnout.core.language.tree import Expr, Helper

Part = Callable[[Expr], Expr]


def resolved(value: Expr) -> tuple[Expr, Part]:
    """What a value comes down to, through helpers and what the options settle.

    The function makes any part of that into an expression that can stand where the value does.
    """
    match value:
        case tree.Conditional(test) if test.is_constant:
            return resolved(value.then if test.constant else value.otherwise)
        case tree.HelperCall(helper, arguments):
            inner, part_of = resolved(helper.body)

            def through(part: Expr) -> Expr:
                body = part_of(part)
                if body.is_constant or (
                    isinstance(body, tree.Stored) and isinstance(body.owner, tree.Me | None)
                ):
                    return body
                narrowed = Helper(helper.name, helper.parameters, body, helper.charge)
                return tree.HelperCall(narrowed, arguments, type=body.type, span=body.span, size=body.size)

            return inner, through
    return value, lambda part: part


def whole_zone(items: Expr) -> Expr | None:
    """The zone, if the list has every copy that lies there of each kind in it."""
    inner, part_of = resolved(items)
    zone: Expr | None = None
    match inner:
        case tree.Converted("pieces", operand) if operand.type.name != "sketch":
            zone = operand
        case tree.Comprehension((loop,), result) if tree.is_name_of(result, loop.local):
            zone = whole_zone(loop.items)
        case tree.Call(function, (first,)) if function.name in ("unique", "reversed"):
            zone = whole_zone(first)
        case tree.Call(function, (tree.Comprehension((loop,)),)) if function.name == "sorted_by":
            zone = whole_zone(loop.items)
    return zone and part_of(zone)


def sought(pieces: Expr) -> Iterator[Expr]:
    """The names that an attribute of each of the pieces must equal."""
    match pieces:
        case tree.HelperCall(helper, arguments):
            given = dict(zip(helper.parameters, arguments, strict=True))
            yield from (given[word.local] for word in sought(helper.body) if isinstance(word, tree.Name))
        case tree.Comprehension((loop,), result) if tree.is_name_of(result, loop.local):
            for test in loop.tests:
                if isinstance(test, tree.Compare) and test.operator == "==":
                    for own, word in permutations(map(tree.unconverted, (test.left, test.right))):
                        is_own = isinstance(own, tree.Attribute) and tree.is_name_of(own.piece, loop.local)
                        yield from (
                            [word]
                            if is_own and isinstance(word, tree.Name) and word.local is not loop.local
                            else ()
                        )
