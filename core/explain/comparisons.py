"""A comparison in English: "it is a heart", "your hand has exactly 1 card"."""

from __future__ import annotations

from typing import TYPE_CHECKING

from turnout.core.explain import loops
from turnout.core.explain.phrase import Phrase, Sort, being, clause, connected, denied, having, one_of, quoted
from turnout.core.language import tree
from turnout.core.language.tree import Expr, unconverted
from turnout.core.messages import spaced

if TYPE_CHECKING:
    from turnout.core.explain.expressions import Phraser

# An order is denied with "not", never by its opposite: `none` is neither less nor more.
_ORDERS = {"==": "", "<": "less than ", "<=": "at most ", ">": "more than ", ">=": "at least "}
_SIZES = {"==": "exactly", "<": "fewer than", "<=": "at most", ">": "more than", ">=": "at least"}
NO_SUCH = "something that no"
_DENIALS = {"!=": "==", "not in": "in"}


def compared(phraser: Phraser, node: tree.Compare) -> Phrase:
    operator, left, right = _DENIALS.get(node.operator, node.operator), node.left, node.right
    if operator == "==" and left.is_constant and not right.is_constant:
        left, right = right, left
    if operator == "in":
        said = _membership(phraser, left, right)
    else:
        said = _size(phraser, left, operator, right) or _order(phraser, left, operator, right)
    return denied(said) if node.operator in _DENIALS else said


def _order(phraser: Phraser, left: Expr, operator: str, right: Expr) -> Phrase:
    bare = unconverted(left)
    if operator == "==" and right.constant is None:
        if isinstance(bare, tree.Attribute):
            return denied(having(phraser.value(bare.piece).tight, spaced(bare.name)))
        return denied(phraser.presence(phraser.value(left).tight))
    if operator == "==" and (sorts := _sorts(phraser, left, [right])):
        return sorts
    if operator == "==" and isinstance(bare, tree.Arithmetic) and bare.operator == "%":
        number, left_over = phraser.value(bare.left).tight, phraser.value(right).tight
        rest = f"{left_over} when divided by {phraser.value(bare.right).tight}"
        return clause(f"{number} leaves {rest}", f"{number} does not leave {rest}")
    if operator == "==" and right.type.name == "piece" and _is_literal(right):
        piece = _side(phraser, left)
        return being(piece, _side(phraser, right))._replace(sort=Sort(piece, frozenset([right.constant])))
    other = _side(phraser, right)
    if operator == "==" and other.startswith("the player in seat "):
        other = other.removeprefix("the player ")
    return being(_side(phraser, left), _ORDERS[operator] + other)


def _side(phraser: Phraser, node: Expr) -> str:
    if isinstance(option := unconverted(node), tree.Option) and option.type.name == "text":
        return f"the option {quoted(option.name)}"
    said = phraser.value(node)
    return said.words if isinstance(unconverted(node), tree.Arithmetic) else said.tight


def _is_literal(node: Expr) -> bool:
    return node.is_constant and not isinstance(unconverted(node), tree.Name)


def _sorts(phraser: Phraser, left: Expr, values: list[Expr]) -> Phrase | None:
    """An attribute with one of these values, as the sort of piece that has it."""
    attribute = unconverted(left)
    if not isinstance(attribute, tree.Attribute) or attribute.name not in phraser.deck.attributes:
        return None
    sorts = [_is_literal(each) and phraser.nouns.sort(attribute.name, each.constant) for each in values]
    if not all(sorts):
        return None
    piece, kinds = phraser.value(attribute.piece).tight, [each.constant for each in values]
    said = one_of(piece, [str(sort) for sort in sorts])
    return said._replace(sort=Sort(piece, phraser.nouns.kinds_with(attribute.name, kinds)))


def combined(phraser: Phraser, parts: list[Phrase], word: str) -> Phrase:
    """Clauses that ask only what one piece is come down to the kinds that meet them."""
    said, sorts = connected(parts, word), [part.sort for part in parts if part.sort]
    if len(sorts) < len(parts) or len({sort.piece for sort in sorts}) > 1:
        return said
    piece, everything = sorts[0].piece, frozenset(range(len(phraser.deck.kinds)))
    meeting = [sort.kinds if sort.holds else everything - sort.kinds for sort in sorts]
    kinds = everything.intersection(*meeting) if word == "and" else frozenset().union(*meeting)
    holds = 0 not in kinds
    kinds = kinds if holds else everything - kinds
    sort = Sort(piece, kinds, holds)
    return (None if said.being else of_sort(phraser, sort)) or said._replace(sort=sort)


def of_sort(phraser: Phraser, sort: Sort) -> Phrase | None:
    if (names := phraser.nouns.sorts_of(sort.kinds)) is None:
        return None
    said = one_of(sort.piece, names or [f"{NO_SUCH} {phraser.deck.noun} is"])
    return (said if sort.holds else denied(said))._replace(sort=sort)


def _membership(phraser: Phraser, item: Expr, items: Expr) -> Phrase:
    bare = unconverted(items)
    if isinstance(bare, tree.ListOf) and bare.items:
        values = list(bare.items)
        if isinstance(items.constant, tuple) and all(map(_is_literal, values)):
            values = [tree.Constant(type=items.type.element, constant=each) for each in items.constant]
        return _sorts(phraser, item, values) or one_of(
            phraser.value(item).tight, [phraser.value(each).tight for each in values]
        )
    if isinstance(bare, tree.Stored) and bare.name == "hand" and bare.owner and bare.type.is_zone:
        holder, piece = phraser.value(bare.owner).tight, phraser.value(item).tight
        if holder == "you":
            return clause(f"you hold {piece}", f"you do not hold {piece}")
        return clause(f"{holder} holds {piece}", f"{holder} does not hold {piece}")
    where = phraser.within(bare) if bare.type.is_zone else f"among {phraser.value(items).tight}"
    return being(phraser.value(item).tight, where)


def _size(phraser: Phraser, left: Expr, operator: str, right: Expr) -> Phrase | None:
    count = unconverted(phraser.unfolded(left)) if _is_literal(right) else None
    if not (isinstance(count, tree.Call) and count.function.name == "count"):
        return None
    items, number = loops.plain_list(count.arguments[0]), right.constant
    if not isinstance(number, int):
        return None
    if items.type.is_zone:
        zone = phraser.value(items).tight
        if number == 0 and operator in ("==", ">"):
            return being(zone, "empty") if operator == "==" else denied(being(zone, "empty"))
        amount = f"{_SIZES[operator]} {number} {phraser.deck.noun if number == 1 else phraser.deck.plural}"
        return clause(f"{zone} has {amount}", f"{zone} does not have {amount}")
    if group := isinstance(items, tree.Comprehension) and loops.group_of(phraser, items):
        verb, things = ("is", group.one) if number == 1 else ("are", group.many)
        amount = f"{_SIZES[operator]} {number} {things}"
        return clause(f"there {verb} {amount}", f"there {verb} not {amount}")
    return None
