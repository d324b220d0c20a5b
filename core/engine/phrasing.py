"""An expression in English, for a rule whose author gave it no words.

Each part of an expression is visited once and written once, so a phrase is never much longer than its source.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from turnout.core.checker.parsing import Written, plain_name
from turnout.core.checker.scopes import Mistake
from turnout.core.compiler.program import Program as Unit
from turnout.core.engine import idioms
from turnout.core.engine.idioms import UNKNOWN
from turnout.core.language.types import BOOL, GRID, INT, PIECE, PILE, SEAT, Type, list_of
from turnout.core.messages import series, spaced
from turnout.core.runtime.layout import Holder, Var, Zone

_TEXT = Type("text")
_OF_ITEMS = ("count", "first", "last", "random", "unique", "without", "reversed", "sum", "min", "max")
_SIZES: dict[type[ast.cmpop], str] = {
    ast.Eq: "exactly",
    ast.Lt: "fewer than",
    ast.LtE: "at most",
    ast.Gt: "more than",
    ast.GtE: "at least",
}


class Phrase(NamedTuple):
    words: str
    type: Type = UNKNOWN
    loose: bool = False  # it needs brackets inside a longer phrase
    denial: str = ""  # of a condition, whose words are a whole clause
    having: tuple[str, str] | None = None  # a piece and its attribute, or a zone and what is counted in it

    @property
    def tight(self) -> str:
        return f"({self.alone})" if self.loose or self.denial else self.alone

    @property
    def alone(self) -> str:
        return f"whether {self.words}" if self.denial else self.words

    @property
    def item(self) -> Type:
        return PIECE if self.type.is_zone else self.type.item or UNKNOWN


Names = Mapping[str, Phrase]  # choices, parameters and the like


def quoted(name: str) -> str:
    return f"“{spaced(name)}”"


def _clause(words: str, denial: str, loose: bool = False) -> Phrase:
    return Phrase(words, BOOL, loose, denial)


def _denied(clause: Phrase) -> Phrase:
    return clause._replace(words=clause.denial, denial=clause.words)


def _being(subject: str, what: str) -> Phrase:
    verb = "are" if subject == "you" else "is"
    return _clause(f"{subject} {verb} {what}", f"{subject} {verb} not {what}")


def _owned(owner: Phrase, thing: str) -> str:
    if owner.words == "you":
        return f"your {thing}"
    is_short = not owner.loose and owner.words.count(" ") < 3 and " of " not in owner.words
    return f"{owner.words}'s {thing}" if is_short else f"the {thing} of {owner.tight}"


class Phraser:
    def __init__(self, unit: Unit) -> None:
        self._unit, self._deck = unit, unit.deck
        self._helpers = unit.rulebook.source.get("define", {})
        self._helper_types: dict[str, Type] = {}
        self.mentioned: dict[str, list[Type]] = {}  # helpers and routines by path, with what they were given

    def value(self, text: str, names: Names) -> Phrase:
        try:
            return self._phrase(Written(str(text)).parse(), names)
        except (Mistake, RecursionError):
            return Phrase(f"“{text}”")

    def test(self, text: str, names: Names) -> str:
        return self._truth(self.value(text, names)).words

    def use(self, section: str, name: str, arguments: Sequence[Phrase]) -> str:
        """Names a helper, a routine or a plugin's function."""
        self.mentioned.setdefault(f"{section}.{name}", [argument.type for argument in arguments])
        return quoted(name) + (f" for {series([each.tight for each in arguments])}" if arguments else "")

    def routine(self, text: str, names: Names) -> str:
        node = Written(text).parse()
        called, given = (node.func, node.args) if isinstance(node, ast.Call) else (node, [])
        return self.use("routines", _name_of(called), [self._phrase(each, names) for each in given])

    def noun(self, type: Type, plural: bool = False) -> str:
        if type.name == "piece":
            return self._deck.plural if plural else self._deck.noun
        nouns = {"seat": "player", "cell": "space", "int": "number", "pile": "pile"}
        return nouns.get(type.name, "one") + "s" * plural

    def local(self, name: str, type: Type, names: Names) -> Phrase:
        """What to call the item of a loop: 'that card', unless there already is one."""
        noun = self.noun(type)
        is_taken = any(each.words == f"that {noun}" for each in names.values())
        return Phrase(quoted(name) if is_taken or noun == "one" else f"that {noun}", type)

    def each(self, item: Phrase, items: Phrase) -> str:
        """What follows 'each' or 'every'."""
        noun = self.noun(item.type)
        if not item.words.startswith("that "):
            noun = item.words if noun == "one" else f"{noun} {item.words}"
        if items.words in ("the players", "the other players"):
            return noun if items.words == "the players" else f"other {noun}"
        return f"{noun} {'in' if items.type.is_zone else 'among'} {items.tight}"

    def members(self, items: Phrase) -> str:
        """A zone as the pieces that it holds."""
        return f"the {self._deck.plural} in {items.tight}" if items.type.is_zone else items.tight

    def _phrase(self, node: ast.expr, names: Names) -> Phrase:
        match node:
            case ast.Constant(value=str(word)):
                kind = self._deck.numbers.get(word)
                return Phrase(self._deck.names[kind], PIECE) if kind else Phrase(word, _TEXT)
            case ast.Constant(value=value):
                return Phrase(str(value), INT)
            case ast.Name():
                return names.get(_name_of(node)) or self._shared(_name_of(node))
            case ast.Attribute(value=ast.Name(id="table")):
                return self._shared(plain_name(node.attr))
            case ast.Attribute():
                return self._attribute(self._phrase(node.value, names), plain_name(node.attr))
            case ast.List() | ast.Tuple():
                items = [self._phrase(item, names) for item in node.elts]
                type = list_of(items[0].type if items else UNKNOWN)
                return Phrase(series([item.tight for item in items]), type, len(items) > 1)
            case ast.UnaryOp(op=ast.Not()):
                return _denied(self._truth(self._phrase(node.operand, names)))
            case ast.UnaryOp():
                sign = "minus " if isinstance(node.op, ast.USub) else ""
                return Phrase(sign + self._phrase(node.operand, names).tight, INT)
            case ast.BoolOp():
                return self._joined(node, names)
            case ast.BinOp():
                return self._arithmetic(node, names)
            case ast.Compare():
                return self._comparison(node, names)
            case ast.IfExp():
                one, other = self._phrase(node.body, names), self._phrase(node.orelse, names)
                test = self._truth(self._phrase(node.test, names)).words
                rest = other.alone if isinstance(node.orelse, ast.IfExp) else other.tight
                return Phrase(f"{one.tight} if {test}, or else {rest}", one.type, True)
            case ast.Subscript():
                return self._subscript(node, names)
            case ast.ListComp() | ast.GeneratorExp():
                return self._made_list(node, names)
            case ast.Call():
                return self._call(node, names)
        return Phrase(f"“{ast.unparse(node)}”")

    def _truth(self, value: Phrase) -> Phrase:
        """Any value as a condition."""
        if value.denial:
            return value
        words = value.tight
        if value.type.is_zone or (value.type.name == "list" and words.startswith("“")):
            return _denied(_being(words, "empty"))
        if value.having:
            owner, thing = value.having
            some = "some" if value.type.name == "int" else "an" if thing[0] in "aeio" else "a"
            return _clause(f"{owner} has {some} {thing}", f"{owner} has no {thing}")
        if value.type.name == "list":
            return _clause(f"there are any of {words}", f"there are none of {words}")
        if value.type.name == "bool":
            return _clause(f"{words} is yes", f"{words} is no")
        if value.type.name == "int":
            return _denied(_being(words, "0"))
        return _clause(f"{words} has a value", f"{words} has no value")

    def _holder(self, name: str) -> Holder | None:
        layout = self._unit.layout
        return (
            layout.rows[name][0] if name in layout.rows else layout.zones.get(name) or layout.vars.get(name)
        )

    def _held(self, name: str, holder: Holder) -> Phrase:
        if isinstance(holder, Var):
            return Phrase(quoted(name), holder.type)
        type = GRID if isinstance(holder, Zone) and holder.frame else PILE
        return Phrase(spaced(name), list_of(type) if name in self._unit.layout.rows else type)

    def _shared(self, name: str) -> Phrase:
        if option := self._unit.rulebook.options.get(name):
            setting = f" (now {option.constant})" if option.type.name == "int" else ""
            return Phrase(f"the option {quoted(name)}{setting}", option.type)
        if holder := self._holder(name):
            held = self._held(name, holder)
            return held if isinstance(holder, Var) else held._replace(words=f"the {held.words}")
        if name in self._helpers:
            return self._helper(name, [])
        if name in idioms.NAMES:
            return Phrase(*idioms.NAMES[name])
        return Phrase(spaced(name), _TEXT)

    def _helper(self, name: str, arguments: list[Phrase]) -> Phrase:
        words = self.use("define", name, arguments)
        if name not in self._helper_types:
            self._helper_types[name], helper = UNKNOWN, self._helpers[name]
            mentioned, self.mentioned = self.mentioned, {}
            given = dict(zip(helper.get("of", ()), (Phrase("", a.type) for a in arguments), strict=False))
            self._helper_types[name] = self.value(helper["is"], given).type
            self.mentioned = mentioned
        if self._helper_types[name].name == "bool":
            whom = words.removeprefix(quoted(name))
            return _clause(f"{quoted(name)} holds{whom}", f"{quoted(name)} does not hold{whom}")
        return Phrase(words, self._helper_types[name])

    def _attribute(self, owner: Phrase, name: str) -> Phrase:
        holder, attribute = self._holder(name), self._deck.attributes.get(name)
        if holder and holder.per and not (attribute and owner.type.name == "piece"):
            held = self._held(name, holder)
            return held._replace(words=_owned(owner, held.words))
        if attribute and owner.type.name not in ("seat", "cell"):
            if attribute.type.name == "bool":
                return _being(owner.tight, spaced(name))
            # A number that is never 0 is false only where a piece lacks it.
            is_label = attribute.type.name == "int" and 0 not in attribute.values
            if is_label or attribute.type.name == "text":
                return Phrase(_owned(owner, spaced(name)), _TEXT, having=(owner.tight, spaced(name)))
            return Phrase(_owned(owner, spaced(name)), attribute.type)
        words = {"x": "column", "y": "row", "seat": "seat number", "team": "team number"}.get(name)
        return Phrase(_owned(owner, words or spaced(name)), INT if words else _TEXT)

    def _joined(self, node: ast.BoolOp, names: Names) -> Phrase:
        parts = [self._truth(self._phrase(part, names)) for part in node.values]
        word, opposite = (" and ", " or ") if isinstance(node.op, ast.And) else (" or ", " and ")
        return _clause(
            word.join(f"({part.words})" if part.loose else part.words for part in parts),
            opposite.join(f"({part.denial})" if part.loose else part.denial for part in parts),
            True,
        )

    def _arithmetic(self, node: ast.BinOp, names: Names) -> Phrase:
        left, right = self._phrase(node.left, names), self._phrase(node.right, names)
        is_sum = isinstance(node.op, ast.Add | ast.Sub)
        if is_sum and left.type.name == "seat":
            if right.type.name == "seat":
                return Phrase(f"the number of seats from {right.tight} on to {left.tight}", INT)
            way = "after" if isinstance(node.op, ast.Add) else "before"
            seats = "one seat" if right.words == "1" else f"{right.tight} seats"
            seats = f"({right.words}) seats" if right.words.startswith("the ") else seats
            return Phrase(f"the player {seats} {way} {left.tight}", SEAT)
        if left.type.is_zone or left.type.name == "list":
            return Phrase(f"{self.members(left)} and then {self.members(right)}", list_of(left.item), True)
        runs_on = is_sum and isinstance(node.left, ast.BinOp) and isinstance(node.left.op, ast.Add | ast.Sub)
        template = idioms.ARITHMETIC.get(type(node.op), "{0} with {1}")
        return Phrase(template.format(left.words if runs_on else left.tight, right.tight), INT, True)

    def _comparison(self, node: ast.Compare, names: Names) -> Phrase:
        clause = Phrase("")
        left = self._phrase(node.left, names)
        for op, other in zip(node.ops, node.comparators, strict=True):
            kind = idioms.DENIALS.get(type(op), type(op))
            if kind is ast.In and isinstance(other, ast.List) and other.elts:
                relation = series([self._phrase(item, names).tight for item in other.elts], "or")
                relation = f"either {relation}" if len(other.elts) > 1 else relation
            else:
                right = self._phrase(other, names)
                words = "in " if kind is ast.In and right.type.is_zone else idioms.COMPARISONS[kind]
                relation = words + (right.words if right.type.name == "int" else right.tight)
            size = (
                _SIZES.get(kind) if left.having and left.type.name == "int" and len(node.ops) == 1 else None
            )
            if left.having and size and isinstance(other, ast.Constant):
                amount = f"{size} {other.value!s} {self.noun(PIECE, plural=other.value != 1)}"
                link = _clause(f"{left.having[0]} has {amount}", f"{left.having[0]} does not have {amount}")
                return _denied(link) if type(op) in idioms.DENIALS else link
            is_sum = left.type.name == "int" and not isinstance(node.left, ast.IfExp)
            link = _being("which" if clause.denial else left.words if is_sum else left.tight, relation)
            link = _denied(link) if type(op) in idioms.DENIALS else link
            whole = f"{clause.words}, {link.words}"
            clause = _clause(whole, f"it is not so that {whole}", True) if clause.denial else link
        return clause

    def _subscript(self, node: ast.Subscript, names: Names) -> Phrase:
        items = self._phrase(node.value, names)
        if isinstance(node.slice, ast.Slice):
            ends = (("from place", node.slice.lower), ("before place", node.slice.upper))
            span = " and ".join(f"{word} {self._phrase(end, names).tight}" for word, end in ends if end)
            return Phrase(f"{self.members(items)} {span}, counting from 0", list_of(items.item), True)
        place, noun = self._phrase(node.slice, names), self.noun(items.item)
        if items.type.is_grid and place.type.name != "int":
            return Phrase(f"the {noun} at {self.space(place)} on {items.tight}", PIECE)
        ends_of = ("bottom", "top") if items.type.name == "pile" else ("first", "last")
        if place.words in ("0", "minus 1"):
            return Phrase(f"the {ends_of[place.words != '0']} {noun} of {items.tight}", items.item)
        if back := re.fullmatch(r"minus (\d+)", place.words):
            words = f"{noun} number {back[1]} of {items.tight}, counting from the {ends_of[1]}"
            return Phrase(words, items.item, True)
        return Phrase(
            f"the {noun} in place {place.tight} of {items.tight}, counting from 0", items.item, True
        )

    def space(self, cell: Phrase) -> str:
        """A cell may be written as a list of two numbers."""
        pair = re.fullmatch(r"(\S+) and (\S+)", cell.words) if cell.type == list_of(INT) else None
        return f"the space {pair[1]} across and {pair[2]} down" if pair else cell.tight

    def _loops(self, node: ast.ListComp | ast.GeneratorExp, names: Names) -> tuple[list[str], Phrase, Phrase]:
        """What each `for` goes over, the last one's items, and what is made of them."""
        loops, inner, items = [], dict(names), Phrase("")
        for loop in node.generators:
            items = self._phrase(loop.iter, inner)
            item = inner[_name_of(loop.target)] = self.local(_name_of(loop.target), items.item, inner)
            tests = [self._truth(self._phrase(test, inner)) for test in loop.ifs]
            where = " and ".join(f"({test.words})" if test.loose else test.words for test in tests)
            loops.append(self.each(item, items) + (f" where {where}" if where else ""))
        return loops, items, self._phrase(node.elt, inner)

    def _made_list(self, node: ast.ListComp | ast.GeneratorExp, names: Names) -> Phrase:
        loops, _, result = self._loops(node, names)
        if len(loops) == 1 and _name_of(node.elt) == _name_of(node.generators[0].target):
            return Phrase(f"every {loops[0]}", list_of(result.type), True)
        owner = _name_of(node.elt.value) if isinstance(node.elt, ast.Attribute) else ""
        if len(loops) == 1 and owner == _name_of(node.generators[0].target) and result.having:
            words = f"the {result.having[1]} of each {loops[0]}"
            return Phrase(words, list_of(result.type), bool(node.generators[0].ifs))
        return Phrase(f"{result.tight}, for each {' and each '.join(loops)}", list_of(result.type), True)

    def _over_loops(self, name: str, node: ast.ListComp | ast.GeneratorExp, names: Names) -> Phrase:
        loops, items, result = self._loops(node, names)
        if name in idioms.BY_KEY:
            words, type = idioms.BY_KEY[name]
            words = words.format(" and ".join(loops), result.tight)
            return Phrase(words, items.item if type == idioms.ITEM else list_of(items.item), True)
        test = self._truth(result)
        some, every = (f"for {word} {f' and {word} '.join(loops)}" for word in ("some", "every"))
        held, denied = (some, every) if name == "any" else (every, some)
        return _clause(f"{held}, {test.words}", f"{denied}, {test.denial}", True)

    def _call(self, node: ast.Call, names: Names) -> Phrase:
        name, given = _name_of(node.func), node.args
        loop = given[0] if given and isinstance(given[0], ast.ListComp | ast.GeneratorExp) else None
        if loop and name in ("any", "all", *idioms.BY_KEY) and name not in self._helpers:
            return self._over_loops(name, loop, names)
        arguments = [self._phrase(each, names) for each in given]
        if name in self._helpers:
            return self._helper(name, arguments)
        idiom = idioms.FUNCTIONS.get((name, len(given)))
        if idiom is None:
            return Phrase(self.use("plugins", name, arguments))
        words = [self.space(each) if name not in _OF_ITEMS else self.members(each) for each in arguments]
        if name == "count" and arguments[0].type.is_zone:
            zone, pieces = arguments[0].tight, self._deck.plural
            return Phrase(f"the number of {pieces} in {zone}", INT, having=(zone, pieces))
        if name == "can":
            words[0] = quoted(_name_of(given[0]))
        elif name == "count" and words[0].startswith(("the ", "(every ")):
            words[0] = self._counted(arguments[0], words[0])
        type = {idioms.ITEM: arguments[0].item, idioms.SAME: list_of(arguments[0].item)}.get(idiom.type)

        def worded(denial: str) -> str:
            verbs = {verb: verb + denial for verb in ("is", "would", "could")}
            return idiom.words.format(*words, noun=self._deck.noun, **verbs)

        return Phrase(worded(""), type or idiom.type, False, worded(" not") if idiom.type == BOOL else "")

    def _counted(self, items: Phrase, words: str) -> str:
        """What follows 'the number of'."""
        one = f"(every {self.noun(items.item)} "
        if words.startswith(one):
            return f"({self.noun(items.item, plural=True)} {words.removeprefix(one)}"
        return words.removeprefix("the ")


def _name_of(node: ast.expr) -> str:
    return plain_name(node.id) if isinstance(node, ast.Name) else ""
