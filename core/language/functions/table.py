"""The built-in names, seats, chance, and what a seat could do."""

from __future__ import annotations

from turnout.core import limits
from turnout.core.language.signatures import Function, Gives, Takes
from turnout.core.language.types import BOOL, CELL, INT, PIECE, SEAT, TEXT, Type, list_of

SEATS = list_of(SEAT)


def _players(_: int) -> int:
    return limits.PLAYERS


def in_play(name: str, about: str, gives: Type, python: str, english: str) -> Function:
    size = _players if gives == SEATS else None
    return Function(name, about, (), gives, python, english, steps=0, size=size, distinct=True, needs="table")


def _played_by(usage: str, which: tuple[Type, ...], finder: str, what: str, about: str = "") -> Function:
    python = f"{{authorship.{finder}}}(S, {{table.authored}}, {{0}}, {'{1}' if which else -1})"
    english = f"the player who played {what}"
    takes: tuple[Type | Takes, ...] = (Takes.OPEN_ZONE, *which)
    return Function(
        usage, about, takes, SEAT.maybe(), python, english, steps=40, steps_each=12, needs="table"
    )


NAMES = (
    in_play("current", "The seat whose turn it is", SEAT, "{CURRENT}", "the player whose turn it is"),
    Function(
        "players",
        "All seats, from 0",
        (),
        SEATS,
        "{table.players}",
        "the players",
        steps=0,
        size=_players,
        distinct=True,
        needs="players",
    ),
    in_play(
        "others", "All seats but `me`, starting after `me`", SEATS, "{table.others}[me]", "the other players"
    ),
    Function(
        "player_count", "How many seats", (), INT, "{N}", "the number of players", steps=0, needs="players"
    ),
    in_play("turn_number", "The turn, counting from 1", INT, "{TURN}", "the turn's number"),
    in_play("round", "The round, counting from 1", INT, "{ROUND}", "the round's number"),
    in_play("phase", "The id of the phase", TEXT, "{table.phases}[{PHASE}]", "the phase"),
    Function(
        "deck",
        "Every piece of the deck",
        (),
        list_of(PIECE),
        "{table.deck}",
        "the whole deck",
        steps=0,
        needs="players",
    ),
)

FUNCTIONS = (
    Function(
        "seat(number)",
        "The seat with that number, counting on round the table.",
        (SEAT,),
        SEAT,
        "{0}",
        "seat {0}",
    ),
    Function(
        "teammates(seat)",
        "The other seats of its team.",
        (SEAT,),
        SEATS,
        "{table.teammates}[{0}]",
        "the players in a team with {0}",
        size=_players,
        distinct=True,
    ),
    Function(
        "random(list)",
        "One item, by chance. Only an effect may use it, and not inside a helper or a `for`.",
        (Takes.LIST,),
        Gives.KEY,
        "{chance.pick}(S, {0})",
        "a random one of {0}",
        blind=(0,),
        steps=80,
        needs="chance",
        fails=True,
    ),
    Function(
        "places(list)",
        "0, 1, 2 and so on, one for each item: to choose one of several piles, or to pick a piece blind.",
        (Takes.LIST,),
        list_of(INT),
        "range(len({0}))",
        "the places in {0}",
        blind=(0,),
        size=lambda size: size,
        distinct=True,
    ),
    Function(
        "can(action)",
        "Whether `me`, or that seat, would have a move of this action if it were its turn.",
        (Takes.ACTION,),
        BOOL,
        "",
        "you {could} {0}",
        needs="table",
    ),
    Function("can(action, seat)", "", (Takes.ACTION, SEAT), BOOL, "", "{1} {could} {0}", needs="table"),
    Function(
        "score(seat)",
        "What the scoring would give it for this deal, as things stand.",
        (SEAT,),
        INT,
        "",
        "the score of {0}",
        needs="table",
    ),
    _played_by(
        "played_by(zone)",
        (),
        "at_place",
        "the top {noun} of {0}",
        "The seat whose action put a piece into a zone that all can see, or `none`: the top piece, "
        "the topmost of a kind, or the one at a cell or a place.",
    ),
    _played_by("played_by(zone, piece)", (PIECE.maybe(),), "of_piece", "{1} to {0}"),
    _played_by("played_by(grid, cell)", (CELL.maybe(),), "at_cell", "the {noun} at {1} on {0}"),
    _played_by("played_by(zone, place)", (INT.maybe(),), "at_place", "the {noun} in place {1} of {0}"),
)
