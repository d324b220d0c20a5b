"""Checked effects."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from turnout.core.language.signatures import Verb
from turnout.core.language.tree import Expr, Local, Loop, Node, PluginCall, Site


class Words(Node, frozen=True, eq=False):
    """A sentence with placeholders. `moved` is what `{moved}` names. Said `aloud`, it veils nothing."""

    parts: tuple[str | Expr, ...]
    moved: Local | None = None
    aloud: bool = False


class Step(Node, frozen=True, eq=False, kw_only=True):
    """`source` is the effect as the merged rulebook has it."""

    site: Site
    source: Mapping[str, Any]
    when: Expr | None = None
    say: Words | None = None


class Say(Step, frozen=True, eq=False):
    pass


class If(Step, frozen=True, eq=False):
    test: Expr
    then: Effects
    otherwise: Effects


class While(Step, frozen=True, eq=False):
    """It burns `charge` at each turn."""

    test: Expr
    body: Effects
    charge: int


class Repeat(Step, frozen=True, eq=False):
    times: Expr
    body: Effects
    charge: int


class ForEach(Step, frozen=True, eq=False):
    """It goes through the list as that stood at the start."""

    loop: Loop
    body: Effects


class Binding(Node, frozen=True, eq=False):
    local: Local
    value: Expr


class Let(Step, frozen=True, eq=False):
    binding: Binding


class Run(Step, frozen=True, eq=False):
    """A routine, checked for these arguments."""

    routine: str
    arguments: tuple[Binding, ...]
    body: Effects


class RunPlugin(Step, frozen=True, eq=False):
    call: PluginCall


class Target(Node, frozen=True, eq=False):
    """A var that is being changed, or one item of it."""

    name: str
    owner: Expr | None
    index: Expr | None = None


class Set(Step, frozen=True, eq=False):
    target: Target
    value: Expr


class Change(Step, frozen=True, eq=False):
    target: Target
    operator: Literal["+", "-"]
    amount: Expr


class Roll(Step, frozen=True, eq=False):
    target: Target
    die: str
    count: Expr


class End(Step, frozen=True, eq=False):
    what: Literal["turn", "phase", "game"]
    ending: str | None = None


class GoTo(Step, frozen=True, eq=False):
    phase: str


class Refill(Node, frozen=True, eq=False):
    """A zone's `when_empty`, which runs with the pile's owner as `me`."""

    zone: str
    body: Effects


class TakeCount(Node, frozen=True, eq=False):
    """So many from one end, one at a time. A pile that is empty first gets the refill that is its own."""

    source: Expr
    count: Expr
    bottom: bool
    refills: tuple[Refill, ...]
    charge: int = 0  # for each piece, where there are refills


class TakeAll(Node, frozen=True, eq=False):
    source: Expr


class TakeAt(Node, frozen=True, eq=False):
    """What lies at a place, a cell or each of a list of cells. An empty one is a fault unless `if_there`."""

    source: Expr
    place: Expr
    if_there: bool


class TakeNamed(Node, frozen=True, eq=False):
    """A piece or a list of them, from `source` or else each from the zone that it was read from.

    A piece that was read from that zone, and is still there, is the one that moves. Otherwise it is only a
    kind, and the lowest of that kind moves: on a grid, the first placed.
    """

    source: Expr | None
    pieces: Expr


Take: TypeAlias = TakeCount | TakeAll | TakeAt | TakeNamed


class Move(Step, frozen=True, eq=False):
    take: Take
    to: Expr
    under: bool


class Place(Step, frozen=True, eq=False):
    take: Take
    to: Expr
    at: Expr
    rotation: Expr


class Deal(Step, frozen=True, eq=False):
    """With `player`, the count is worked out for each seat under that name and, with `as_me`, as `me` too."""

    take: TakeCount
    to: str
    player: Local | None = None
    as_me: bool = False


class Reveal(Step, frozen=True, eq=False):
    """`shown` is a piece, a list of pieces or a zone, and `to` a list of seats."""

    shown: Expr
    to: Expr | None


class Command(Step, frozen=True, eq=False):
    """A use of one of the plain effects in `verbs`, with an argument for each of its parameters."""

    verb: Verb
    arguments: tuple[Expr, ...]


Effect: TypeAlias = (
    Say
    | If
    | While
    | Repeat
    | ForEach
    | Let
    | Run
    | RunPlugin
    | Set
    | Change
    | Roll
    | End
    | GoTo
    | Move
    | Place
    | Deal
    | Reveal
    | Command
)
Effects: TypeAlias = tuple[Effect, ...]


def takes_one(take: Take) -> bool:
    match take:
        case TakeCount():
            return bool(take.count.constant == 1)
        case TakeAll():
            return False
        case TakeAt():
            return take.place.type.name != "list"
        case TakeNamed():
            return take.pieces.type.name != "list"
