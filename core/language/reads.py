"""What an expression rests on."""

from __future__ import annotations

import re
from typing import NamedTuple

from turnout.core.language import tree
from turnout.core.language.effects import Words
from turnout.core.language.fuel import PAID_UP_FRONT
from turnout.core.language.signatures import Gives
from turnout.core.language.tree import Local, Node
from turnout.core.limits import LIST_ITEMS

_ME = re.compile(r"\bme\b")


class Reads(NamedTuple):
    """`state` has the zones and vars, and the built-in names that change in play, each after an @."""

    locals: frozenset[Local] = frozenset()
    state: frozenset[str] = frozenset()
    actions: frozenset[str] = frozenset()  # those that it asks about, with `can`
    me: bool = False
    opaque: bool = False  # it uses a plugin or chance
    fails: bool = False  # it can raise a fault, or burns fuel as it goes
    loops: bool = False

    def __or__(self, other: Reads) -> Reads:
        if other is NO_READS or self is NO_READS:
            return self if other is NO_READS else other
        return Reads(*map(_either, self, other))  # type: ignore[arg-type]

    @property
    def is_pure(self) -> bool:
        """Its locals alone settle it."""
        return not (self.state or self.actions or self.me or self.opaque)


def _either(a: object, b: object) -> object:
    return a | b  # type: ignore[operator]


NO_READS, _FAILS = Reads(), Reads(fails=True)


class Reader:
    """Remembers its answers, since trees share helpers."""

    def __init__(self) -> None:
        self._known: dict[Node, Reads] = {}

    def __call__(self, *nodes: Node | None) -> Reads:
        found = NO_READS
        for node in nodes:
            if node is not None:
                if node not in self._known:
                    self._known[node] = self._of(node)
                found |= self._known[node]
        return found

    def _of(self, node: Node) -> Reads:
        if isinstance(node, Words) or (isinstance(node, tree.Value) and node.is_constant):
            return NO_READS  # words are filled in apart, and cannot upset a game
        below = self(*tree.children(node))
        match node:
            case tree.Name():
                return Reads(locals=frozenset([node.local]))
            case tree.Me():
                return Reads(me=True)
            case tree.Stored():
                return below | Reads(state=frozenset([node.name]))
            case tree.Piles():
                return below | Reads(state=frozenset(node.piles))
            case tree.HelperCall() | tree.Derived():
                body = self(node.helper.body)
                body |= (
                    Reads(state=frozenset([node.helper.name])) if isinstance(node, tree.Derived) else NO_READS
                )
                me = body.me and (isinstance(node, tree.HelperCall) or node.owner is None)
                return below | body._replace(
                    locals=frozenset(), me=me, fails=body.fails or node.helper.charge > 0
                )
            case tree.Comprehension():
                bound = {loop.local for loop in node.loops}
                fails = below.fails or any(loop.charge for loop in node.loops) or node.size >= LIST_ITEMS
                return below._replace(locals=below.locals - bound, fails=fails, loops=True)
            case tree.Call():
                return below | _of_call(node)
            case tree.Can():
                return below | Reads(actions=frozenset([node.action]), fails=True, loops=True)
            case tree.PluginCall():
                return below | Reads(opaque=True, fails=True)
        return below | _FAILS if _can_be_wrong(node) or _can_be_long(node) else below


def _is_long(node: tree.Value) -> bool:
    return (node.type.name == "list" or node.type.is_zone) and node.size > PAID_UP_FRONT


def _of_call(node: tree.Call) -> Reads:
    function, first = node.function, node.arguments[0] if node.arguments else None
    pays = bool(function.steps_each and first and any(map(_is_long, node.arguments)))
    takes_a_zone = node.type.is_zone and isinstance(function.gives, Gives)
    return Reads(
        state=frozenset([f"@{function.name}"] if function.needs == "table" else ()),
        me=isinstance(function.python, str) and bool(_ME.search(function.python)),
        opaque=function.needs == "chance",
        fails=function.fails or pays or takes_a_zone,
    )


def can_fault(node: Node) -> bool:
    """Whether it can fail other than by running out of fuel or room."""
    waiting, seen = [node], set[tree.Helper]()
    while waiting:
        for part in tree.walk(waiting.pop()):
            if isinstance(part, tree.HelperCall | tree.Derived) and part.helper not in seen:
                seen.add(part.helper)
                waiting.append(part.helper.body)
            if isinstance(part, tree.Can | tree.PluginCall) or _can_be_wrong(part):
                return True
            if isinstance(part, tree.Call) and (part.function.fails or part.type.is_zone):
                return True
    return False


def _can_be_wrong(node: Node) -> bool:
    match node:
        case tree.Arithmetic():
            return node.operator == "*" or (
                node.operator in ("//", "%") and node.right.constant in _NO_DIVISOR
            )
        case tree.Converted():
            return node.how in ("some", "all_some", "whole")
        case tree.Item():
            return node.type.is_zone
    return False


def _can_be_long(node: Node) -> bool:
    match node:
        case tree.Converted():
            return node.how in _COPYING and _is_long(node)
        case tree.Joined():
            return node.size > PAID_UP_FRONT
        case tree.Stretch():
            return _is_long(node.items)
        case tree.Compare():
            return _is_long(node.left) or _is_long(node.right)
    return False


_COPYING = ("pieces", "present", "seats")
_NO_DIVISOR = (0, tree.UNKNOWN)
