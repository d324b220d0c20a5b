"""Making a value fit the place where it stands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from turnout.core.checker.scopes import Mistake, Scope
from turnout.core.errors import did_you_mean
from turnout.core.language import tree
from turnout.core.language.functions import FUNCTIONS
from turnout.core.language.tree import UNKNOWN, Constant, Conversion, Converted, Expr, Span
from turnout.core.language.types import (
    BOOL,
    CELL,
    INT,
    NOTHING,
    NUMERAL,
    PIECE,
    SEAT,
    Type,
    common,
    list_of,
)


def literal(value: object, span: Span = Span()) -> Constant:  # noqa: B008 (it never changes)
    if isinstance(value, str):
        return Constant(type=Type("text", words=frozenset([str(value)])), constant=str(value), span=span)
    type = NOTHING if value is None else BOOL if isinstance(value, bool) else INT
    return Constant(type=type, constant=value, span=span)


def described(value: Expr) -> str:
    return f"'{value.written}' is {value.type}" if value.written else f"this is {value.type}"


def converted(how: Conversion, value: Expr, type: Type, constant: Any = UNKNOWN, **facts: Any) -> Expr:
    facts = {"size": value.size, "distinct": value.distinct, **facts}
    return Converted(how, value, type=type, span=value.span, constant=constant, **facts)


def as_list(scope: Scope, value: Expr) -> Expr:
    if value.type.name == "list":
        return value
    if not value.type.is_zone:
        raise Mistake(f"A list or a zone is needed here, but {described(value)}.")
    distinct = max(scope.checker.deck.counts) <= 1 and value.type.name != "sketch"
    return converted("pieces", value, list_of(value.type.element), distinct=distinct)


def list_of_one(value: Expr) -> Expr:
    constant = (value.constant,) if value.is_constant else UNKNOWN
    return converted("one", value, list_of(value.type), constant, size=1, distinct=True)


def truth(value: Expr) -> Expr:
    if value.type == BOOL:
        return value
    constant: Any = UNKNOWN
    if value.is_constant:
        constant = value.constant is not None if value.type.name == "seat" else bool(value.constant)
    return converted("truth", value, BOOL, constant)


def surely(value: Expr) -> Expr:
    """A value that cannot be none: the rule fails if it is."""
    if not value.type.optional:
        return value
    if value.type.name == "none":
        raise Mistake("'none' cannot be used here.")
    return converted(
        "some", value, value.type.surely(), UNKNOWN if value.constant is None else value.constant
    )


def _items_of(value: Expr) -> list[Expr] | None:
    """Those of a list that is written out, or that holds only numbers or words known already."""
    if isinstance(value, tree.ListOf):
        return list(value.items)
    if value.is_constant and value.type.name == "list" and value.type.element.name in ("int", "text", "none"):
        return [literal(item) for item in value.constant]
    return None


def adapted(scope: Scope, value: Expr, wanted: Type) -> Expr:
    """Reads a constant as the type that it meets: 'red-7' as a piece, 8 as the rank '8', 0 as a seat."""
    items = _items_of(value)
    if items and wanted.name == "cell" and value.type == list_of(INT) and len(items) == 2:
        return tree.Call(FUNCTIONS["cell"][0], tuple(items), type=CELL, span=value.span)
    if items and wanted.item and value.is_constant and value.type.element.name in ("int", "text"):
        read = list_literal(scope, [adapted(scope, item, wanted.item) for item in items])
        if isinstance(value, tree.ListOf):
            return replace(read, span=value.span)
        return converted("read_as", value, read.type, read.constant) if read.is_constant else value
    if wanted.name == "piece" and value.type.name == "text":
        return _as_a_kind(scope, value)
    if not value.is_constant or value.constant is None or value.type.name not in ("int", "text"):
        return value
    constant = value.constant
    if wanted.name == "int" and value.type.name == "text" and NUMERAL.fullmatch(constant):
        return converted("read_as", value, INT, int(constant))
    if wanted.name == "text" and value.type.name == "int" and str(constant) in (wanted.words or ()):
        return _as_a_word(value)
    if wanted.name == "seat" and value.type.name == "int" and constant == 0:
        return converted("seat", value, SEAT, 0)
    return value


def _as_a_word(number: Expr) -> Expr:
    return converted("read_as", number, literal(str(number.constant)).type, str(number.constant))


def _as_a_kind(scope: Scope, word: Expr) -> Expr:
    numbers = scope.checker.deck.numbers
    if word.is_constant and word.constant is not None:
        strays = sorted({word.constant} - numbers.keys())
    elif word.type.words is None:
        return word
    else:
        strays = sorted(word.type.words - numbers.keys())
    if strays and (word.is_constant or isinstance(word, tree.Conditional)):
        raise Mistake(f"'{strays[0]}' is not a kind in this deck.{did_you_mean(strays[0], numbers)}")
    if strays:
        return word
    constant = numbers.get(word.constant) if word.is_constant else UNKNOWN
    return converted("kind", word, PIECE.maybe(word.type.optional), constant)


def check_words(word: Expr, among: Type) -> None:
    """A word that can never be the one it is compared with is a slip of the pen."""
    if among.name != "text" or among.words is None or len(among.words) < 2:
        return
    for item in _items_of(word) or [word]:
        if isinstance(item.constant, str) and item.constant not in among.words:
            suggestion = did_you_mean(item.constant, sorted(among.words))
            raise Mistake(f"'{item.constant}' is not one of the words that this can be.{suggestion}")


def convert(scope: Scope, value: Expr, wanted: Type, what: str = "This") -> Expr:
    """The value as `wanted`, or a mistake that says what `what` takes."""
    value = adapted(scope, value, wanted)
    if wanted.name == "seat" and value.type.name == "int":
        value = converted("seat", surely(value), SEAT)
    if wanted.name == "list" and value.type.is_zone:
        value = as_list(scope, value)
    if wanted.name == "list" and wanted.element.name == "seat" and value.type.element.name == "int":
        value = converted("seats", _without_nones(value), list_of(SEAT), distinct=False)
    if common(value.type, wanted) is None or (value.type.name == "none" and not wanted.optional):
        advice = f" {AND_GIVES_A_FLAG}" if wanted.name == "int" and is_number_after_and(value) else ""
        raise Mistake(f"{what} takes {wanted}, but {described(value)}.{advice}")
    if wanted.name == "list" and not wanted.element.optional:
        value = _without_nones(value)
    return value if wanted.optional else surely(value)


def _without_nones(items: Expr) -> Expr:
    if not (items.type.item and items.type.item.optional):
        return items
    if items.type.item.name == "none":
        raise Mistake("'none' cannot be used here.")
    return converted("all_some", items, list_of(items.type.item.surely()))


AND_GIVES_A_FLAG = "'and' gives true or false, never the number after it. Write: number if condition else 0."


def is_number_after_and(value: Expr) -> bool:
    while isinstance(value, tree.HelperCall):
        value = value.helper.body
    if not isinstance(value, tree.And):
        return False
    last = value.operands[-1]
    return isinstance(last, Converted) and last.operand.type.name == "int"


def unified(scope: Scope, values: Sequence[Expr]) -> tuple[list[Expr], Type] | None:
    """The values as one type, if they have one."""
    same = list(values)
    if any(value.type.name == "list" for value in same):
        same = [as_list(scope, value) if value.type.is_zone else value for value in same]
        same = [list_literal(scope, []) if value.type == NOTHING else value for value in same]
    typed = [value for value in same if not value.is_constant and not isinstance(value, tree.ListOf)]
    guide = next((value.type for value in typed or same if value.type.name != "none"), None)
    guide = next((value.type for value in same if value.type.name == "piece"), guide)
    if not typed and {value.type.name for value in same} >= {"int", "text"}:
        same = [_as_a_word(value) if value.type.name == "int" else value for value in same]  # [10, J, Q]
    elif guide is not None:
        same = [adapted(scope, value, guide) for value in same]
    if {value.type.name for value in same} - {"none"} == {"seat", "int"}:
        same = [convert(scope, v, SEAT) if v.type.name == "int" and v.is_constant else v for v in same]
    type: Type | None = same[0].type
    for value in same[1:]:
        type = type and common(type, value.type)
    return (same, type) if type else None


def list_literal(scope: Scope, items: Sequence[Expr]) -> Expr:
    if not items:
        return tree.ListOf((), type=Type("list"), constant=(), size=0, distinct=True)
    same = unified(scope, items)
    if same is None:
        raise Mistake("The items of a list must all be of one type.")
    constants = tuple(item.constant for item in same[0])
    is_constant = UNKNOWN not in constants
    return tree.ListOf(
        tuple(same[0]),
        type=nested(same[1]),
        constant=constants if is_constant else UNKNOWN,
        size=len(items),
        distinct=len(items) == 1 or (is_constant and len(set(constants)) == len(items)),
    )


def nested(item: Type) -> Type:
    if item.depth > 1:
        raise Mistake("A list may hold lists, but those may not hold lists again.")
    return list_of(item)
