"""Lark's Earley parser over a lattice of phrases, and the meanings of all the parses that it finds."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from lark.common import LexerConf, ParserConf
from lark.exceptions import UnexpectedInput
from lark.grammar import NonTerminal, Rule, Symbol, Terminal
from lark.lexer import PatternStr, TerminalDef
from lark.parsers import xearley

from turnout.core.sentences.patterns import Matcher, Notation, Part, Phrase, Run, expansions
from turnout.core.sentences.refusals import Unreadable
from turnout.core.sentences.words import Word

START = "sentence"
_STRAY_COMMA = 2  # what a parse loses for each comma that it has no place for
_MOST_STEPS = 6_000  # items and partial meanings in one parse
_FIRST_WORD = 0x100  # Lark scans a string, in which each word is one character that gives its index

Found = Mapping[str, Sequence[tuple[int, Any]]]  # by terminal: where it ends, and what it means


class Production(NamedTuple):
    """One way to say something. `meaning` gets the meaning of each part, and returns None to decline."""

    name: str
    pattern: str
    meaning: Callable[..., Any]
    cost: int = 0  # of two parses, the cheaper is the one meant


class Slot(NamedTuple):
    """A part of a sentence that could be exchanged for another of its sort, by word index."""

    sort: str
    start: int
    end: int


class Parse(NamedTuple):
    cost: int
    slots: tuple[Slot, ...]


class _Use(NamedTuple):
    production: Production
    places: tuple[int | None, ...]  # the argument that each symbol fills
    arguments: int
    commas: frozenset[int]  # the symbols that a comma may stand before
    needed_commas: frozenset[int]
    wants_game: bool


class Grammar:
    def __init__(
        self, productions: Iterable[Production], named: Mapping[str, str], slots: Mapping[str, str]
    ) -> None:
        self.slots = slots
        self.phrases: dict[str, Phrase] = {}
        self._names: dict[Run, str] = {}
        self._symbols: dict[str, Symbol] = {}
        uses: dict[tuple[str, ...], list[_Use]] = defaultdict(list)
        notation = Notation(named)
        for production in productions:
            elements, arguments = notation.read(production.pattern)
            for expansion in expansions(elements):
                names, use = self._use(production, expansion, arguments)
                if names and use not in uses[production.name, *names]:
                    uses[production.name, *names].append(use)
        rules = [Rule(self.symbol(key[0]), [self.symbol(name) for name in key[1:]]) for key in uses]  # type: ignore[arg-type]
        self.uses = {id(rule): used for rule, used in zip(rules, uses.values(), strict=True)}
        self.rules: dict[str, list[Rule]] = defaultdict(list)
        self.opened_by: dict[str, list[Rule]] = defaultdict(list)
        for rule in rules:
            self.rules[rule.origin.name].append(rule)
            self.opened_by[rule.expansion[0].name].append(rule)
        self.by_first_word: dict[str, list[str]] = defaultdict(list)
        for name, phrase in self.phrases.items():
            for word in phrase.first_words:
                self.by_first_word[word].append(name)
        self.terminals = {symbol for symbol in self._symbols.values() if symbol.is_term}
        self.parts = set(self._symbols.values()) - self.terminals
        assert all(part.name in self.rules for part in self.parts), self.parts
        definitions = [TerminalDef(terminal.name, PatternStr(terminal.name)) for terminal in self.terminals]
        self.lexer = LexerConf(definitions, re)
        self.needs = {id(rule): {s.name for s in rule.expansion if s.is_term} for rule in rules}

    def symbol(self, name: str) -> Symbol:
        if name not in self._symbols:
            self._symbols[name] = Terminal(name) if name.isupper() else NonTerminal(name)
        return self._symbols[name]

    def _use(
        self, production: Production, expansion: Sequence[Run | Part | str], arguments: int
    ) -> tuple[list[str], _Use]:
        names: list[str] = []
        places: list[int | None] = []
        commas: dict[str, set[int]] = {",": set(), ";": set()}
        for item in expansion:
            if isinstance(item, str):
                commas[item].add(len(names))
                continue
            if not isinstance(item, Part) and item not in self._names:
                self._names[item] = f"P{len(self._names)}"
                self.phrases[self._names[item]] = Phrase(item)
            names.append(item.name if isinstance(item, Part) else self._names[item])
            places.append(item.place if isinstance(item, Part) else None)
        wants_game = production.meaning.__code__.co_varnames[:1] == ("game",)
        allowed = frozenset(commas[","] | commas[";"])
        return names, _Use(production, tuple(places), arguments, allowed, frozenset(commas[";"]), wants_game)

    def lattice(self, words: Sequence[Word], texts: Sequence[str], looked_up: Sequence[Found]) -> list[Found]:
        """Every terminal that begins at each word."""
        lattice: list[Found] = []
        matcher = Matcher(texts)
        for start, text in enumerate(texts):
            found = dict(looked_up[start])
            for name in self.by_first_word.get(text, ()):
                if ends := matcher.ends(self.phrases[name], start):
                    found[name] = [(end, True) for end in ends]
            lattice.append(found)
        return lattice


class _Match(NamedTuple):
    """As much of `re.Match` as Lark's scanner uses."""

    text: str
    stop: int

    def group(self, number: int) -> str:
        return self.text

    def end(self) -> int:
        return self.stop


class _Predictions(dict[NonTerminal, list[Rule]]):
    """The rules to try at one word: each once, and only those that could begin with it.

    Lark would try every rule at every word, which for a grammar of this size takes seconds.
    """

    def __init__(self, rules: Mapping[str, Sequence[Rule]]) -> None:
        self._rules, self._made = rules, set[str]()

    def __missing__(self, part: Symbol) -> list[Rule]:
        predicted: list[Rule] = []
        waiting = [part.name]
        while waiting:
            if (name := waiting.pop()) not in self._made:
                self._made.add(name)
                for rule in self._rules.get(name, ()):
                    predicted.append(rule)
                    waiting.append(rule.expansion[0].name)
        return predicted


class Chart(xearley.Parser):
    """One run of the parser. If `hopeful`, it also tries rules that the words could not finish."""

    def __init__(self, grammar: Grammar, lattice: Sequence[Found], hopeful: bool = False) -> None:
        super().__init__(grammar.lexer, ParserConf([], {}, []), self._match, False, True, tree_class=None)
        self.TERMINALS, self.NON_TERMINALS = grammar.terminals, grammar.parts
        self._grammar, self._lattice, self._hopeful = grammar, lattice, hopeful
        self._steps = 0
        self.expected: list[list[Any]] = []  # the items that await a terminal at each word
        self.awaited: list[set[str]] = []  # and the parts of speech
        self.finished: list[bool] = []  # whether anything ends there
        self._ahead = [set[str]()]
        for found in reversed(lattice):
            self._ahead.insert(0, self._ahead[0] | found.keys())
        self.predictions = _Predictions(self._rules_at(0))
        try:
            stream = "".join(chr(_FIRST_WORD + at) for at in range(len(lattice)))
            self.forest = self.parse(stream, START)  # type: ignore[no-untyped-call]
        except UnexpectedInput:
            self.forest = None

    def _rules_at(self, at: int) -> Mapping[str, Sequence[Rule]]:
        rules: dict[str, list[Rule]] = defaultdict(list)
        waiting = list(self._lattice[at]) if at < len(self._lattice) else []
        for name in waiting:
            for rule in self._grammar.opened_by.get(name, ()):
                if self._hopeful or self._grammar.needs[id(rule)] <= self._ahead[at]:
                    if rule.origin.name not in rules:
                        waiting.append(rule.origin.name)
                    rules[rule.origin.name].append(rule)
        return rules

    def predict_and_complete(
        self, i: int, to_scan: Any, columns: Any, transitives: Any, node_cache: Any
    ) -> None:
        if i and columns[i]:
            self.predictions = _Predictions(self._rules_at(i))
        super().predict_and_complete(i, to_scan, columns, transitives, node_cache)  # type: ignore[no-untyped-call]
        self.expected.append(list(to_scan))
        self.awaited.append({item.expect.name for item in columns[i] if item.expect} if i else {START})
        self.finished.append(bool(columns[i]))
        self._steps += len(columns[i]) + len(to_scan)
        if self._steps > _MOST_STEPS * (1 + 2 * self._hopeful):
            raise _tangled()

    def _match(self, terminal: Symbol, stream: str, at: int = 0) -> _Match | None:
        start = ord(stream[at]) - _FIRST_WORD
        found = self._lattice[start].get(terminal.name)
        length = found and max(
            (end - start for end, _ in found if end - start <= len(stream) - at), default=0
        )
        return _Match(stream[at : at + length], at + length) if length else None

    def terminals_after(self, at: int) -> list[str]:
        """What could begin at this word, given those before it."""
        names = dict.fromkeys(item.expect.name for item in self.expected[at])
        waiting = sorted(self.awaited[at])
        for name in waiting:
            for rule in self._grammar.rules[name]:
                first = rule.expansion[0]
                if first.is_term:
                    names[first.name] = None
                elif first.name not in waiting:
                    waiting.append(first.name)
        return list(names)


def _tangled() -> Unreadable:
    return Unreadable("This has too many parts to be sure of. Say it as several short sentences.")


@dataclass
class Meanings:
    """Walks a forest once. A part that cannot be understood is a value too: its `Unreadable`."""

    grammar: Grammar
    lattice: Sequence[Found]
    words: Sequence[Word]
    game: object
    _known: dict[int, dict[Any, Parse]] = field(default_factory=dict)
    _steps: int = 0

    def of(self, node: Any) -> dict[Any, Parse]:
        if id(node) not in self._known:
            self._known[id(node)] = (
                self._of_part(node) if hasattr(node, "s") else self._of_terminal(node.token)
            )
        return self._known[id(node)]

    def _of_terminal(self, token: Any) -> dict[Any, Parse]:
        start, end = token.start_pos, token.start_pos + len(token)
        pauses = sum(word.pause for word in self.words[start + 1 : end])
        parse = Parse(_STRAY_COMMA * pauses, self._slots(token.type, start, end, ()))
        return {self._placed(v, start, end): parse for to, v in self.lattice[start][token.type] if to == end}

    def _of_part(self, node: Any) -> dict[Any, Parse]:
        found: dict[Any, Parse] = {}
        for packed in node:
            for children in self._derivations(packed):
                pauses = {at for at, child in enumerate(children) if at and self.words[_start(child)].pause}
                for use in self.grammar.uses[id(packed.rule)]:
                    if use.needed_commas <= pauses:
                        cost = use.production.cost + _STRAY_COMMA * len(pauses - use.commas)
                        self._apply(use, children, node, cost, found)
        failures = sorted((v for v in found if isinstance(v, Unreadable)), key=lambda v: found[v].cost)
        for failure in failures[1:]:
            del found[failure]
        return found

    def _derivations(self, packed: Any) -> Iterator[tuple[Any, ...]]:
        if packed.left is None:
            yield (packed.right,)
        else:
            for earlier in packed.left:
                yield from ((*children, packed.right) for children in self._derivations(earlier))

    def _apply(
        self, use: _Use, children: Sequence[Any], node: Any, cost: int, found: dict[Any, Parse]
    ) -> None:
        ways: list[tuple[tuple[Any, ...], int, tuple[Slot, ...]]] = [((), cost, ())]
        for child in children:
            options = self.of(child).items()
            ways = [
                ((*vs, v), so_far + p.cost, slots + p.slots) for vs, so_far, slots in ways for v, p in options
            ]
            self._steps += len(ways)
            if self._steps > 2 * _MOST_STEPS:
                raise _tangled()
        for values, total, slots in ways:
            value = next((each for each in values if isinstance(each, Unreadable)), None)
            if value is None:
                arguments: list[Any] = [None] * use.arguments
                for place, each in zip(use.places, values, strict=True):
                    if place is not None:
                        arguments[place] = each
                try:
                    value = use.production.meaning(*[self.game] * use.wants_game, *arguments)
                except Unreadable as failure:
                    value = self._placed(failure, node.start, node.end)
            if value is not None and (value not in found or total < found[value].cost):
                found[value] = Parse(total, self._slots(use.production.name, node.start, node.end, slots))

    def _placed(self, value: Any, start: int, end: int) -> Any:
        if isinstance(value, Unreadable):
            return value.at(self.words[start].start, self.words[end - 1].end)
        return value

    def _slots(self, name: str, start: int, end: int, inner: tuple[Slot, ...]) -> tuple[Slot, ...]:
        sort = self.grammar.slots.get(name)
        if sort is None or any(slot.sort != sort for slot in inner):
            return inner
        return (Slot(sort, start, end),)


def _start(node: Any) -> int:
    start: int = node.start if hasattr(node, "s") else node.token.start_pos
    return start
