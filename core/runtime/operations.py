"""The small operations that compiled rules call, where one Python expression would not do."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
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
    state[FUEL] -= len(items) * steps_each
    if state[FUEL] < 0:
        out_of_fuel()
    return items


def some(value: Any, written: str) -> Any:
    if value is None:
        raise Fault(f"'{written}' is none here")
    return value


def whole(number: int | None) -> int | None:
    if number is not None and not -limits.NUMBER <= number <= limits.NUMBER:
        too_large()
    return number


def all_whole(state: State, numbers: Sequence[Any]) -> Sequence[Any]:
    for number in paid_for(state, numbers, 2):
        whole(number) if number is None or isinstance(number, int) else all_whole(state, number)
    return numbers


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


def all_some(items: Sequence[Any], written: str) -> Sequence[Any]:
    return some(None if None in items else items, f"an item of {written}")  # type: ignore[no-any-return]


def round_the_table(numbers: Sequence[int], players: int) -> list[int]:
    return [number % players for number in numbers]


def empty_cells(state: State, grid: Grid) -> Sequence[int]:
    burn(state, 20 * len(grid))
    return sized(paid_for(state, grid.empty_cells(), 2))


def numbers(state: State, low: int, high: int) -> list[int]:
    span = sized(range(low, high + 1))
    burn(state, len(span))
    return list(span)


def without(items: Sequence[Any], unwanted: Sequence[Any]) -> list[Any]:
    """One copy goes for each that is named."""
    if len(unwanted) == 1:
        kept = [*items]
        if unwanted[0] in kept:
            kept.remove(unwanted[0])
        return kept
    left, kept = Counter(unwanted), []
    for item in items:
        if left.get(item):
            left[item] -= 1
        else:
            kept.append(item)
    return kept


def sorted_by_key(state: State, keyed: list[tuple[Any, Any]]) -> list[Any]:
    """Items without a key go first."""
    burn(state, 20 * len(sized(keyed)))
    return [item for _, item in sorted(keyed, key=lambda pair: (pair[0] is not None, pair[0]))]


def ray(state: State, grid: Grid, start: int, through: int) -> list[int]:
    cells, pieces = [], grid.pieces
    if step := through - start:
        while through in pieces:
            cells.append(through)
            through += step
    state[FUEL] -= 4 * len(cells)
    if state[FUEL] < 0:
        out_of_fuel()
    return cells


def lines(state: State, grid: Grid, length: int) -> Sequence[list[int]]:
    burn(state, len(grid) * 4 * (30 + 3 * min(max(length, 0), len(grid))))
    return sized(grid.lines(length))


def take_top(pile: list[int], count: int) -> list[int]:
    taken = pile[: -count - 1 : -1] if count > 0 else []
    del pile[len(pile) - len(taken) :]
    return taken


def take_bottom(pile: list[int], count: int) -> list[int]:
    taken = pile[: max(count, 0)]
    del pile[: len(taken)]
    return taken


def lift_each(state: State, grid: Grid, cells: Iterable[int]) -> list[int]:
    listed = list(cells)
    burn(state, 60 * len(listed))
    return [grid.lift(cell) for cell in listed]


def swap(state: State, one: list[int], other: list[int]) -> None:
    burn(state, len(one) + len(other))
    one[:], other[:] = other[:], one[:]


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
