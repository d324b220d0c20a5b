"""From tree to tree: inlines small helpers, and works out what the number of players settles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from turnout.core.language import tree
from turnout.core.language.effects import Words
from turnout.core.language.reads import Reader
from turnout.core.language.signatures import Function
from turnout.core.language.tree import UNKNOWN, Constant, Expr, Local, Node
from turnout.core.language.types import BOOL, SCALARS, Type

AnyNode = TypeVar("AnyNode", bound=Node)
_INLINED_NODES = 80
_UNROLLED_NODES = 120

# A sketch that is made at most once, however often it is named. Its `count` has its open and its dead ends.
AT_HAND = "[at hand]"


def size_of(node: Node) -> int:
    return sum(1 for _ in tree.walk(node))


def is_simple(node: Expr | None) -> bool:
    """Costs no more than a local."""
    if isinstance(node, tree.Stored):
        return is_simple(node.owner)
    if isinstance(node, tree.Call) and node.function.name == AT_HAND:
        return True
    return node is None or node.is_constant or isinstance(node, tree.Name | tree.Me)


def substituted(node: Any, values: Mapping[Local, Expr]) -> Any:
    if isinstance(node, tree.Name) and node.local in values and not node.is_constant:
        return values[node.local]
    return tree.rebuilt(node, lambda child: substituted(child, values))


def written_out(template: str, type: Type, *arguments: Expr, fails: bool = False) -> Expr:
    """A node for a template of the compiler's own."""
    function = Function("(optimised)", "", (), type, template, "", (*range(len(arguments)),), fails=fails)
    return tree.Call(function, arguments, type=type)


def _constant(like: Expr, value: Any) -> Expr:
    return Constant(type=like.type, span=like.span, constant=value, size=like.size, distinct=like.distinct)


class Folder:
    """`work_out` gives the value of an expression that reads nothing, or UNKNOWN if that fails. `rewrite`
    has the last word on each node.
    """

    def __init__(
        self, players: int, reads: Reader, work_out: Callable[[Expr], Any], rewrite: Callable[[Any], Any]
    ) -> None:
        self._rewrite = rewrite
        self._players, self._reads, self._work_out = players, reads, work_out
        self._done: dict[Node, Any] = {}

    def __call__(self, node: AnyNode) -> AnyNode:
        if node not in self._done:
            settled = isinstance(node, Words) or (isinstance(node, tree.Value) and node.is_constant)
            folded = node if settled else self._rewrite(self._folded(tree.rebuilt(node, self)))
            self._done[node] = self._done[folded] = folded
        return self._done[node]  # type: ignore[no-any-return]

    def _folded(self, node: Any) -> Any:
        match node:
            case tree.HelperCall():
                return self._inlined(node)
            case tree.Conditional(test) if test.is_constant:
                return node.then if test.constant else node.otherwise
            case tree.And() | tree.Or():
                return _without_constants(node)
            case tree.Call(function) if function.name in ("player_count", "players"):
                return _constant(node, tuple(range(self._players)) if node.type.item else self._players)
            case tree.Call(function, (tree.Comprehension((loop,), result),)) if function.name in (
                "any",
                "all",
            ):
                if loop.items.is_constant and len(loop.items.constant) * size_of(node) <= _UNROLLED_NODES:
                    return self._unrolled(function.name == "all", loop, result)
        if isinstance(node, tree.Value) and node.type.name in SCALARS and (parts := tree.children(node)):
            is_known = all(part.is_constant for part in parts if isinstance(part, tree.Value))
            if is_known and self._reads(node).is_pure and (value := self._work_out(node)) is not UNKNOWN:  # type: ignore[arg-type]
                return _constant(node, value)  # type: ignore[arg-type]
        return node

    def _inlined(self, call: tree.HelperCall) -> Expr:
        helper = call.helper
        if helper.charge or size_of(body := self(helper.body)) > _INLINED_NODES:
            return call
        uses = Counter(node.local for node in tree.walk(body) if isinstance(node, tree.Name))
        for parameter, argument in zip(helper.parameters, call.arguments, strict=True):
            reads = self._reads(argument)
            is_cheap = not (reads.fails or reads.loops or self._reads(body).loops)
            is_sure = parameter in _surely_read(body) and not reads.opaque
            if not (is_simple(argument) or (uses[parameter] <= 1 and (is_cheap or is_sure))):
                return call
        return self(substituted(body, dict(zip(helper.parameters, call.arguments, strict=True))))  # type: ignore[no-any-return]

    def _unrolled(self, every: bool, loop: tree.Loop, result: Expr) -> Expr:
        tests: list[Expr] = []
        for item in loop.items.constant:
            value = {loop.local: Constant(type=loop.local.type, constant=item)}
            *filters, test = (substituted(part, value) for part in (*loop.tests, result))
            passes = tree.And(tuple(filters), type=BOOL)
            tests.append(
                tree.Or((tree.Not(passes, type=BOOL), test), type=BOOL)
                if every
                else tree.And((passes, test), type=BOOL)
            )
        return self((tree.And if every else tree.Or)(tuple(tests), type=BOOL))


def _surely_read(node: Node) -> set[Local]:
    """The locals that it reads whatever happens, outside any loop."""
    match node:
        case tree.Value() if node.is_constant:
            return set()
        case tree.Name():
            return {node.local}
        case tree.Comprehension():
            return _surely_read(node.loops[0].items)
        case tree.And() | tree.Or() | tree.FirstOf() | tree.Conditional():
            return _surely_read(tree.children(node)[0])
        case tree.Call(function) if function.name == "next_player":
            return set()
    return set().union(*map(_surely_read, tree.children(node)))


def _without_constants(node: tree.And | tree.Or) -> Expr:
    deciding, kept = isinstance(node, tree.Or), []
    for operand in node.operands:
        if operand.constant is not (not deciding):
            kept.append(operand)
        if operand.constant is deciding:
            break
    return (
        replace(node, operands=tuple(kept))
        if len(kept) > 1
        else kept[0]
        if kept
        else _constant(node, not deciding)
    )
