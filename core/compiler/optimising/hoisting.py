"""Takes out of a loop what does not vary in it."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import Any

from turnout.core.compiler.optimising.folding import is_simple
from turnout.core.language import tree
from turnout.core.language.effects import Words
from turnout.core.language.reads import Reader
from turnout.core.language.tree import Expr, Local, Node


def lifted(node: Any, varying: Collection[Local], reads: Reader, stand_in: Callable[[Expr], Expr]) -> Any:
    """The node, with `stand_in` applied to each of its largest parts that rest on none of those locals."""
    if isinstance(node, Words) or (isinstance(node, tree.Value) and node.is_constant):
        return node
    if isinstance(node, tree.Value) and reads(node).locals.isdisjoint(varying):
        return stand_in(node)  # type: ignore[arg-type]
    if isinstance(node, tree.Comprehension):
        varying = {*varying, *(loop.local for loop in node.loops)}
    if isinstance(node, tree.Call) and node.arguments and isinstance(node.arguments[0], tree.Comprehension):
        first = node.arguments[0]  # a function that goes through it needs it as it stands
        inner = {*varying, *(loop.local for loop in first.loops)}
        parts = iter([tree.rebuilt(first, lambda child: lifted(child, inner, reads, stand_in))])
        return tree.rebuilt(node, lambda child: next(parts, None) or lifted(child, varying, reads, stand_in))
    return tree.rebuilt(node, lambda child: lifted(child, varying, reads, stand_in))


def hoisted(node: Node, varying: Collection[Local], reads: Reader) -> tuple[dict[Local, Expr], Any]:
    """New locals for what can be worked out once, and the node with their names in those places."""
    found: dict[Any, tuple[Local, Expr]] = {}

    def stand_in(part: Expr) -> Expr:
        if is_simple(part) or reads(part).opaque:
            return part
        local, _ = found.setdefault(tree.shape(part), (tree.local_for("fixed", part), part))
        return tree.name_of(local)

    rest = lifted(node, varying, reads, stand_in)
    return dict(found.values()), rest
