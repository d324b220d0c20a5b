"""The conditions under which effects run, and whether one of several is sure to when another does."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from turnout.core.language import tree
from turnout.core.language.tree import Expr, Local

_MOST_CASES = 4_096
_OTHER = object()


class Is(NamedTuple):
    """That something has one of the `wanted` values. `among` are all that it can have, if that is known."""

    what: Hashable
    wanted: tuple[Any, ...] = (True,)
    among: tuple[Any, ...] | None = (True, False)


class Neither(NamedTuple):
    """That none of the parts holds. All other logic is made of this."""

    parts: tuple[Guard, ...]


Guard = Is | Neither


def opposite(guard: Guard) -> Guard:
    return Neither((guard,))


def guard_for(test: Expr, name: Callable[[Expr], Hashable], offers: Mapping[Local, tuple[Any, ...]]) -> Guard:
    """`name` is equal for expressions with one value. `offers` has the values of choices from fixed lists."""
    match test:
        case tree.Not():
            return opposite(guard_for(test.operand, name, offers))
        case tree.Or():
            return opposite(Neither(tuple(guard_for(each, name, offers) for each in test.operands)))
        case tree.And():
            return Neither(tuple(opposite(guard_for(each, name, offers)) for each in test.operands))
        case tree.HelperCall(helper, ()):
            return guard_for(helper.body, name, offers) if not helper.charge else Is(name(test))
        case tree.Compare("==" | "!=" | "in" | "not in" as sign, left, right) if right.is_constant:
            among = offers.get(left.local) if isinstance(left, tree.Name) else None
            if among is None and left.type.words is not None:
                among = (*left.type.words, *[None] * left.type.optional)
            found = Is(name(left), right.constant if "in" in sign else (right.constant,), among)
            return found if sign in ("==", "in") else opposite(found)
        case tree.Compare(sign, left, right) if sign in _DENIED and not (
            left.type.optional or right.type.optional
        ):
            return opposite(Is((_DENIED[sign], name(left), name(right))))
        case tree.Compare(sign, left, right):
            return Is((sign, name(left), name(right)))
    return Is(name(test))


_DENIED = {"!=": "==", ">=": "<", "<=": ">", "not in": "in"}


def _atoms(guard: Guard) -> Iterator[Is]:
    if isinstance(guard, Is):
        yield guard
    else:
        for part in guard.parts:
            yield from _atoms(part)


def _holds(guard: Guard, case: Mapping[Hashable, Any]) -> bool:
    if isinstance(guard, Is):
        return case[guard.what] in guard.wanted
    return not any(_holds(part, case) for part in guard.parts)


def is_sure(given: Sequence[Guard], ways: Collection[Sequence[Guard]]) -> bool:
    """Whether all the guards of some way hold whenever those given do. Too many cases make it say no."""
    if not ways or any(set(way) <= set(given) for way in ways):
        return bool(ways)
    values: dict[Hashable, set[Any]] = {}
    for atom in (atom for guards in (given, *ways) for guard in guards for atom in _atoms(guard)):
        values.setdefault(atom.what, set()).update(
            (*atom.wanted, _OTHER) if atom.among is None else atom.among
        )
    if prod(map(len, values.values())) > _MOST_CASES:
        return False
    cases = (dict(zip(values, case, strict=True)) for case in product(*values.values()))
    return all(
        any(all(_holds(guard, case) for guard in way) for way in ways)
        for case in cases
        if all(_holds(guard, case) for guard in given)
    )
