"""Lists and numbers."""

from __future__ import annotations

from turnout.core import limits
from turnout.core.language.signatures import Fold, Function, Gives, Takes
from turnout.core.language.tree import UNKNOWN
from turnout.core.language.types import BOOL, INT, list_of

_LIST = (Takes.LIST,)
_FEW_NUMBERS = 100


def _best(sign: str, kept: str) -> Fold:
    step = f"{{c}} = {{key}}\nif {{c}} is not None and ({{b}} is None or {{c}} {sign} {{b}}):\n"
    step += f" {{a}} = {kept}\n {{b}} = {{c}}"
    return Fold("{a} = {b} = None", step, "return {a}", ("int", "seat", "bool", "none"), "compares numbers")


def _in_order(step: str) -> Fold:
    keys, finish = ("int", "seat", "text", "bool", "cell"), "return {operations.sorted_by_key}(S, {a})"
    return Fold("{a} = []", step, finish, keys, "needs numbers or words to go by")


def _numbers(low: int, high: int) -> object:
    span = range(low, high + 1)
    if len(span) > limits.LIST_ITEMS:
        raise ValueError(f"A list may have {limits.LIST_ITEMS:,} items at most.")
    return tuple(span) if len(span) <= _FEW_NUMBERS else UNKNOWN


def _same(size: int) -> int:
    return size


_FIRST = Fold("", "return {key}", "return None")
_LAST = Fold("{a} = None", "{a} = {key}", "return {a}")

FUNCTIONS = (
    Function(
        "count(list)",
        "How many items it has.",
        _LIST,
        INT,
        Fold("{a} = 0", "{a} += 1", "return {a}"),
        "the number of {0}",
        blind=(0,),
    ),
    Function(
        "sum(list)",
        "The total of its numbers, skipping `none`. `true` counts as 1.",
        _LIST,
        INT,
        Fold("{a} = 0", "{a} += {key} or 0", "return {a}", ("int", "bool", "none"), "adds up numbers"),
        "the total of {0}",
    ),
    Function(
        "any(list)",
        "Whether at least one item is true.",
        _LIST,
        BOOL,
        Fold("", "if {key}:\n return True", "return False", tests=True),
        "it {is} true of at least one of {0}",
    ),
    Function(
        "all(list)",
        "Whether every item is true. It is for an empty list.",
        _LIST,
        BOOL,
        Fold("", "if not {key}:\n return False", "return True", tests=True),
        "it {is} true of all of {0}",
    ),
    Function(
        "min(list)",
        "The smallest number, skipping `none`; `none` if there is no number.",
        _LIST,
        Gives.KEY,
        _best("<", "{c}"),
        "the lowest of {0}",
    ),
    Function("min(a, b)", "", (INT, INT), INT, "min({0}, {1})", "the lower of {0} and {1}", worked_out=min),
    Function(
        "max(list)",
        "The largest number, likewise.",
        _LIST,
        Gives.KEY,
        _best(">", "{c}"),
        "the highest of {0}",
    ),
    Function("max(a, b)", "", (INT, INT), INT, "max({0}, {1})", "the higher of {0} and {1}", worked_out=max),
    Function(
        "abs(number)",
        "The number without its sign.",
        (INT,),
        INT,
        "abs({0})",
        "the distance of {0} from 0",
        worked_out=abs,
    ),
    Function(
        "with_highest(key for item in list)",
        "The item whose key is highest: `with_highest(card.value for card in trick)` is a card. "
        "The first on a tie.",
        _LIST,
        Gives.ITEM,
        _best(">", "{item}"),
        "the first {item} for which {key} is highest",
    ),
    Function(
        "with_lowest(key for item in list)",
        "The item whose key is lowest.",
        _LIST,
        Gives.ITEM,
        _best("<", "{item}"),
        "the first {item} for which {key} is lowest",
    ),
    Function(
        "sorted(list)",
        "Its numbers, or with `key for item in list` those keys, from low to high.",
        _LIST,
        Gives.KEYS,
        _in_order("{b} = {key}\n{a}.append(({b}, {b}))"),
        "{0} from low to high",
        size=_same,
        fails=True,
    ),
    Function(
        "sorted_by(key for item in list)",
        "The items, in the order of their keys.",
        _LIST,
        Gives.ITEMS,
        _in_order("{a}.append(({key}, {item}))"),
        "every {item}, in rising order of {key}",
        size=_same,
        fails=True,
    ),
    Function("first(list)", "Its first item, or `none`.", _LIST, Gives.KEY, _FIRST, "the first of {0}", (0,)),
    Function("last(list)", "Its last item, or `none`.", _LIST, Gives.KEY, _LAST, "the last of {0}", (0,)),
    Function(
        "top(zone)",
        "The top piece of a pile, or the last placed on a grid; `none` if it is empty.",
        _LIST,
        Gives.KEY,
        _LAST,
        "the top {noun} of {0}",
        blind=(0,),
    ),
    Function(
        "bottom(zone)",
        "The bottom piece, or the first placed.",
        _LIST,
        Gives.KEY,
        _FIRST,
        "the bottom {noun} of {0}",
        blind=(0,),
    ),
    Function(
        "reversed(list)",
        "The same items, last first.",
        _LIST,
        Gives.LIST,
        "{0}[::-1]",
        "{0} in reverse order",
        blind=(0,),
        steps_each=1,
        size=_same,
    ),
    Function(
        "unique(list)",
        "Each different item once: the first of those that are equal.",
        (Takes.FLAT,),
        Gives.LIST,
        "[*dict.fromkeys({0})]",
        "the different ones among {0}",
        steps=12,
        steps_each=3,
        size=_same,
        distinct=True,
    ),
    Function(
        "without(list, item or list)",
        "The list less one copy, the first, of each item named.",
        (Takes.FLAT, Takes.ITEMS),
        Gives.LIST,
        "{operations.without}({0}, {1})",
        "{0} apart from {1}",
        steps=50,
        steps_each=6,
        size=_same,
    ),
    Function(
        "position(list, item)",
        "Where the item first comes, counting from 0; `none` if it does not.",
        (Takes.FLAT, Takes.ITEM),
        INT.maybe(),
        "{operations.position}({0}, {1})",
        "the number that come before {1} in {0}",
        steps_each=1,
    ),
    Function(
        "numbers(low, high)",
        "The whole numbers from `low` to `high`, both included.",
        (INT, INT),
        list_of(INT),
        "{operations.numbers}(S, {0}, {1})",
        "the numbers from {0} to {1}",
        distinct=True,
        fails=True,
        worked_out=_numbers,
    ),
)
