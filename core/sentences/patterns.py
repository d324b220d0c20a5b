"""The notation in which the grammar is written.

    draw~            any form of the word: draws, drew, drawing
    (put|lay) down   one of these
    [again]          may be left out
    $turn            a pattern that was given a name
    <person>         a part of speech, whose meaning goes to the production's function (None if left out)
    <NUMBER>         the same, for something that is looked up and not parsed
    ,                a comma is natural here
    ;                a comma, a colon or a dash must stand here

Each run of plain words becomes one terminal, a `Phrase`, so that synonyms cost the parser nothing.
"""

from __future__ import annotations

import itertools
import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from turnout.core.sentences.english import forms


class Opening(NamedTuple):
    """What may follow the first word. Most phrases that begin like a sentence part from it at the second."""

    may_be_one_word: bool
    seconds: frozenset[str]


@dataclass(frozen=True, eq=False)
class OneWord:
    word: str
    forms: frozenset[str]


@dataclass(frozen=True, eq=False)
class Choice:
    options: tuple[tuple[Element, ...], ...]
    plain: bool  # words only
    nullable: bool
    first_words: frozenset[str]

    @cached_property
    def by_first_word(self) -> Mapping[str, Sequence[tuple[Element, ...]]]:
        found = defaultdict(list)
        for option in self.options:
            for word in set(_first_words(option)):
                found[word].append(option)
        return dict(found)

    @cached_property
    def opening(self) -> Opening:
        each = [_opening(option) for option in self.options]
        return Opening(
            any(one.may_be_one_word for one in each), frozenset[str]().union(*(one.seconds for one in each))
        )


@dataclass(frozen=True, eq=False)
class Part:
    name: str
    place: int  # among the function's arguments


Element = OneWord | Choice | Part | str  # a string is a comma or a semicolon
Run = tuple[Element, ...]


class Phrase:
    """A regular expression over words, which matches at least one."""

    def __init__(self, elements: tuple[Element, ...]) -> None:
        self.elements = elements

    @cached_property
    def first_words(self) -> frozenset[str]:
        return frozenset(_first_words(self.elements))

    @cached_property
    def opening(self) -> Opening:
        return _opening(self.elements)

    def reach(self, words: Sequence[str], start: int) -> int:
        """How far the words agree with it."""
        matcher = Matcher(words)
        matcher.run(self.elements, start)
        return max(start, matcher.furthest)

    def words(self) -> Iterator[str]:
        return _words(self.elements)

    def continuations(self, typed: Sequence[str], begun: str = "") -> list[tuple[str, ...]]:
        """The shortest way to finish it after these words, and after the first letters of the next."""
        return list(itertools.islice(filter(None, _continuations(self.elements, tuple(typed), begun)), 1))


def _nullable(element: Element) -> bool:
    return isinstance(element, Choice) and element.nullable


def _first_words(elements: Sequence[Element]) -> Iterator[str]:
    for element in elements:
        if isinstance(element, OneWord):
            yield from element.forms
        elif isinstance(element, Choice):
            yield from element.first_words
        if not _nullable(element):
            return


def _opening(elements: Sequence[Element]) -> Opening:
    may_be_one_word, seconds = False, set[str]()
    for at, element in enumerate(elements):
        own = element.opening if isinstance(element, Choice) else Opening(True, frozenset())
        seconds |= own.seconds
        if own.may_be_one_word:
            seconds.update(_first_words(elements[at + 1 :]))
            may_be_one_word |= all(map(_nullable, elements[at + 1 :]))
        if not _nullable(element):
            break
    return Opening(may_be_one_word, frozenset(seconds))


def _words(elements: Sequence[Element]) -> Iterator[str]:
    for element in elements:
        if isinstance(element, OneWord):
            yield from element.forms
        elif isinstance(element, Choice):
            yield from _words(list(itertools.chain(*element.options)))


class Matcher:
    """Finds phrases in one sentence. They share most of their choices, so each is tried once at a word."""

    def __init__(self, words: Sequence[str]) -> None:
        self._words = (*words, "")
        self._known: dict[tuple[Choice, int], Collection[int]] = {}
        self.furthest = 0  # that anything has matched

    def ends(self, phrase: Phrase, start: int) -> list[int]:
        may_be_one_word, seconds = phrase.opening
        if self._words[start + 1] not in seconds and not may_be_one_word:
            return []
        return [end for end in self.run(phrase.elements, start) if end > start]

    def run(self, elements: Sequence[Element], start: int) -> Collection[int]:
        places: Collection[int] = (start,)
        for element in elements:
            after = set[int]()
            for at in places:
                if type(element) is Choice:
                    if element.nullable:
                        after.add(at)
                    if self._words[at] in element.first_words:
                        after.update(self._choice(element, at))
                elif type(element) is OneWord and self._words[at] in element.forms:
                    after.add(at + 1)
                    self.furthest = max(self.furthest, at + 1)
            if not after:
                return ()
            places = after
        return places

    def _choice(self, choice: Choice, at: int) -> Collection[int]:
        if (choice, at) not in self._known:
            options = choice.by_first_word[self._words[at]]
            self._known[choice, at] = {end for option in options for end in self.run(option, at)}
        return self._known[choice, at]


def _continuations(elements: Run, typed: tuple[str, ...], begun: str) -> Iterator[tuple[str, ...]]:
    if not elements:
        if not typed and not begun:
            yield ()
        return
    head, rest = elements[0], elements[1:]
    if isinstance(head, Choice):
        for option in sorted(head.options, key=bool):
            yield from _continuations(option + rest, typed, begun)
    elif isinstance(head, OneWord) and typed:
        if typed[0] in head.forms:
            yield from _continuations(rest, typed[1:], begun)
    elif isinstance(head, OneWord):
        for form in [form for form in (head.word, *sorted(head.forms)) if form.startswith(begun)][:1]:
            yield from ((form, *more) for more in _continuations(rest, (), ""))


class Notation:
    """Reads patterns. Equal text gives the same objects, so that phrases can be shared."""

    def __init__(self, named: Mapping[str, str]) -> None:
        self._named = named
        self._known: dict[object, OneWord | Choice] = {}

    def read(self, pattern: str) -> tuple[tuple[Element, ...], int]:
        """Its elements, and how many parts of speech it names."""
        places = itertools.count()
        tokens = iter(re.findall(r"<\w+>|[\w$'~]+|\S", pattern))
        return (self._choice(tokens, places, ""),), next(places)

    def _choice(self, tokens: Iterator[str], places: Iterator[int], opening: str) -> Element:
        options: list[list[Element]] = [[]]
        for token in tokens:
            if token in ")]":
                break
            if token == "|":
                options.append([])
            elif token in "([":
                options[-1].append(self._choice(tokens, places, token))
            elif token in ",;":
                options[-1].append(token)
            elif token.startswith("<"):
                options[-1].append(Part(token[1:-1], next(places)))
            else:
                options[-1].append(self._word(token))
        key = (*map(tuple, options), *([()] if opening == "[" else []))
        if key not in self._known:
            plain = all(map(_is_plain, itertools.chain(*key)))
            nullable = any(all(map(_nullable, option)) for option in key)
            first_words = frozenset[str]().union(*map(_first_words, key))
            self._known[key] = Choice(key, plain, nullable, first_words)
        return self._known[key]

    def _word(self, token: str) -> OneWord | Choice:
        if token not in self._known:
            word = token.removesuffix("~")
            if token.startswith("$"):
                (named,), _ = self.read(self._named[token[1:]])
                assert isinstance(named, Choice)
                self._known[token] = named
            else:
                self._known[token] = OneWord(word, forms(word) if word != token else frozenset([word]))
        return self._known[token]


def _is_plain(element: Element) -> bool:
    return isinstance(element, OneWord) or (isinstance(element, Choice) and element.plain)


def expansions(elements: Sequence[Element]) -> Iterator[tuple[Run | Part | str, ...]]:
    """Each sequence of runs of words, parts of speech and commas that a pattern allows."""
    for flat in _flattened(elements):
        pieces: list[list[tuple[Run | Part | str, ...]]] = []
        for plain, group in itertools.groupby(flat, _is_plain):
            run = tuple(group)
            if plain:
                pieces.append([(run,), ()] if all(map(_nullable, run)) else [(run,)])
            else:
                pieces.append([tuple(item for item in run if isinstance(item, Part | str))])
        yield from (tuple(itertools.chain(*chosen)) for chosen in itertools.product(*pieces))


def _flattened(elements: Sequence[Element]) -> Iterator[Run]:
    ways = [
        [flat for option in element.options for flat in _flattened(option)]
        if isinstance(element, Choice) and not element.plain
        else [(element,)]
        for element in elements
    ]
    return (tuple(itertools.chain(*chosen)) for chosen in itertools.product(*ways))
