"""A checked rulebook, with its options settled. It holds all that a game is, and no code."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from turnout.core.errors import Problem
from turnout.core.language.deck import Deck
from turnout.core.language.effects import Effects, Words
from turnout.core.language.tree import Expr, Helper, Local, Node, Option, Site
from turnout.core.language.types import Type


class Part(Node, frozen=True, eq=False, kw_only=True):
    """Something with a name. `source` is how the merged rulebook has it, with its `about`."""

    site: Site
    source: Mapping[str, Any]

    @property
    def id(self) -> str:
        return self.site.id


class Declared(Part, frozen=True, eq=False):
    """A zone or a var."""

    name: str
    per: str | None
    seen_by: str


class DeclaredZone(Declared, frozen=True, eq=False):
    is_grid: bool = False
    size: tuple[int, int] | None = None  # a grid's width and height, if it has bounds
    fanned: bool = False
    starts_with: Expr | None = None
    when_empty: Effects = ()  # as it is by itself; each use has its own `Refill`


class DeclaredVar(Declared, frozen=True, eq=False):
    """It has a `start`, or else is always `worked_out`. Without a written `seen_by`, one that is worked out
    is as secret as what it reads.
    """

    type: Type
    start: Expr | None = None
    worked_out: Expr | None = None
    resets: str | None = None


class Choice(Part, frozen=True, eq=False):
    """With `sizes` it is a set of so many of `offered`. `steps` is the fuel for working out the offer.

    A move names only kinds. Where the offer is the pieces of one `zone`, a chosen piece stays only a kind in
    that zone; otherwise it is the first of its kind on offer.
    """

    local: Local
    offered: Expr
    sizes: tuple[Expr, Expr] | None
    when: Expr | None
    words: Words | None
    secret: bool  # written so, or stored in a hidden var
    zone: Expr | None
    rotations_of: Expr | None  # the piece, if its rotations are on offer
    shown_in: str | None  # the zone in which a client lets a player point at it
    steps: int

    @property
    def name(self) -> str:
        return self.local.name


class Way(Node, frozen=True, eq=False):
    site: Site
    test: Expr


class Rule(Part, frozen=True, eq=False):
    """It holds if `when` does not, or any of its ways does. `level` counts the choices that it needs made."""

    when: Expr | None
    ways: tuple[Way, ...]
    if_able: bool
    level: int
    words: Words | None
    steps: int
    per: Local | None = None  # the choice for each value of which 'if able' is applied


class Action(Part, frozen=True, eq=False):
    """`known_to` says who may know whether a seat has a move of it."""

    name: str
    by: str
    phases: tuple[str, ...] | None
    choices: tuple[Choice, ...]
    rules: tuple[Rule, ...]
    effects: Effects
    say: Words | None
    is_asked: bool = False
    known_to: Literal["all", "mover", "nobody"] = "nobody"


class Phase(Part, frozen=True, eq=False):
    simultaneous: bool
    when: Expr | None
    until: Expr | None
    start: Effects
    turn: Effects
    after_turn: Effects
    finish: Effects


class Trigger(Part, frozen=True, eq=False):
    after: tuple[str, ...]
    when: Expr | None
    effects: Effects


class Ending(Part, frozen=True, eq=False):
    """`winners` is a list of seats, in which any may be none."""

    when: Expr | None
    after_turn: bool
    effects: Effects
    winners: Expr | None


class TieBreak(Part, frozen=True, eq=False):
    key: Expr
    lowest: bool


class Scoring(Part, frozen=True, eq=False):
    score: Expr | None
    lowest: bool
    ties: tuple[TieBreak, ...]
    winners: Expr | None


class Routine(Part, frozen=True, eq=False):
    """As it was checked at its first use."""

    parameters: tuple[Local, ...]
    body: Effects


class Seating(Struct, frozen=True, eq=False):
    """What the engine keeps for the order of play. `ring` lists who follows each seat by the rulebook's own
    `next_player`, and is none without one.
    """

    next_player: Expr
    ring: Expr
    ordered: bool  # some effect changes the order
    drops_out: bool
    direction: str | None  # the rulebook's own var for it, which `reverse` then turns


class Match(NamedTuple):
    kind: str
    target: int


class Disclosure(NamedTuple):
    """A place where the rules let something hidden be known, or act on it. None of them is a mistake."""

    kind: Literal["publishes", "decides", "names_choice", "reveals", "says_aloud"]
    path: str
    holders: tuple[str, ...]  # the hidden zones and vars behind it
    problem: Problem  # its place, and a sentence for the author


class Rulebook(Struct, frozen=True, eq=False):
    """`helpers` and `routines` lack only those with parameters that nothing uses.

    `tracks_pieces` says that some effect needs to know where a piece was read from. `move_steps` is the fuel
    for the dearest move or the set-up, and `round_steps` for all that can happen between two turns, where no
    loop pays. `format` is 1 for rules that the first release stored.
    """

    id: str
    source: Mapping[str, Any]
    format: int
    min_players: int
    max_players: int
    teams: int | None
    deck: Deck
    options: Mapping[str, Option]
    zones: Mapping[str, DeclaredZone]
    rows: Mapping[str, tuple[str, ...]]  # zones that were declared as several piles
    vars: Mapping[str, DeclaredVar]
    helpers: Mapping[str, Helper]
    routines: Mapping[str, Routine]
    actions: Mapping[str, Action]
    setup: Effects
    start: Effects
    turn: Effects
    after_turn: Effects
    seating: Seating
    match: Match | None
    phases: tuple[Phase, ...]
    triggers: tuple[Trigger, ...]
    endings: tuple[Ending, ...]
    scoring: Scoring
    tracks_pieces: bool
    authored_zones: tuple[str, ...]  # those of which a rule asks who played a piece
    move_steps: int
    round_steps: int
    disclosures: tuple[Disclosure, ...] = ()

    @property
    def tells_twins_apart(self) -> bool:
        """The first release did not, and its games must replay."""
        return self.tracks_pieces and self.format > 1 and max(self.deck.counts) > 1

    @property
    def parts(self) -> tuple[Node, ...]:
        """The roots of all its trees. Helpers' bodies are reached through their calls."""
        return (
            *self.zones.values(),
            *self.vars.values(),
            *self.setup,
            *self.start,
            *self.turn,
            *self.after_turn,
            self.seating.next_player,
            *self.actions.values(),
            *self.phases,
            *self.triggers,
            *self.endings,
            self.scoring,
        )
