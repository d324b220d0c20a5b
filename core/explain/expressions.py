"""A checked expression in English.

Each node is written once, and only short helpers are written out where they are used, so a phrase is never
much longer than its source.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, assert_never

from turnout.core.explain import comparisons, loops
from turnout.core.explain.nouns import Nouns
from turnout.core.explain.phrase import (
    Phrase,
    Sort,
    being,
    clause,
    denied,
    having,
    one_of,
    owned,
    quoted,
)
from turnout.core.language import tree
from turnout.core.language.rulebook import Rulebook
from turnout.core.language.signatures import Takes
from turnout.core.language.tree import Expr, Helper, Local, Node, unconverted
from turnout.core.language.types import Type
from turnout.core.messages import series, spaced, with_article

_OPERATORS = {
    "+": "{0} plus {1}",
    "-": "{0} minus {1}",
    "*": "{0} times {1}",
    "//": "{0} divided by {1}, rounded down",
    "%": "the remainder when {0} is divided by {1}",
}
_SHORT_HELPER, _SHORT_ARGUMENT = 12, 60  # nodes and letters
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


class Phraser:
    def __init__(self, book: Rulebook) -> None:
        self.book, self.deck, self.nouns = book, book.deck, Nouns(book)
        self.me = Phrase("you")
        self.names: dict[Local, Phrase] = {}
        self.mentioned: set[str] = set()  # the paths of the helpers and routines that a phrase has named
        self.settled: set[Local] = set()
        self._sorts: dict[Helper, Sort | None] = {}
        self._lengths: dict[Helper, int] = {}

    def name_item(self, local: Local, scope: Iterable[Node]) -> Phrase:
        """A loop's item is "that card", unless what is said inside the loop already has one."""
        noun = self.nouns.of(local.type)
        outer = (node.local for node in tree.walk(*scope) if isinstance(node, tree.Name))
        taken = (self.names[each].words for each in outer if each is not local and each in self.names)
        if noun == "one" or any(f"that {noun}" in words for words in taken):
            self.names[local] = Phrase(f"{noun} {quoted(local.name)}".removeprefix("one "))
        else:
            self.names[local] = Phrase(f"that {noun}")
        return self.names[local]

    def value(self, node: Expr) -> Phrase:
        if node.type.name in ("int", "text", "piece") and self.is_settled(node):
            return self.constant(node.constant, node.type)
        match node:
            case tree.Constant():
                return self.constant(node.constant, node.type)
            case tree.Option():
                return Phrase(f"the option {quoted(node.name)}")
            case tree.Name():
                return self.names.get(node.local) or Phrase(f"the {spaced(node.local.name)}")
            case tree.Me():
                return self.me
            case tree.Stored():
                return self.stored(node.name, node.owner, node.type)
            case tree.Derived(helper=Helper(name="scoring.score")):
                return self._held("score", node.owner)
            case tree.Derived():
                return self.stored(node.helper.name, node.owner, node.type)
            case tree.Piles():
                return self._held(f"{spaced(node.name)} piles", node.owner)
            case tree.HelperCall():
                return self._helper(node)
            case tree.Attribute():
                piece = self.value(node.piece)
                if node.type.name == "bool":
                    return being(piece.tight, spaced(node.name))
                return piece if node.name == "kind" else Phrase(owned(piece, spaced(node.name)))
            case tree.Coordinate():
                return Phrase(owned(self.value(node.cell), "column" if node.axis == "x" else "row"))
            case tree.SeatNumber():
                return Phrase(owned(self.value(node.seat), f"{node.name} number"))
            case tree.EndOf():
                return self._end(node.zone, node.top, node.written.startswith(("first", "last")))
            case tree.PieceAt():
                return self._item(node.zone, node.place, node.type)
            case tree.Item():
                return self._item(node.items, node.index, node.type)
            case tree.Stretch():
                return self._stretch(node)
            case tree.ListOf():
                return Phrase(series([self.value(item).tight for item in node.items]))
            case tree.Comprehension():
                return loops.listed(self, node)
            case tree.Arithmetic():
                return self._round_the_table(node) if node.left.type.name == "seat" else self._sum(node)
            case tree.Joined():
                return Phrase(f"{self.members(node.left)} followed by {self.members(node.right)}", True)
            case tree.Compare():
                return comparisons.compared(self, node)
            case tree.Not():
                return denied(self.test(node.operand))
            case tree.And() | tree.Or():
                word = "and" if isinstance(node, tree.And) else "or"
                return comparisons.combined(self, [self.test(part) for part in node.operands], word)
            case tree.FirstOf():
                lack = "that is 0" if node.type.name == "int" else "there is none"
                return Phrase(
                    f", or if {lack}, ".join(self.value(part).tight for part in node.operands), True
                )
            case tree.Conditional():
                return self._conditional(node)
            case tree.Converted():
                return self._converted(node)
            case tree.Call():
                return loops.folded(self, node) or self._call(node)
            case tree.Can():
                seat, action = self.value(node.seat).tight, quoted(node.action)
                return clause(f"{seat} could {action}", f"{seat} could not {action}")
            case tree.PluginCall():
                return Phrase(f"what the plugin's {quoted(node.name)} gives{self.given(node.arguments)}")
        assert_never(node)

    def test(self, node: Expr) -> Phrase:
        """Any value as a condition."""
        while isinstance(node, tree.Converted) and node.how in ("truth", "pieces"):
            node = node.operand
        if (body := self.unfolded(node)) is not node:
            return self.test(body)
        if isinstance(node, tree.Attribute) and self._is_never_zero(node):
            piece, sorts = self.value(node.piece).tight, self.nouns.sorts_with(node.name)
            return one_of(piece, sorts) if sorts else having(piece, spaced(node.name))
        if isinstance(node, tree.Comprehension) and (some := loops.exists(self, node)):
            return some
        if isinstance(node, tree.Stored) and node.type.name == "bool" and node.name.startswith("has_"):
            return self.has_done(node.name, node.owner)
        said = (
            Phrase(f"the option {quoted(node.name)}") if isinstance(node, tree.Option) else self.value(node)
        )
        if said.denial:
            return said
        words = said.tight
        if node.type.name == "bool":
            on, off = ("on", "off") if isinstance(node, tree.Option) else ("true", "not true")
            return clause(f"{words} is {on}", f"{words} is {off}")
        if node.type.is_zone:
            return denied(being(words, "empty"))
        if node.type.name == "list":
            return clause(f"there are any of {words}", f"there are none of {words}")
        if node.type.name == "int":
            return denied(being(words, "0 or missing" if node.type.optional else "0"))
        return self.presence(words)

    def presence(self, words: str) -> Phrase:
        thing = words.removeprefix("the ")
        if thing == words:
            return clause(f"{words} has a value", f"{words} has no value")
        return clause(f"there is {with_article(thing)}", f"there is no {thing}")

    def _is_never_zero(self, node: tree.Attribute) -> bool:
        attribute = self.deck.attributes.get(node.name)
        return bool(attribute and node.type.name in ("int", "text") and 0 not in attribute.values)

    def has_done(self, flag: str, owner: Expr | None) -> Phrase:
        """A flag such as `has_drawn`."""
        who = self.value(owner).tight if owner else "somebody"
        verb, done = "have" if who == "you" else "has", spaced(flag.removeprefix("has_"))
        return clause(f"{who} {verb} {done}", f"{who} {verb} not {done}" if owner else f"nobody has {done}")

    def members(self, node: Expr) -> str:
        """A list, or a zone as the pieces that it holds."""
        bare = unconverted(node)
        if bare.type.is_zone:
            return f"the {self.deck.plural} {self.within(bare)}"
        return self.value(node).tight

    def within(self, zone: Expr) -> str:
        return f"{'on' if zone.type.is_grid else 'in'} {self.value(zone).tight}"

    def given(self, arguments: Sequence[Expr]) -> str:
        return f" for {series([self.value(each).tight for each in arguments])}" if arguments else ""

    def constant(self, value: Any, type: Type) -> Phrase:
        if value is None:
            return Phrase("nobody" if type.name == "seat" else "nothing")
        if isinstance(value, tuple | list):
            return Phrase(series([self.constant(item, type.element).words for item in value]))
        if isinstance(value, bool):
            return Phrase("true" if value else "false")
        if type.name == "piece":
            return Phrase(self.nouns.kind(value))
        if type.name == "seat":
            return Phrase(f"the player in seat {value}")
        return Phrase(str(value).replace("_", " ") or "“”")

    def stored(self, name: str, owner: Expr | None, type: Type) -> Phrase:
        if type.is_zone and name in self.book.zones:
            return self._held(self.nouns.zone(name), owner)
        if type.name == "bool":
            return Phrase(owned(self.value(owner), quoted(name)) if owner else quoted(name))
        return self._held(self.nouns.var(name, type), owner)

    def _held(self, thing: str, owner: Expr | None) -> Phrase:
        return Phrase(owned(self.value(owner), thing) if owner else f"the {thing}")

    def is_settled(self, node: Expr) -> bool:
        """A parameter may be constant in the one use that was checked, and not in the others."""
        names = (each.local for each in tree.walk(node) if isinstance(each, tree.Name))
        return node.is_constant and all(local in self.settled for local in names)

    def is_direction(self, node: Expr) -> bool:
        node = unconverted(node)
        if isinstance(node, tree.Stored):
            return node.name == self.book.seating.direction
        return isinstance(node, tree.Call) and node.function.name == "direction"

    def unfolded(self, node: Expr) -> Expr:
        """The body of a helper that is short enough to write out, with its parameters named."""
        while isinstance(call := unconverted(node), tree.HelperCall) and self._is_written_out(call.helper):
            given = list(tree.walk(*call.arguments))  # tried here, and said again if they are too long
            if len(given) > _SHORT_HELPER or sum(isinstance(each, tree.HelperCall) for each in given) > 1:
                break
            arguments = [self.value(each) for each in call.arguments]
            if any(len(each.words) > _SHORT_ARGUMENT for each in arguments):
                break
            self.names.update(zip(call.helper.parameters, arguments, strict=True))
            node = call.helper.body
        return node

    def _helper(self, call: tree.HelperCall) -> Phrase:
        if call.helper.name == "next_player":
            return Phrase("the next player")
        if (sort := self._sort_of(call.helper)) and self.nouns.sorts_of(sort.kinds) is not None:
            sort = sort._replace(piece=self.value(call.arguments[0]).tight)
            if said := comparisons.of_sort(self, sort):
                return said
        if (body := self.unfolded(call)) is not call:
            return self.value(body)
        self.mentioned.add(f"define.{call.helper.name}")
        return self.helper_named(call.helper, [self.value(each) for each in call.arguments])

    def _sort_of(self, helper: Helper) -> Sort | None:
        """The kinds of which it is true, if it asks only what its one piece is."""
        if [each.type.name for each in helper.parameters] != ["piece"] or helper.body.type.name != "bool":
            return None
        if helper not in self._sorts:
            mentioned, self.mentioned = self.mentioned, set()
            self.names[helper.parameters[0]] = Phrase("it")
            sort, self.mentioned = self.test(helper.body).sort, mentioned
            self._sorts[helper] = sort if sort and sort.piece == "it" else None
        return self._sorts[helper]

    def helper_named(self, helper: Helper, arguments: Sequence[Phrase]) -> Phrase:
        given = series([each.tight for each in arguments])
        if helper.body.type.name == "bool":
            name, whom = quoted(helper.name), f" for {given}" if arguments else ""
            if len(arguments) == 1 and helper.name.isalpha() and not helper.name.endswith("s"):
                return being(given, name)
            return clause(f"{name} is true{whom}", f"{name} is not true{whom}")
        return Phrase(
            f"the {spaced(helper.name).removesuffix(' of')}" + (f" for {given}" if arguments else "")
        )

    def _is_written_out(self, helper: Helper) -> bool:
        """The name of a value says more than its working would, if it takes nothing or sums up a loop."""
        has_loop = any(isinstance(node, tree.Loop) and node.tests for node in tree.walk(helper.body))
        is_value = helper.body.type.name != "bool" and not helper.body.is_constant
        is_named = helper.name == "next_player" or (is_value and (has_loop or not helper.parameters))
        return not is_named and self._length(helper) <= _SHORT_HELPER

    def _length(self, helper: Helper) -> int:
        """Its nodes, with those of the helpers that would be written out inside it."""
        if helper not in self._lengths:
            length = 0
            for node in tree.walk(helper.body):
                if isinstance(node, tree.Conditional):
                    length += _SHORT_HELPER
                elif isinstance(node, tree.HelperCall) and self._is_written_out(node.helper):
                    length += self._length(node.helper)
                length += not isinstance(node, tree.Converted)
            self._lengths[helper] = length
        return self._lengths[helper]

    def _end(self, items: Expr, last: bool, in_order: bool = False) -> Phrase:
        ends = ("bottom", "top") if items.type.name == "pile" and not in_order else ("first", "last")
        return Phrase(f"the {ends[last]} {self.nouns.of(items.type.element)} of {self.value(items).tight}")

    def _item(self, items: Expr, place: Expr, type: Type) -> Phrase:
        noun, where = self.nouns.of(type), self.value(items).tight
        if place.type.name == "cell":
            return Phrase(f"the {noun} on {self.value(place).tight} of {where}")
        index = place.constant if self.is_settled(place) else None
        if index in (0, -1):
            return self._end(items, index == -1)
        if index is not None and -len(_ORDINALS) <= index < len(_ORDINALS):
            ends = ("bottom", "top") if items.type.name == "pile" else ("start", "end")
            nth = _ORDINALS[index if index > 0 else -index - 1]
            return Phrase(f"the {nth} {noun} from the {ends[index < 0]} of {where}")
        return Phrase(f"the {noun} in {where} whose place, counting from 0, is {self.value(place).tight}")

    def _stretch(self, node: tree.Stretch) -> Phrase:
        items = unconverted(node.items)
        low, high = (end and end.constant for end in (node.low, node.high))
        ends = ("bottom", "top") if items.type.name == "pile" else ("first", "last")
        nouns, where = self.nouns.several(node.type.element), self.value(items).tight
        if not node.low and isinstance(high, int) and high > 1:
            return Phrase(f"the {ends[0]} {high} {nouns} of {where}")
        if not node.high and isinstance(low, int) and low < -1:
            return Phrase(f"the {ends[1]} {-low} {nouns} of {where}")
        bounds = (("from place", node.low), ("before place", node.high))
        span = " and ".join(f"{word} {self.value(end).tight}" for word, end in bounds if end)
        return Phrase(f"{self.members(items)} {span}, counting from 0", True) if span else self.value(items)

    def _sum(self, node: tree.Arithmetic) -> Phrase:
        left, right = self.value(node.left), self.value(node.right)
        if node.operator == "-" and left.words == "0":
            return Phrase(f"minus {right.tight}")
        before = unconverted(node.left)
        runs_on = isinstance(before, tree.Arithmetic) and {node.operator, before.operator} <= {"+", "-"}
        return Phrase(
            _OPERATORS[node.operator].format(left.words if runs_on else left.tight, right.tight), True
        )

    def _round_the_table(self, node: tree.Arithmetic) -> Phrase:
        if node.operator not in "+-":
            return self._sum(node)
        start, way = self.value(node.left).tight, "after" if node.operator == "+" else "before"
        if node.right.type.name == "seat":
            return Phrase(f"the number of seats from {self.value(node.right).tight} on to {start}")
        if self.is_direction(node.right):
            return Phrase(f"the player {way} {start} in the direction of play")
        seats = self.value(node.right)
        if seats.words == "1":
            return Phrase(f"the player {way} {start}")
        if seats.words.isdigit():
            return Phrase(f"the player {seats.words} seats {way} {start}")
        return Phrase(f"the player who is as many seats {way} {start} as {self.amount(seats)}")

    def amount(self, number: Phrase) -> str:
        """What follows "as many as"."""
        counted = number.words.removeprefix("the number of ")
        return f"there are {counted}" if counted != number.words and not number.loose else number.tight

    def _conditional(self, node: tree.Conditional) -> Phrase:
        if self.is_settled(node.test):
            return self.value(node.then if node.test.constant else node.otherwise)
        if node.type.name == "bool":
            test, then, otherwise = map(self.test, (node.test, node.then, node.otherwise))
            words = f"{then.words} in the case that {test.words}, and otherwise {otherwise.words}"
            return clause(
                words, f"{then.denial} in the case that {test.words}, and otherwise {otherwise.denial}", True
            )
        cases: dict[str, str] = {}  # a test that comes again can never be reached
        rest: Expr = node
        while isinstance(rest, tree.Conditional):
            cases.setdefault(self.test(rest.test).words, self._case(rest.then))
            rest = rest.otherwise
        listed = ", ".join(f"{then} if {test}" for test, then in cases.items())
        return Phrase(f"{listed}, and otherwise {self._case(rest)}", True)

    def _case(self, node: Expr) -> str:
        said = self.value(node)
        return said.tight if isinstance(unconverted(node), tree.Conditional) else said.alone

    def _converted(self, node: tree.Converted) -> Phrase:
        if node.how == "truth":
            return self.test(node.operand)
        if node.how == "pieces":
            return Phrase(self.members(node.operand))
        if node.how == "seat":
            return Phrase(f"the player in seat {self.value(node.operand).tight}")
        if node.how == "seats":
            return Phrase(f"the players in seats {self.value(node.operand).tight}")
        return self.value(node.operand)

    def _argument(self, takes: Type | Takes, node: Expr) -> str:
        if takes in (Takes.LIST, Takes.FLAT):
            return self.members(node)
        words = self.value(node).tight
        return f"route (of the kind that is {words})" if takes is Takes.ROUTE and " " in words else words

    def _call(self, node: tree.Call) -> Phrase:
        function = node.function
        if function.name == "seat":
            return self.value(node.arguments[0])
        if function.name == "position":
            items, item = unconverted(node.arguments[0]), self.value(node.arguments[1]).tight
            where = self.within(items) if items.type.is_zone else f"among {self.value(items).tight}"
            return Phrase(f"the number of {self.nouns.several(items.type.element)} {where} before {item}")
        words = [
            self._argument(takes, each) for takes, each in zip(function.takes, node.arguments, strict=False)
        ]

        def worded(denial: str) -> str:
            verbs = {verb: verb + denial for verb in ("is", "would", "could")}
            said = function.english.format(*words, noun=self.deck.noun, nouns=self.deck.plural, **verbs)
            return f"you are {said[7:]}" if said.startswith("you is ") else said

        return Phrase(worded(""), False, worded(" not") if node.type.name == "bool" else "")
