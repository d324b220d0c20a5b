"""The small operations that compiled rules call, where one Python expression would not do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, combinations
from math import comb
from typing import Any, NoReturn

from turnout.core import limits
from turnout.core.runtime.faults import Fault, out_of_fuel
from turnout.core.runtime.grid import Grid
from turnout.core.runtime.layout import FUEL, State


def burn(state: State, steps: int) -> None:
    state[FUEL] -= steps
    if state[FUEL] < 0:
        out_of_fuel()


def paid_for(state: State, items: Any, steps_each: int) -> Any:
    burn(state, len(items) * steps_each)
    return items


def some(value: Any, written: str) -> Any:
    if value is None:
        raise Fault(f"'{written}' is none here")
    return value


def whole(number: int | None) -> int | None:
    if number is not None and not -limits.NUMBER <= number <= limits.NUMBER:
        too_large()
    return number


def too_large() -> NoReturn:
    raise Fault(f"a number grew past {limits.NUMBER:,}")


def too_many_moves() -> NoReturn:
    raise Fault(f"it offers more than {limits.LEGAL_MOVES:,} moves")


def sized(items: Sequence[Any]) -> Sequence[Any]:
    if len(items) > limits.LIST_ITEMS:
        raise Fault(f"a list grew past {limits.LIST_ITEMS:,} items")
    return items


def divisor(number: int) -> int:
    if not number:
        raise Fault("it divides by zero")
    return number


def ordered(compare: Callable[[Any, Any], bool], left: Any, right: Any) -> bool:
    return left is not None and right is not None and compare(left, right)


def item_at(items: Sequence[Any], index: int | None) -> Any:
    return items[index] if index is not None and -len(items) <= index < len(items) else None


def position(items: Sequence[Any], item: Any) -> int | None:
    return items.index(item) if item in items else None


def present(items: Sequence[Any]) -> Sequence[Any]:
    return [item for item in items if item is not None] if None in items else items


def numbers(state: State, low: int, high: int) -> list[int]:
    span = sized(range(low, high + 1))
    burn(state, len(span))
    return list(span)


def without(items: Sequence[Any], unwanted: Sequence[Any]) -> list[Any]:
    """One copy goes for each that is named."""
    left, kept = Counter(unwanted), []
    for item in items:
        if left.get(item):
            left[item] -= 1
        else:
            kept.append(item)
    return kept


def sorted_by_key(keyed: list[tuple[Any, Any]]) -> list[Any]:
    """Items without a key go first."""
    return [item for _, item in sorted(keyed, key=lambda pair: (pair[0] is not None, pair[0]))]


def subsets(state: State, items: Sequence[Any], fewest: int, most: int) -> list[tuple[Any, ...]]:
    sizes = range(max(fewest, 0), min(most, len(items)) + 1)
    burn(state, 4 * len(items))
    for size in sizes:
        burn(state, comb(len(items), size) * (8 + size))
    pool = sorted(items)
    return list(dict.fromkeys(chain.from_iterable(combinations(pool, size) for size in sizes)))


def lines(state: State, grid: Grid, length: int) -> Sequence[list[int]]:
    burn(state, len(grid) * 4 * (30 + 3 * min(max(length, 0), len(grid))))
    return sized(grid.lines(length))


def _not_there() -> NoReturn:
    raise Fault("the piece is not in the zone that it should come from")


def take_piece(pile: list[int], piece: int) -> int:
    """Of equal pieces, the one nearest the top."""
    if piece not in pile:
        _not_there()
    return pile.pop(~pile[::-1].index(piece))


def take_at(pile: list[int], index: int) -> int:
    if not -len(pile) <= index < len(pile):
        raise Fault(f"the pile has no place {index}")
    return pile.pop(index)


def take_top(pile: list[int], count: int) -> list[int]:
    taken = pile[: -count - 1 : -1] if count > 0 else []
    del pile[len(pile) - len(taken) :]
    return taken


def take_bottom(pile: list[int], count: int) -> list[int]:
    taken = pile[: max(count, 0)]
    del pile[: len(taken)]
    return taken


def lift_at(grid: Grid, cell: int) -> int:
    return grid.lift(cell)


def lift_piece(grid: Grid, piece: int) -> int:
    for cell in reversed(grid.pieces):
        if grid.pieces[cell] == piece:
            return grid.lift(cell)
    _not_there()


def take_each(state: State, take: Callable[[Any, int], int], zone: Any, named: Sequence[int]) -> list[int]:
    burn(state, len(named) * (60 + len(zone)))
    return [take(zone, one) for one in list(named)]


def deal(pile: list[int], hands: list[list[int]], count: int) -> list[int]:
    seats = len(hands)
    taken = take_top(pile, count * seats)
    for seat in range(seats):
        hands[seat] += taken[seat::seats]
    return taken


def unpack(box: list[int], pieces: Sequence[int]) -> list[int]:
    """Takes a zone's first pieces out of what is left of the deck."""
    if Counter(pieces) - Counter(box):
        raise Fault("zones start with more copies of a piece than the deck has")
    taken = list(pieces)
    box[:] = without(box, taken)
    return taken


def noting(seen: set[str], path: str, outcome: Any, when: bool) -> Any:
    if bool(outcome) == when:
        seen.add(path)
    return outcome


def with_item(items: Sequence[Any], index: int, value: Any) -> list[Any]:
    """A new list, since copies of a state share the old one."""
    if not -len(items) <= index < len(items):
        raise Fault(f"a list of {len(items)} has no place {index}")
    changed = [*items]
    changed[index] = value
    return changed


def narrowed(moves: Sequence[Any], verdicts: Sequence[tuple[Any, Any, Any]]) -> list[Any]:
    """Applies an 'if able' rule. A move's verdict is its group, whether the rule applies, and if it holds."""
    able = {group for group, applies, holds in verdicts if applies and holds}
    return [
        move
        for move, (group, applies, holds) in zip(moves, verdicts, strict=True)
        if holds or not applies or group not in able
    ]
