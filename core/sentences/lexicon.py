"""One game's words, as the grammar looks them up."""

from __future__ import annotations

import operator
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from turnout.core.sentences import english
from turnout.core.sentences.clauses import Noun, Things
from turnout.core.sentences.meaning import Pieces
from turnout.core.sentences.refusals import Unreadable
from turnout.core.sentences.vocabulary import Vocabulary, Word
from turnout.core.sentences.words import plain_words

# Pieces of well-known decks, so that a sentence about one can be told that this deck has none.
_WELL_KNOWN = (
    *("jack", "queen", "king", "ace", "joker", "heart", "spade", "club", "diamond", "double", "blank"),
    *("picture card", "face card", "red", "black", "blue", "green", "yellow", "reverse card", "skip card"),
    *english.SMALL[:16],
)
_OTHER_NAMES = {
    "jack": ("knave", "j"),
    "queen": ("q",),
    "king": ("k",),
    "two": ("deuce",),
    "picture card": ("picture", "royal", "royal card"),
    "curve": ("curved", "bend", "curvy", "bendy"),
    "number": ("numbered", "plain number"),
    "odd": ("odd numbered",),
    "even": ("even numbered",),
    "point card": ("point", "scoring card"),
    "broken": ("broken track", "damaged"),
    "rail": ("train track", "train", "rail track", "railway line", "railway track", "train line"),
    "river": ("water", "stream"),
    "reverse": ("reversing",),
    "special": ("action", "power"),
}
_GENERIC_NOUNS = ("card", "tile", "domino", "piece", "bone", "stone", "mark")
_OWN_VERBS = ("play", "place", "lay", "mark", "draw", "pass", "give", "discard")
_COMPARISONS = {"==": operator.eq, "reaches": operator.eq, ">=": operator.ge, "<=": operator.le}
_COMPARISONS |= {">": operator.gt, "<": operator.lt}


class Lexicon:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self.vocabulary = vocabulary
        self.noun, self.plural, self.title = vocabulary.noun, vocabulary.plural, vocabulary.title
        self.wild, self.settings = vocabulary.wild, vocabulary.settings
        deck = vocabulary.deck
        self.has_blanks = "blank" in vocabulary.words
        self.suit = "suit" if "suit" in deck.attributes else "colour"
        self._copies = {
            kind: deck.counts[number] for kind, number in deck.numbers.items() if deck.counts[number]
        }
        self.everything = Pieces.of(frozenset(self._copies))
        self.entries: dict[tuple[str, ...], dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for word in vocabulary.words.values():
            self._enter_word(word)
        self._enter_the_rest()
        self.entries = dict(self.entries)
        self._known = {word for words in self.entries for word in words}
        self._longest = max(map(len, self.entries))

    def has(self, role: str) -> bool:
        return role in self.vocabulary.roles

    @property
    def has_a_top(self) -> bool:
        """Whether each piece goes on the one played before it."""
        return self.has("discards") or self.has("trick")

    def of(self, kinds: frozenset[str]) -> Pieces:
        return Pieces.of(kinds & self.everything.kinds)

    def having(self, trait: str) -> Pieces:
        return Pieces.of(self.everything.kinds, trait)

    def copies(self, pieces: Pieces) -> int:
        return sum(self._copies.get(kind, 0) for kind in pieces.kinds)

    def words(self, *sorts: str) -> list[Word]:
        """The main word for each thing of these sorts."""
        found = (word for word in self.vocabulary.words.values() if word.sort in sorts)
        return [word for word in found if word.means == word.name or word.means not in self.vocabulary.words]

    @cached_property
    def deals(self) -> dict[int, int]:
        counts = range(self.vocabulary.min_players, self.vocabulary.max_players + 1)
        return {players: dealt for players in counts if (dealt := self.vocabulary.dealt(players)) is not None}

    @cached_property
    def values(self) -> dict[str, int]:
        """The number that orders each kind, for those that have one."""
        deck = self.vocabulary.deck
        for name in ("value", "number", "pips", "rank"):
            column = deck.attributes[name].values if name in deck.attributes else ()
            if found := {
                k: column[deck.numbers[k]]
                for k in self._copies
                if column and type(column[deck.numbers[k]]) is int
            }:
                return found
        return {}

    def rank(self, noun: Noun) -> int | None:
        values = {self.values.get(kind) for kind in noun.pieces.kinds}
        return values.pop() if len(values) == 1 and noun.facet == "number" else None

    def ranked(self, low: int | None, high: int | None) -> Pieces:
        values = self.values.items()
        return self.of(
            frozenset(k for k, v in values if (low is None or v >= low) and (high is None or v <= high))
        )

    def with_pips(self, op: str, number: int) -> Pieces:
        pipped = self.values if "pips" in self.vocabulary.deck.attributes else {}
        return self.of(frozenset(kind for kind, pips in pipped.items() if _COMPARISONS[op](pips, number)))

    def pair(self, one: Noun, other: Noun) -> Pieces:
        """The piece with these two halves."""
        if one.pieces != other.pieces:
            return one.pieces & other.pieces
        return one.pieces & self.called("double")

    def called(self, *names: str) -> Pieces:
        words = self.vocabulary.words
        return self.of(
            frozenset.intersection(*(words[n].kinds if n in words else frozenset() for n in names))
        )

    def with_routes(self, number: int) -> Noun | None:
        routes = [word.kinds for word in self.words("route")]
        return Noun(self.of(frozenset.intersection(*routes))) if len(routes) == number else None

    def row(self, length: int | None) -> str | None:
        """The game's word for making a line, if it has one."""
        rows = (word.name for word in self.words("moment") if word.name.endswith(" in a row"))
        return next(
            (name for name in rows if length is None or name.startswith(english.in_words(length))), None
        )

    def opens(self, pieces: Pieces) -> bool:
        """Whether the game demands these for its first lead."""
        deck, words = self.vocabulary.deck, self.vocabulary.limits.get("opening", "").lower()
        return bool(pieces) and all(
            kind in deck.numbers and deck.names[deck.numbers[kind]] in words for kind in pieces.kinds
        )

    def things_in(self, state: str) -> Things | None:
        """The pieces that a state such as "hearts are broken" is about."""
        nouns = self.entries.get(plain_words(state)[:1], {}).get("TERM", ())
        return next((Things(noun.pieces) for noun in nouns if isinstance(noun, Noun)), None)

    def evened(self, words: Sequence[str]) -> tuple[str, ...]:
        """The words, with a deck's own noun as one that the grammar knows."""
        own = {} if self.noun in _GENERIC_NOUNS else {self.noun: "piece", self.plural: "pieces"}
        return tuple(own.get(word, word) for word in words)

    def knows(self, word: str) -> bool:
        return word in self._known

    def look_up(self, words: tuple[str, ...]) -> list[dict[str, list[tuple[int, Any]]]]:
        """For each word, what begins there: by terminal, where it ends and what it means."""
        lattice = []
        for start in range(len(words)):
            found: dict[str, list[tuple[int, Any]]] = defaultdict(list)
            for name, numbers in (("NUMBER", english.numbers_at), ("ORDINAL", english.ordinals_at)):
                for match in numbers(words, start):
                    found[name].append(match)
            for end in range(start + 1, min(start + self._longest, len(words)) + 1):
                for name, values in self.entries.get(words[start:end], {}).items():
                    found[name] += [(end, value) for value in values]
            lattice.append(dict(found))
        return lattice

    def _enter(self, terminal: str, name: str, value: object) -> None:
        words = plain_words(name)
        if words and value not in self.entries[words][terminal]:
            self.entries[words][terminal].append(value)

    def _enter_word(self, word: Word) -> None:
        if word.sort in ("piece", "route"):
            others = [name for name in _OTHER_NAMES.get(word.name, ()) if name not in self.vocabulary.words]
            noun = Noun(
                self.of(word.kinds),
                facet=word.facet or word.sort * (word.sort == "route"),
                number=word.number,
            )
            for name in (word.name, *others):
                if name == "point":  # "no points on the first trick", but "two points" is a score
                    self._enter("POINTS", "points", replace(noun, plural=True))
                else:
                    self._enter_term(name, noun if noun.pieces else self._lacks(word.name))
        if word.sort == "state":
            subject, verb, state = word.name.replace(" are ", " is ").partition(" is ")
            if verb:
                self._enter("STATED", subject, word.means)
                self._enter("STATED", f"the {subject}", word.means)
                self._enter("STATE", state, word.means)
        elif word.sort == "moment":
            for name in _inflected(word.name):
                self._enter("MOMENT", name, word.means)
        elif word.sort == "zone" and word.means == "stock":
            self._enter("STOCK", word.name, True)
        elif word.sort in ("place", "route", "player"):
            terminal, value = (
                ("SEAT", word.number) if word.sort == "player" else (word.sort.upper(), word.means)
            )
            routes = _OTHER_NAMES.get(word.name, ()) if word.sort == "route" else ()
            for name in (word.name, english.plural(word.name), *routes) if value is not None else ():
                self._enter(terminal, name, value)

    def _enter_term(self, name: str, noun: Noun | Unreadable) -> None:
        figure = [str(english.SMALL.index(name))] if name in english.SMALL else []
        if isinstance(noun, Noun) and not figure and not name.isdigit() and noun.number != 0:
            noun = replace(noun, number=None)
        for each in (name, *figure):
            self._enter("TERM", each, noun)
            many = replace(noun, plural=True, number=None) if isinstance(noun, Noun) else noun
            self._enter("TERM", f"{each}s" if each.isdigit() else english.plural(each), many)
            if each.endswith("o"):
                self._enter("TERM", f"{each}es" if english.plural(each) == f"{each}s" else f"{each}s", many)

    def _lacks(self, name: str) -> Unreadable:
        reason = f"This deck has no {english.plural(name)}."
        if name.removesuffix(" card") not in self.vocabulary.spares:
            return Unreadable(reason)
        adding = f"Add {'two' if name == 'joker' else 'the'} {english.plural(name)}."
        return Unreadable(f'{reason} To add some, first say "{adding}"', instead=[adding])

    def _enter_the_rest(self) -> None:
        vocabulary = self.vocabulary
        for name in dict.fromkeys((*_WELL_KNOWN, *vocabulary.spares)):
            if not {name, name.removesuffix(" card")} & vocabulary.words.keys():
                # "Skip" and "draw two" are verbs until the deck has such cards.
                self._enter_term(
                    f"{name} card" if name.split()[0] in ("skip", "draw") and "card" not in name else name,
                    self._lacks(name),
                )
        for kind in self._copies:
            low, dash, high = kind.partition("-")
            if dash and low.isdigit() and high.isdigit():
                for name in (kind, f"{high}-{low}"):
                    self._enter("TERM", name, Noun(self.of(frozenset([kind])), facet="kind", simple=False))
        for name, spare in vocabulary.spares.items():
            for each in (
                name,
                english.plural(name),
                *([f"{spare.number}s"] if spare.number is not None else []),
            ):
                self._enter("SPARE", each, spare.means if spare.means in vocabulary.spares else name)
        if "joker" not in vocabulary.spares:
            for name in ("joker", "jokers"):
                self._enter("SPARE", name, Unreadable("This deck has no jokers that could be added."))
        for action in vocabulary.actions:
            first, *rest = action.split("_")
            for form in english.forms(first) if action not in _OWN_VERBS else ():
                self._enter("ACTION", " ".join([form, *rest]), action)
        for name in vocabulary.settings:
            self._enter("SETTING", name.replace("_", " "), name)


def _inflected(name: str) -> Iterator[str]:
    """ "Shoots the moon" in each tense, and "three in a row" with a figure."""
    first, *rest = name.split()
    yield name
    if first in english.SMALL:
        for number in (first, str(english.SMALL.index(first))):
            yield from (" ".join([number, *rest]).replace("row", word) for word in ("row", "line"))
    elif rest and first.endswith("s"):
        yield from (" ".join([form, *rest]) for form in english.forms(first[:-1]))
