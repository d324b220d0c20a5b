"""The sets that can be chosen from a list: the smaller first, and each in order."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import chain, combinations, islice
from math import comb
from typing import Any

from turnout.core.runtime.layout import State
from turnout.core.runtime.operations import burn

MOST_NAMED = 1_000  # to somebody who chose none of them

Set = tuple[Any, ...]


def _each(items: Sequence[Any], fewest: int, most: int) -> Iterator[Set]:
    pool = sorted(items)
    return chain.from_iterable(combinations(pool, size) for size in _sizes(items, fewest, most))


def _sizes(items: Sequence[Any], fewest: int, most: int) -> range:
    return range(max(fewest, 0), min(most, len(items)) + 1)


def subsets(state: State, items: Sequence[Any], fewest: int, most: int) -> list[Set]:
    burn(state, 4 * len(items))
    for size in _sizes(items, fewest, most):
        burn(state, comb(len(items), size) * (8 + size))
    return list(dict.fromkeys(_each(items, fewest, most)))


def grown(
    state: State,
    items: Sequence[Any],
    fewest: int,
    most: int,
    steps: int,
    may_grow: Callable[..., Any],
    *more: Any,
) -> list[Set]:
    """Those of `subsets` whose every beginning `may_grow`, which takes so many steps."""
    burn(state, 4 * len(items))
    pool, found = sorted(items), list[Set]([()] if fewest <= 0 <= most else [])
    level: dict[Set, int] = {(): 0}  # with the place in the pool that each goes on from
    for size in range(1, min(most, len(items)) + 1):
        longer: dict[Set, int] = {}
        for chosen, start in level.items():
            burn(state, (len(pool) - start) * (8 + size + steps))
            for place in range(start, len(pool)):
                if (place == start or pool[place] != pool[place - 1]) and may_grow(
                    larger := (*chosen, pool[place]), *more
                ):
                    longer[larger] = place + 1
        level = longer
        found += level if size >= fewest else ()
    return found


def offered_instead(state: State, chosen: Set, items: Sequence[Any], fewest: int, most: int) -> list[Set]:
    """Just the chosen set if it is on offer. If not, the first of those that are."""
    burn(state, 8 * len(items))
    if len(chosen) in _sizes(items, fewest, most) and not Counter(chosen) - Counter(items):
        return [tuple(sorted(chosen))]
    burn(state, MOST_NAMED * (8 + min(max(fewest, 0), len(items))))
    first = [*islice(_each(items, fewest, most), MOST_NAMED + 1)]
    return first if len(first) > MOST_NAMED else list(dict.fromkeys(first))
