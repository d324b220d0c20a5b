"""What can be told of an expression before any game is played."""

from __future__ import annotations

import ast
import itertools
import math
import operator
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from turnout.core.language.deck import Deck
from turnout.core.table_rules.syntax import called, inlined, parse
from turnout.core.table_rules.unfit import Unfit

UNKNOWN: Any = object()

# Past these, anything is taken to be possible.
_STEPS, _STEPS_IN_ALL = 60_000, 400_000  # for one question, and for all of them
_FEW_CASES = 500
_LITERALS = {"true": True, "false": False, "none": None}
_ARITHMETIC: dict[type, Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
_ORDERINGS: dict[type, Callable[[int, int], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
Known = Mapping[str, Any]  # values by the text of what has them


class Piece(NamedTuple):
    number: int


class Evaluator:
    """Everything that depends on the position is UNKNOWN, unless it is given."""

    def __init__(self, book: Mapping[str, Any], deck: Deck) -> None:
        self._book, self._deck = book, deck
        self._own = {
            str(name) for part in ("options", "zones", "vars", "define") for name in book.get(part, ())
        }
        types = [attribute.type for attribute in deck.attributes.values()]
        self._words = {word for type in types for word in type.words or type.element.words or ()}
        holders = {**book.get("zones", {}), **book.get("vars", {})}
        self._attributes = {*deck.attributes, "kind"} - {n for n, node in holders.items() if "per" in node}
        self._texts: dict[ast.AST, str] = {}
        self._steps = self._spent = 0
        self.used_none = False  # whether the last value did arithmetic with none, which fails in play

    def _tree(self, text: object, hidden: Collection[str]) -> ast.expr:
        self._steps, self.used_none = 0, False
        helpers = self._book.get("define", {})
        with suppress(Unfit):
            if any(isinstance(node, ast.Name) and node.id in helpers for node in ast.walk(parse(text))):
                return parse(inlined(text, helpers, hidden))
        return parse(text)

    def value(self, text: object, known: Known) -> Any:
        return self._value(self._tree(text, known), known)

    def by_kind(self, text: object, name: str = "piece", known: Known | None = None) -> dict[str, Any]:
        """Its value for each kind, whether or not the game has copies."""
        known = dict(known or {})
        tree = self._tree(text, [name, *known])
        columns, values, by_looks = self._columns_read(tree, name), {}, {}
        for kind, number in self._deck.numbers.items():
            looks = tuple(column[number] for column in columns)
            if looks not in by_looks:
                self._steps, known[name] = 0, Piece(number)
                by_looks[looks] = self._value(tree, known)
            values[kind] = by_looks[looks]
        return values

    def _columns_read(self, tree: ast.expr, name: str) -> list[Sequence[Any]]:
        """The attributes that it reads of a piece. Kinds that are alike in these have one value."""
        nodes, attributes = list(ast.walk(tree)), self._deck.attributes
        read = [
            node.attr
            for node in nodes
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) == name
        ]
        uses = sum(isinstance(node, ast.Name) and node.id == name for node in nodes)
        if uses > len(read) or not attributes.keys() >= set(read):
            return [self._deck.kinds]
        return [attributes[each].values for each in set(read)]

    def kinds_failing(self, text: object, name: str) -> list[str]:
        """The kinds in the game for which it does arithmetic with none."""
        tree, failing = self._tree(text, [name]), []
        for kind, number in self._deck.numbers.items():
            self._steps, self.used_none = 0, False
            self._value(tree, {name: Piece(number)})
            failing += [kind] if self.used_none and self._deck.counts[number] else []
        return failing

    def can_hold(self, text: object, pieces: Collection[str] = (), hidden: Collection[str] = ()) -> bool:
        """False only if no position can make it true. `pieces` are names that are never none."""
        tree, own = self._tree(text, [*pieces, *hidden]), self._own
        self._own = own | {*pieces, *hidden}
        try:
            return self._spent > _STEPS_IN_ALL or self._can_hold([tree], pieces)
        finally:
            self._spent += self._steps
            self._own = own

    def _can_hold(self, tests: list[ast.expr], pieces: Collection[str] = ()) -> bool:
        domains = self._domains(tests, pieces)
        if math.prod(map(len, domains.values())) > _FEW_CASES:  # what fails by itself need not be combined
            domains = {
                text: [value for value in values if self._may_hold(tests, {text: value})]
                for text, values in domains.items()
            }
        for values in itertools.product(*domains.values()):
            known = dict(zip(domains, values, strict=True))
            if self._steps > _STEPS or self._may_hold(tests, known):
                return True
        return False

    def _may_hold(self, tests: list[ast.expr], known: Known) -> bool:
        return all(_truth(self._value(test, known)) is not False for test in tests)

    def _domains(self, tests: list[ast.expr], pieces: Collection[str]) -> dict[str, list[Any]]:
        """For each piece and count that the tests read, enough values to show all that they can do."""
        deck, nodes = self._deck, [node for test in tests for node in ast.walk(test)]
        self._steps += len(nodes)
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        read = [n for n in nodes if isinstance(n, ast.Attribute) and n.attr in self._attributes]
        holders = [node.value for node in read]
        for node in nodes:
            if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq):
                kind = getattr(node.comparators[0], "value", None)
                if isinstance(kind, str) and kind in deck.numbers and kind not in self._words:
                    holders += [] if isinstance(node.left, ast.Attribute) else [node.left]
        attributes = sorted({node.attr for node in read})
        named = {*constants, *(node.id for node in nodes if isinstance(node, ast.Name))}
        alike = {
            (kind in named and kind, *(self._attribute(Piece(n), name) for name in attributes)): Piece(n)
            for kind, n in deck.numbers.items()
            if deck.counts[n]
        }
        domains: dict[str, list[Any]] = {}
        looped = {self._text(node.target) for node in nodes if isinstance(node, ast.comprehension)}
        for text in (text for text in map(self._text, holders) if text not in looped):
            domains[text] = [*alike.values()] if text in pieces else [*alike.values(), None]
        if any(isinstance(node, ast.Name) and node.id == "player_count" for node in nodes):
            players = self._book["players"]
            domains["player_count"] = list(range(players["min"], players["max"] + 1))
        edges = {c + step for c in constants if type(c) is int for step in (-1, 0, 1)} | {0, 1}
        counts = [node for node in nodes if isinstance(node, ast.Call) and called(node) == "count"]
        for text in dict.fromkeys(map(self._text, counts)):
            uses = [node for node in counts if self._text(node) == text]
            if all(self._is_plainly_compared(use, nodes) for use in uses):
                most = len(deck.pieces) if self._is_zone(uses[0].args[0]) else max(edges)
                domains[text] = sorted(edge for edge in edges if 0 <= edge <= most)
        return domains

    @staticmethod
    def _is_plainly_compared(count: ast.Call, nodes: list[ast.AST]) -> bool:
        if len(count.args) != 1 or isinstance(count.args[0], ast.GeneratorExp | ast.ListComp):
            return False
        sides = ([n.left, *n.comparators] for n in nodes if isinstance(n, ast.Compare))
        beside = next((side for side in sides if count in side), None)
        return beside is not None and all(each is count or isinstance(each, ast.Constant) for each in beside)

    def _is_zone(self, node: ast.expr) -> bool:
        zone = self._book.get("zones", {}).get(getattr(node, "attr", None) or getattr(node, "id", None))
        return zone is not None and "piles" not in zone

    def _text(self, node: ast.expr) -> str:
        if node not in self._texts:
            self._texts[node] = ast.unparse(node)
        return self._texts[node]

    def _attribute(self, piece: Piece, name: str) -> Any:
        values = self._deck.kinds if name == "kind" else self._deck.attributes[name].values
        return values[piece.number]

    def _value(self, node: ast.expr, known: Known) -> Any:
        self._steps += 1
        if (
            isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.Attribute)
            and self._text(node) in known
        ):
            return known[self._text(node)]
        match node:
            case ast.Constant(value=value):
                return value if isinstance(value, int | str) else UNKNOWN
            case ast.Name(id=name):
                is_word = name not in self._own and (name in self._words or name in self._deck.numbers)
                return _LITERALS.get(name, name if is_word else UNKNOWN)
            case ast.List(elts=items):
                return [self._value(item, known) for item in items]
            case ast.Attribute(value=holder, attr=name) if name in self._attributes:
                piece = self._value(holder, known)
                if piece is None:
                    return self._attribute(Piece(0), name) if name != "kind" else None
                return self._attribute(piece, name) if isinstance(piece, Piece) else UNKNOWN
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                truth = _truth(self._value(operand, known))
                return UNKNOWN if truth is None else not truth
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return self._worked(operator.neg, self._value(operand, known))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
                return self._worked(
                    _ARITHMETIC[type(op)], self._value(left, known), self._value(right, known)
                )
            case ast.BoolOp():
                return self._either(node, known)
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                truth = _truth(self._value(test, known))
                return UNKNOWN if truth is None else self._value(body if truth else otherwise, known)
            case ast.Compare(left=left, ops=ops, comparators=rest):
                values = [self._value(each, known) for each in (left, *rest)]
                answers = list(map(self._compared, ops, values, values[1:]))
                return False if False in answers else UNKNOWN if UNKNOWN in answers else True
            case ast.Call(func=ast.Name(id=name), args=arguments):
                return self._call(name, arguments, known)
        return UNKNOWN

    def _worked(self, function: Callable[..., int], *values: Any) -> Any:
        self.used_none |= None in values
        if all(isinstance(value, int) and abs(value) < 10**12 for value in values):
            with suppress(ZeroDivisionError):
                return function(*values)
        return UNKNOWN

    def _either(self, node: ast.BoolOp, known: Known) -> Any:
        deciding, unsure, value = isinstance(node.op, ast.Or), False, UNKNOWN
        for each in node.values:
            failed = self.used_none
            value = self._value(each, known)
            self.used_none = failed or (self.used_none and not unsure)
            if _truth(value) is deciding:
                return UNKNOWN if unsure and deciding and value is not True else value
            unsure |= _truth(value) is None
        return UNKNOWN if unsure else value

    def _call(self, name: str, arguments: list[ast.expr], known: Known) -> Any:
        if name in ("any", "count") and len(arguments) == 1 and self._steps <= _STEPS:
            loop = arguments[0]
            if isinstance(loop, ast.GeneratorExp | ast.ListComp):
                tests = [test for clause in loop.generators for test in clause.ifs]
                tests += [loop.elt] if name == "any" else []
                names = [ast.unparse(clause.target) for clause in loop.generators]
                zones = [n for n, c in zip(names, loop.generators, strict=True) if self._is_zone(c.iter)]
                own, self._own = self._own, self._own | set(names)
                possible = self._can_hold(tests, zones)
                self._own = own
                return UNKNOWN if possible else 0
        if name == "seat" and len(arguments) == 1 and "player" in known and "player_count" in known:
            return self._worked(operator.mod, self._value(arguments[0], known), known["player_count"])
        functions: dict[tuple[str, int], Any] = {("min", 2): min, ("max", 2): max, ("abs", 1): abs}
        if function := functions.get((name, len(arguments))):
            return self._worked(function, *(self._value(argument, known) for argument in arguments))
        return UNKNOWN

    def _compared(self, op: ast.cmpop, left: Any, right: Any) -> Any:
        if left is UNKNOWN or right is UNKNOWN:
            return UNKNOWN
        if type(op) in _ORDERINGS:
            if left is None or right is None:
                return False
            both = isinstance(left, int) and isinstance(right, int)
            return _ORDERINGS[type(op)](left, right) if both else UNKNOWN
        if isinstance(op, ast.In | ast.NotIn):
            if type(right) not in (list, tuple):
                return UNKNOWN
            answers = [self._equal(left, item) for item in right]
            answer = True if True in answers else UNKNOWN if UNKNOWN in answers else False
        else:
            answer = self._equal(left, right)
        return UNKNOWN if answer is UNKNOWN else answer == isinstance(op, ast.In | ast.Eq | ast.Is)

    def _equal(self, left: Any, right: Any) -> Any:
        types = {type(left), type(right)}
        if UNKNOWN in (left, right) or types == {Piece} or types & {list, tuple}:
            return UNKNOWN
        if None in (left, right) or len(types) == 1 or types == {int, bool}:
            return left == right
        one, other = (self._deck.kinds[v.number] if isinstance(v, Piece) else str(v) for v in (left, right))
        return one == other


def _truth(value: Any) -> bool | None:
    return None if value is UNKNOWN else isinstance(value, Piece) or bool(value)
