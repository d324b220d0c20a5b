"""Checked expressions. Every name is resolved and every conversion is a node, so a tree has one meaning."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from enum import Enum
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from turnout.core import limits
from turnout.core.language.signatures import Function
from turnout.core.language.types import Type
from turnout.core.nodes import Position, locate


class _Unknown(Enum):
    UNKNOWN = 0


UNKNOWN = _Unknown.UNKNOWN


class Span(NamedTuple):
    """`text`, as it stands from `start` on in a scalar of a rule file."""

    text: str = ""
    scalar: str = ""
    start: int = 0

    @property
    def position(self) -> Position:
        return locate(self.scalar, self.start)


class Site(NamedTuple):
    """A named part of a rulebook."""

    id: str
    path: str
    position: Position


class Node(Struct, frozen=True, eq=False):
    """Nodes compare by identity. `shape` compares what they say."""


class Value(Node, frozen=True, eq=False, kw_only=True):
    type: Type
    span: Span = Span()
    constant: Any = UNKNOWN  # its value, where the options settle it. A piece is a number, and a list a tuple
    size: int = limits.LIST_ITEMS  # the most items that a list or zone can have
    distinct: bool = False  # no item of the list comes twice

    @property
    def is_constant(self) -> bool:
        return self.constant is not UNKNOWN

    @property
    def written(self) -> str:
        return self.span.text


class Local(Value, frozen=True, eq=False):
    """What a choice, a `let`, a loop or a parameter names."""

    name: str


class Constant(Value, frozen=True, eq=False):
    """A value written out: 7, red, 'red-7'."""


class Option(Value, frozen=True, eq=False):
    name: str


class Name(Value, frozen=True, eq=False):
    local: Local


class Me(Value, frozen=True, eq=False):
    pass


class Stored(Value, frozen=True, eq=False):
    """A zone or a var: shared, or that seat's."""

    name: str
    owner: Expr | None


class Piles(Value, frozen=True, eq=False):
    """All the piles of a zone that has several."""

    name: str
    piles: tuple[str, ...]
    owner: Expr | None


class Helper(Struct, frozen=True, eq=False):
    """A helper, checked for one combination of arguments. Each call burns `charge`."""

    name: str
    parameters: tuple[Local, ...]
    body: Expr
    charge: int = 0


class HelperCall(Value, frozen=True, eq=False):
    """Its arguments are worked out first, whether or not it uses them."""

    helper: Helper
    arguments: tuple[Expr, ...]


class Derived(Value, frozen=True, eq=False):
    """A var with `is`, or a seat's score: worked out with its owner as `me`."""

    helper: Helper
    owner: Expr | None


class Attribute(Value, frozen=True, eq=False):
    """Of a piece: one that the deck gives it, or `kind`."""

    piece: Expr
    name: str


class Coordinate(Value, frozen=True, eq=False):
    cell: Expr
    axis: str


class SeatNumber(Value, frozen=True, eq=False):
    seat: Expr
    name: Literal["seat", "team"]


class EndOf(Value, frozen=True, eq=False):
    """The top or the bottom piece of a zone, or none."""

    zone: Expr
    top: bool


class PieceAt(Value, frozen=True, eq=False):
    """The piece at a place of a pile or a cell of a grid, or none."""

    zone: Expr
    place: Expr


class Item(Value, frozen=True, eq=False):
    """Where there is no such item: none, or an empty list, or for a list of zones a fault."""

    items: Expr
    index: Expr


class Stretch(Value, frozen=True, eq=False):
    items: Expr
    low: Expr | None
    high: Expr | None


class ListOf(Value, frozen=True, eq=False):
    items: tuple[Expr, ...]


class Loop(Node, frozen=True, eq=False):
    """One `for`. As it begins it burns `charge` for each item; at 0, what holds it has paid."""

    local: Local
    items: Expr
    tests: tuple[Expr, ...] = ()
    charge: int = 0


class Comprehension(Value, frozen=True, eq=False):
    """`implied` marks one that stands for a plain list, given to a function that goes through it."""

    loops: tuple[Loop, ...]
    result: Expr
    implied: bool = False


class Arithmetic(Value, frozen=True, eq=False):
    """With a seat on the left it goes round the table."""

    operator: Literal["+", "-", "*", "//", "%"]
    left: Expr
    right: Expr


class Joined(Value, frozen=True, eq=False):
    left: Expr
    right: Expr


class Compare(Value, frozen=True, eq=False):
    operator: Literal["==", "!=", "<", "<=", ">", ">=", "in", "not in"]
    left: Expr
    right: Expr


class Not(Value, frozen=True, eq=False):
    operand: Expr


class And(Value, frozen=True, eq=False):
    operands: tuple[Expr, ...]


class Or(Value, frozen=True, eq=False):
    operands: tuple[Expr, ...]


class FirstOf(Value, frozen=True, eq=False):
    """`or` between values of one type: the first that counts as true, or else the last."""

    operands: tuple[Expr, ...]


class Conditional(Value, frozen=True, eq=False):
    test: Expr
    then: Expr
    otherwise: Expr


Conversion = Literal[
    "truth",  # any value as a flag
    "pieces",  # a zone as a list
    "some",  # a fault if it is none
    "all_some",  # a fault if an item is none
    "present",  # a list less its nones
    "whole",  # a fault if the number, or one in the list, is past the limit
    "seat",  # a number, round the table
    "seats",  # each of a list, likewise
    "kind",  # a word as the piece of that kind
    "one",  # a list of just this
    "read_as",  # a constant as the type that it meets: 8 as the rank '8'
]


class Converted(Value, frozen=True, eq=False):
    how: Conversion
    operand: Expr


class Call(Value, frozen=True, eq=False):
    """A function of the language, or a built-in name."""

    function: Function
    arguments: tuple[Expr, ...] = ()


class Can(Value, frozen=True, eq=False):
    action: str
    seat: Expr


class PluginCall(Value, frozen=True, eq=False):
    name: str
    arguments: tuple[Expr, ...]


Expr: TypeAlias = (
    Constant
    | Option
    | Name
    | Me
    | Stored
    | Piles
    | HelperCall
    | Derived
    | Attribute
    | Coordinate
    | SeatNumber
    | EndOf
    | PieceAt
    | Item
    | Stretch
    | ListOf
    | Comprehension
    | Arithmetic
    | Joined
    | Compare
    | Not
    | And
    | Or
    | FirstOf
    | Conditional
    | Converted
    | Call
    | Can
    | PluginCall
)

AnyNode = TypeVar("AnyNode", bound=Node)
_FACTS = frozenset(Value.__struct_fields__)
_own_fields: dict[type, tuple[str, ...]] = {}


def _fields(node: Node) -> tuple[str, ...]:
    kind = type(node)
    if kind not in _own_fields:
        facts = _FACTS if isinstance(node, Value) else ()
        _own_fields[kind] = tuple(name for name in node.__struct_fields__ if name not in facts)
    return _own_fields[kind]


def _is_child(part: object) -> bool:
    return isinstance(part, Node) and type(part) is not Local


def children(node: Node) -> list[Any]:
    """The nodes directly under this one. A helper's body is shared, and is not among them."""
    found: list[Any] = []
    for name in _fields(node):
        part = getattr(node, name)
        if type(part) is tuple:
            found += filter(_is_child, part)
        elif _is_child(part):
            found.append(part)
    return found


def walk(*roots: Node) -> Iterator[Any]:
    waiting = list(reversed(roots))
    while waiting:
        node = waiting.pop()
        yield node
        waiting += reversed(children(node))


def rebuilt(node: AnyNode, change: Callable[[Any], Any]) -> AnyNode:
    """The node with `change` applied to each child."""
    changed: dict[str, Any] = {}
    for name in _fields(node):
        part = getattr(node, name)
        if type(part) is tuple and any(map(_is_child, part)):
            changed[name] = tuple(change(item) if _is_child(item) else item for item in part)
        elif _is_child(part):
            changed[name] = change(part)
    return replace(node, **changed) if changed else node


def shape(part: Any) -> Any:
    """Equal for two trees that say the same thing."""
    if type(part) is tuple:
        return tuple(map(shape, part))
    if not _is_child(part):
        return part
    if isinstance(part, Value) and part.is_constant:
        return part.type.name, part.constant
    return type(part), *(shape(getattr(part, name)) for name in _fields(part))


def name_of(local: Local) -> Name:
    return Name(local, type=local.type, constant=local.constant, size=local.size, distinct=local.distinct)


def local_for(name: str, value: Value) -> Local:
    return Local(name, type=value.type, constant=value.constant, size=value.size, distinct=value.distinct)


def is_name_of(node: Node | None, local: Local) -> bool:
    return isinstance(node, Name) and node.local is local


def unconverted(node: Expr) -> Expr:
    while isinstance(node, Converted):
        node = node.operand
    return node
