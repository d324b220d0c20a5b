"""What the grammar makes of a sentence: its clauses, before anyone has asked whom "they" means."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from turnout.core.sentences.meaning import Amount, Condition, Conditions, Meaning, Moment, Person, Pieces

# People who are only known from the rest of the sentence.
YOU, THEY, THAT, SUBJECT = Person("you"), Person("they"), Person("that"), Person("subject")
SOMEONE, ANYONE, ANOTHER, NOBODY = Person("someone"), Person("anyone"), Person("another"), Person("nobody")
BESIDE_THEM = -1  # the seat of a next or previous player who is counted from "them"
EXISTS = Person("exists")  # "at least one player"
A_PLAYER = Person("a player")  # like someone, but more often the one whom a limit is on
LEADER = Person("leader")  # of a trick, or on points
AGENT = Person("agent")  # whoever does it, in "a two is played"
WE, VICTIM = Person("we"), Person("victim")  # a victim is whoever a card's "pick up two" falls on

# Pieces that were named earlier: "it", "them", "one".
IT = Pieces.of(frozenset(["it"]), "it")
ONES = "ones"  # a trait of "the black ones", until it is known which they are of


@dataclass(frozen=True)
class Noun:
    """A name for some pieces, without an article."""

    pieces: Pieces
    plural: bool = False
    named: bool = True  # more than the deck's word for any piece
    facet: str = ""  # of its first word: "number" or "suit"
    number: int | None = None  # if it is only a figure, which might also be a count
    simple: bool = True  # one word
    both: bool = False  # "king and queen"


@dataclass(frozen=True)
class Things:
    pieces: Pieces
    named: bool = True
    plural: bool = False
    count: int | None = None
    how: Literal["", "any", "all", "the", "no", "other", "another", "own"] = ""
    both: bool = False
    single: bool = False  # "a king", which as a rule stands for any, but is not all of them


@dataclass(frozen=True)
class Deed:
    """A verb with all that it governs. The verb `is` only states its conditions."""

    verb: str
    things: Things | None = None
    amount: Amount | None = None
    other: Person | Whoever | None = None
    way: str = ""
    conditions: Conditions = ()
    usual: int | None = None  # "instead of three"
    only: bool = False
    then: tuple[Predicate, ...] = ()


Mood = Literal["", "not", "may", "may not", "must", "need not", "gets to", "could", "could not"]


@dataclass(frozen=True)
class Predicate:
    deed: Deed
    mood: Mood = ""


@dataclass(frozen=True)
class Predicates:
    items: tuple[Predicate, ...]
    either: bool = False  # joined by "or"


@dataclass(frozen=True)
class Whoever:
    predicates: Predicates
    among: Person = ANYONE


@dataclass(frozen=True)
class Clause:
    subject: Person | Whoever | None
    predicates: Predicates
    only: bool = False  # "only the dealer"


@dataclass(frozen=True)
class Fact:
    """A clause that is a rule as it stands. `usual` is what it says the game has now."""

    meaning: Meaning
    usual: int | Pieces | None = None
    conditions: Conditions = ()
    rest: bool = False  # "all other cards"
    bare: bool = False  # "no eights", which after a limit may only spell that limit out


@dataclass(frozen=True)
class Frame:
    """A clause or phrase that says when the rest applies."""

    word: Literal["if", "unless", "only if", "even if", "until"]
    items: tuple[Clause | Condition | Moment | Frame, ...]
    either: bool = False
    place: Literal["before", "after", "apart"] = "after"  # apart: after a comma


@dataclass(frozen=True)
class Statement:
    parts: tuple[Clause | Fact, ...]
    frames: tuple[Frame, ...] = ()
    topic: Things | None = None  # the pieces that are its subject
    otherwise: tuple[Clause | Fact, ...] = ()
    elliptic: bool = False  # "so do kings"


def does(subject: Person | Whoever | None, deed: Deed, mood: Mood = "") -> Clause:
    return Clause(subject, Predicates((Predicate(deed, mood),)))


def is_(*conditions: Condition) -> Deed:
    return Deed("is", conditions=conditions)
