"""How a function, a built-in name or a plain effect is declared: once, as data that every pass reads."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import Any, Literal

from msgspec import Struct

from turnout.core.language.types import Type


class Takes(Enum):
    """What a parameter takes, where one type will not say it."""

    LIST = auto()  # any list, or a zone
    FLAT = auto()  # one that holds no lists
    ITEM = auto()  # something that the first argument could hold
    ITEMS = auto()  # the same, or a list of them
    GRID = auto()  # real or imagined
    PILE = auto()
    TWO_PILES = auto()
    SEATS = auto()  # a seat, or a list of them
    WHOM = auto()  # the same, where any may be none, and a number will not do
    ACTION = auto()
    OPEN_ZONE = auto()  # one that all can see, and of which the engine must note who played each piece
    ZONE_NAMES = auto()
    ROUTE = auto()


class Gives(Enum):
    """A result whose type follows from the first argument. Of `key for item in list`, both parts count."""

    LIST = auto()  # a list like it
    KEY = auto()  # one of its values, or none
    ITEM = auto()  # one of the items that those were worked out from, or none
    KEYS = auto()
    ITEMS = auto()


class Fold(Struct, frozen=True):
    """Python that goes through the first argument without building it.

    `step` runs for each {item} and its {key}. {a}, {b} and {c} are free to use.
    """

    start: str
    step: str
    finish: str
    keys: tuple[str, ...] = ()  # the types that a key may have, if not any
    complaint: str = ""
    tests: bool = False  # only the truth of a key matters


class Function(Struct, frozen=True, eq=False):
    """`usage` and `about` are its entry in the manual. A built-in name has a usage without brackets.

    In `python` and `english`, {0} is the first argument. In `python`, S is the state, {N} the number of
    players, {CURRENT} a slot of the state, {edges.routes} a table of the deck's edges, {table.others} a table
    of the seats, and {cells.around} a function of that module of the runtime. In `english`, {noun} is a
    piece, and a condition has {is}, {would} or {could}, so that it can be denied.

    Whatever it gives is as secret as all of its arguments. `blind` names those of which it never looks at a
    piece's face.
    """

    usage: str
    about: str
    takes: tuple[Type | Takes, ...]
    gives: Type | Gives
    python: str | Fold
    english: str
    blind: tuple[int, ...] = ()
    steps: int = 4  # fuel for a call
    steps_each: float = 0  # and for each item of its first argument
    size: Callable[[int], int] | None = None  # the most items in its result, from those of its first argument
    distinct: bool = False  # no item of its result comes twice
    needs: Literal["", "players", "table", "chance", "edges"] = ""
    fails: bool = False  # it can raise a fault, or burns fuel as it goes
    count: tuple[str, str] | None = (
        None  # quicker Python for its result's length, on a real and an imagined grid
    )
    if_bounded: str = ""  # Python for a grid with a size, whose cells then bound its result and its cost
    worked_out: Callable[..., Any] | None = None  # its result for constants. May raise ValueError

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    @property
    def is_name(self) -> bool:
        return "(" not in self.usage


class Parameter(Struct, frozen=True):
    key: str
    takes: Type | Takes
    default: str | None = None


class Verb(Struct, frozen=True, eq=False):
    """An effect that only hands values to the runtime. Its keyword is the key of its first parameter.

    `python` does it and `told` tells the narrator, with {say} for the author's words. Both are written as for
    a Function.
    """

    parameters: tuple[Parameter, ...]
    python: str
    english: str
    told: str = ""
    steps: int = 4
    steps_each: float = 0
    moves_pieces: bool = False

    @property
    def keyword(self) -> str:
        return self.parameters[0].key
