"""The shortest name for a set of kinds, in the game's words. It depends on the set alone."""

from __future__ import annotations

import itertools
from functools import lru_cache
from typing import NamedTuple

from turnout.core.sentences.lexicon import Lexicon

_ORDER = {"suit": 0, "": 1, "route": 1, "number": 3}


class Term(NamedTuple):
    word: str
    facet: str
    kinds: frozenset[str]
    holds: bool = True


class Name(NamedTuple):
    """Pieces that answer to all the terms of any one of the `groups`; if `excepted`, all the others."""

    groups: tuple[tuple[Term, ...], ...]
    excepted: bool = False


@lru_cache(maxsize=512)
def name_of(game: Lexicon, kinds: frozenset[str], may_except: bool = True) -> Name:
    everything = game.everything.kinds
    if kinds == everything:
        return Name(((),))
    terms = [Term(word.name, word.facet, word.kinds & everything) for word in game.words("piece", "route")]
    terms = sorted(
        (term for term in terms if term.kinds and term.kinds != everything), key=lambda t: -len(t.kinds)
    )
    plain, opposite = _cover(kinds, terms, everything), _cover(everything - kinds, terms, everything)
    # A few pieces are named for what they are, however short the list of what they are not.
    is_shorter = _length(opposite) + 1 < _length(plain) and 4 * len(kinds) > len(everything)
    return Name(opposite, True) if may_except and is_shorter else Name(plain)


def _length(groups: tuple[tuple[Term, ...], ...]) -> int:
    return sum(1 if term.holds else 3 for group in groups for term in group)


def _cover(
    kinds: frozenset[str], terms: list[Term], everything: frozenset[str]
) -> tuple[tuple[Term, ...], ...]:
    groups: list[tuple[Term, ...]] = []
    left = set(kinds)
    while left:
        group = max(
            _groups(min(left), kinds, terms, everything),
            key=lambda g: (
                len(_kinds(g) & left) / _length((g,)) ** 0.5,
                sum(bool(t.facet) for t in g),
                -sum(len(t.kinds) for t in g),
            ),
        )
        groups.append(tuple(sorted(group, key=lambda term: (term.holds, _ORDER.get(term.facet, 0)))))
        left -= _kinds(group)
    needed = list(groups)
    for group in groups:
        if _kinds(group) <= frozenset[str]().union(*(_kinds(other) for other in needed if other != group)):
            needed.remove(group)
    order = {term.word: place for place, term in enumerate(terms)}
    return tuple(sorted(needed, key=lambda group: (len(group), [order.get(term.word, 0) for term in group])))


def _kinds(group: tuple[Term, ...]) -> frozenset[str]:
    return frozenset.intersection(*(term.kinds for term in group))


def _groups(
    kind: str, kinds: frozenset[str], terms: list[Term], everything: frozenset[str]
) -> list[tuple[Term, ...]]:
    """Ways to name this kind that name nothing outside the set."""
    true = [term for term in terms if kind in term.kinds][:8]
    groups = [g for size in (1, 2, 3) for g in itertools.combinations(true, size) if _kinds(g) <= kinds]
    if groups:
        return groups
    false = [
        Term(term.word, term.facet, everything - term.kinds, False)
        for term in terms
        if kind not in term.kinds
    ]
    group = list(true)
    while not group or not _kinds(tuple(group)) <= kinds:
        stray = (_kinds(tuple(group)) if group else everything) - kinds
        best = min(false, key=lambda term: len(term.kinds & stray), default=None)
        if best is None or stray <= best.kinds:
            return [(Term(kind, "kind", frozenset([kind])),)]
        group.append(best)
    for term in list(group):
        rest = tuple(other for other in group if other != term)
        if rest and _kinds(rest) <= kinds:
            group.remove(term)
    return [tuple(group)]
