"""What a sentence means. Two wordings of one rule give equal values here."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Sort:
    """Pieces of these kinds that have all of these traits, which depend on the table: wild, higher, ..."""

    kinds: frozenset[str]
    traits: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Pieces:
    """Pieces of any of these sorts. No two sorts have the same traits, and none covers another."""

    sorts: frozenset[Sort]

    @classmethod
    def of(cls, kinds: frozenset[str], *traits: str) -> Pieces:
        return cls(frozenset([Sort(kinds, frozenset(traits))] if kinds else []))

    def __or__(self, other: Pieces) -> Pieces:
        kinds: dict[frozenset[str], frozenset[str]] = {}
        for sort in self.sorts | other.sorts:
            kinds[sort.traits] = kinds.get(sort.traits, frozenset()) | sort.kinds
        for traits in kinds:  # what has fewer traits covers more
            kinds[traits] = kinds[traits].difference(
                *(each for fewer, each in kinds.items() if fewer < traits)
            )
        return Pieces(frozenset(Sort(each, traits) for traits, each in kinds.items() if each))

    def __and__(self, other: Pieces) -> Pieces:
        both = Pieces(frozenset())
        for one in self.sorts:
            for two in other.sorts:
                traits = one.traits | two.traits
                if not any(f"not {trait}" in traits for trait in traits):
                    both |= Pieces.of(one.kinds & two.kinds, *traits)
        return both

    def __sub__(self, other: Pieces) -> Pieces:
        rest = self
        for sort in other.sorts:
            outside = Pieces.of(self.kinds - sort.kinds)
            for trait in sort.traits:
                outside |= Pieces.of(sort.kinds, trait[4:] if trait.startswith("not ") else f"not {trait}")
            rest &= outside
        return rest

    def __bool__(self) -> bool:
        return bool(self.sorts)

    @property
    def kinds(self) -> frozenset[str]:
        return frozenset[str]().union(*(sort.kinds for sort in self.sorts))

    @property
    def traits(self) -> frozenset[str]:
        return frozenset[str]().union(*(sort.traits for sort in self.sorts))


@dataclass(frozen=True)
class Person:
    """One or several players. `player` is whom the rule is about, and `each` whoever is being tested."""

    name: str
    measure: Measure | None = None  # of `most` and `fewest`
    test: tuple[Condition, ...] = ()  # only those of them who meet it
    seat: int = 0


PLAYER, EACH, NEXT, CHOSEN = Person("player"), Person("each"), Person("next"), Person("chosen")
EVERYONE, OTHERS = Person("everyone"), Person("others")
BUT_THE_PLAYER = 1  # the seat of a `most` or `fewest` that is sought among the others
PEOPLE = (
    *(
        "player",
        "each",
        "next",
        "previous",
        "after_next",
        "left",
        "right",
        "opposite",
        "neighbours",
        "partner",
    ),
    *("everyone", "others", "youngest", "oldest", "dealer", "after_dealer", "opener", "second", "seat"),
    *("last_player", "random", "chosen", "most", "fewest", "leaders", "trailers", "following"),
)
SEVERAL = ("everyone", "others", "neighbours", "following")  # `following` is the next `seat` players
GROUPS = (*SEVERAL, "most", "fewest", "leaders", "trailers")


@dataclass(frozen=True)
class Measure:
    """A number that can be read from the table, such as `held` or `stock`."""

    name: str
    person: Person | None = None
    pieces: Pieces | None = None
    route: str = ""
    times: int = 1


Comparison = Literal[">=", "<=", "==", "!=", ">", "<", "reaches"]


@dataclass(frozen=True)
class Compare:
    measure: Measure
    op: Comparison
    to: int | Measure


@dataclass(frozen=True)
class Flag:
    """Something that is so or not: `first_move`, `can_play`, or the game's own `state` called `word`."""

    name: str
    holds: bool = True
    person: Person | None = None
    word: str = ""
    pieces: Pieces | None = None


@dataclass(frozen=True)
class Shows:
    which: Literal["piece", "top", "led"]
    pieces: Pieces
    holds: bool = True


@dataclass(frozen=True)
class At:
    places: tuple[str, ...]
    holds: bool = True


@dataclass(frozen=True)
class Among:
    person: Person
    group: Person
    holds: bool = True


@dataclass(frozen=True)
class Some:
    """There is somebody in the group."""

    group: Person
    holds: bool = True


@dataclass(frozen=True)
class Either:
    options: tuple[Condition, ...]


Condition = Compare | Flag | Shows | At | Among | Some | Either
Conditions = tuple[Condition, ...]
Amount = int | Measure | Literal["all", "until"]


@dataclass(frozen=True)
class Moment:
    name: str
    pieces: Pieces | None = None
    route: str = ""
    loop: bool = False


# Nobody's move brings these about, so a rule at one of them is tried for each player.
SHARED_MOMENTS = ("game_begins", "deal_begins", "deal_ends", "game_ends", "any_time")
PLAYING_MOMENTS = ("plays", "leads", "goes_out")


@dataclass(frozen=True)
class Effect:
    verb: str
    who: Person | None = None
    amount: Amount = 1
    other: Person | None = None
    pieces: Pieces | None = None
    way: str = ""
    then: tuple[Effect, ...] = ()  # what befalls the last in a race, or one who forgets a call


@dataclass(frozen=True)
class Trigger:
    moment: Moment
    conditions: Conditions
    effects: tuple[Effect, ...]
    otherwise: tuple[Effect, ...] = ()
    optional: bool = False


@dataclass(frozen=True)
class Limit:
    mode: Literal["forbid", "allow", "must"]
    move: str
    pieces: Pieces | None = None
    conditions: Conditions = ()
    despite: str = ""


@dataclass(frozen=True)
class Property:
    """Something that is true of some pieces all game: `wild`, `counts`, `leave_out`, ..."""

    name: str
    pieces: Pieces
    amount: int | Measure | None = None
    conditions: Conditions = ()  # on the number of players


@dataclass(frozen=True)
class Deal:
    who: Person
    number: int
    relative: bool = False  # to the usual deal
    conditions: Conditions = ()


@dataclass(frozen=True)
class Setting:
    """One value for the whole game: `decks`, `teams`, `best_of`, `draw_limit`, ..."""

    name: str
    value: int | str | bool
    conditions: Conditions = ()  # on the number of players


@dataclass(frozen=True)
class Add:
    spare: str
    count: int | None


@dataclass(frozen=True)
class Open:
    what: Literal["hands", "stock", "hidden", "partners"]
    who: Person = EVERYONE


@dataclass(frozen=True)
class Pick:
    name: Literal["begins", "ties", "winner"]
    who: Person
    conditions: Conditions = ()


@dataclass(frozen=True)
class Ending:
    conditions: Conditions
    winners: Person | None = None
    after_turn: bool = False


Meaning = Trigger | Limit | Property | Deal | Setting | Add | Open | Pick | Ending

_OPPOSITES: dict[Comparison, Comparison] = {
    "==": "!=",
    "!=": "==",
    ">=": "<",
    "<": ">=",
    "<=": ">",
    ">": "<=",
}
_OPPOSITES["reaches"] = "<"


def negated(conditions: Conditions) -> Conditions:
    """Conditions that hold exactly when these do not all hold."""
    if len(conditions) > 1:
        return (Either(tuple(option for each in conditions for option in negated((each,)))),)
    match conditions[0]:
        case Either(options):
            return tuple(each for option in options for each in negated((option,)))
        case Compare(op=op) as compare:
            return (replace(compare, op=_OPPOSITES[op]),)
        case other:
            return (replace(other, holds=not other.holds),)


def is_of_a_route(condition: Condition) -> bool:
    return isinstance(condition, Compare) and condition.measure.name == "route_length"


@cache
def _has_parts(sort: type) -> bool:
    return dataclasses.is_dataclass(sort) and sort is not Pieces


def within(value: Any, sort: type[T]) -> Iterator[T]:
    """Every value of a class inside a meaning, in the order written."""
    waiting = [value]
    while waiting:
        value = waiting.pop()
        if isinstance(value, sort):
            yield value
        if isinstance(value, tuple):
            waiting += reversed(value)
        elif value is not None and _has_parts(value.__class__):
            waiting += reversed(vars(value).values())


def changed(value: Any, sort: type[T], change: Callable[[T], Any]) -> Any:
    """The same meaning with each outermost value of a class changed."""
    if isinstance(value, sort):
        return change(value)
    if isinstance(value, tuple):
        return tuple([changed(item, sort, change) for item in value])
    if value is not None and _has_parts(value.__class__):
        return type(value)(*[changed(item, sort, change) for item in vars(value).values()])
    return value
