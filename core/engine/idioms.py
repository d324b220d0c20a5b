"""The English for each built-in name, operator and function of the rule language."""

from __future__ import annotations

import ast
from typing import NamedTuple

from turnout.core.language.types import BOOL, CELL, GRID, INT, PIECE, SEAT, Type, list_of

UNKNOWN = Type("unknown")
SAME, ITEM = Type("same"), Type("item")  # the type of the first argument, and of one of its items
_CELLS, _SEATS = list_of(CELL), list_of(SEAT)


class Idiom(NamedTuple):
    """`{0}` is the first argument, and `{noun}` a piece. A condition has `{is}`, `{would}` or `{could}`,
    so that it can be denied.
    """

    words: str
    type: Type


NAMES = {
    "me": Idiom("you", SEAT),
    "current": Idiom("the player whose turn it is", SEAT),
    "next_player": Idiom("the next player", SEAT),
    "previous_player": Idiom("the player before you", SEAT),
    "direction": Idiom("the direction of play", INT),
    "active_players": Idiom("the players who are still in", _SEATS),
    "opener": Idiom("the player who opens", SEAT),
    "teams": Idiom("the teams", list_of(_SEATS)),
    "deal_number": Idiom("the deal's number", INT),
    "route_kinds": Idiom("the kinds of route", list_of(Type("text"))),
    "players": Idiom("the players", _SEATS),
    "others": Idiom("the other players", _SEATS),
    "player_count": Idiom("the number of players", INT),
    "turn_number": Idiom("the turn's number", INT),
    "round": Idiom("the round's number", INT),
    "phase": Idiom("the phase", Type("text")),
    "deck": Idiom("the whole deck", list_of(PIECE)),
    "true": Idiom("yes", BOOL),
    "false": Idiom("no", BOOL),
    "none": Idiom("nothing", Type("none")),
}

ARITHMETIC: dict[type[ast.operator], str] = {
    ast.Add: "{0} plus {1}",
    ast.Sub: "{0} minus {1}",
    ast.Mult: "{0} times {1}",
    ast.FloorDiv: "{0} divided by {1}, rounded down",
    ast.Mod: "the remainder of {0} divided by {1}",
}

# What follows "is". An order is denied with "not", never by its opposite: `none` is neither less nor more.
COMPARISONS: dict[type[ast.cmpop], str] = {
    ast.Eq: "",
    ast.Is: "",
    ast.Lt: "less than ",
    ast.LtE: "at most ",
    ast.Gt: "more than ",
    ast.GtE: "at least ",
    ast.In: "among ",
}
DENIALS: dict[type[ast.cmpop], type[ast.cmpop]] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}

# Functions that choose or order items by a key: `{0}` is an item and `{1}` the key.
BY_KEY = {
    "with_highest": Idiom("the first {0} for which {1} is highest", ITEM),
    "with_lowest": Idiom("the first {0} for which {1} is lowest", ITEM),
    "sorted_by": Idiom("every {0}, in rising order of {1}", SAME),
}

# By name and number of arguments.
FUNCTIONS = {
    ("count", 1): Idiom("the number of {0}", INT),
    ("sum", 1): Idiom("the total of {0}", INT),
    ("any", 1): Idiom("it {is} true of at least one of {0}", BOOL),
    ("all", 1): Idiom("it {is} true of all of {0}", BOOL),
    ("min", 1): Idiom("the lowest of {0}", INT),
    ("min", 2): Idiom("the lower of {0} and {1}", INT),
    ("max", 1): Idiom("the highest of {0}", INT),
    ("max", 2): Idiom("the higher of {0} and {1}", INT),
    ("abs", 1): Idiom("the distance of {0} from 0", INT),
    ("sorted", 1): Idiom("{0} from low to high", SAME),
    ("first", 1): Idiom("the first of {0}", ITEM),
    ("last", 1): Idiom("the last of {0}", ITEM),
    ("top", 1): Idiom("the top {noun} of {0}", PIECE),
    ("bottom", 1): Idiom("the bottom {noun} of {0}", PIECE),
    ("reversed", 1): Idiom("{0} in reverse order", SAME),
    ("unique", 1): Idiom("the different ones among {0}", SAME),
    ("without", 2): Idiom("{0} apart from {1}", SAME),
    ("position", 2): Idiom("the number that come before {1} in {0}", INT),
    ("numbers", 2): Idiom("the numbers from {0} to {1}", list_of(INT)),
    ("seat", 1): Idiom("seat {0}", SEAT),
    ("teammates", 1): Idiom("the players in a team with {0}", _SEATS),
    ("turns_to_miss", 1): Idiom("the number of turns to be missed by {0}", INT),
    ("extra_turns", 1): Idiom("the number of extra turns owed to {0}", INT),
    ("score", 1): Idiom("the score of {0}", INT),
    ("match_total", 1): Idiom("the total in the match of {0}", INT),
    ("played_by", 1): Idiom("the player who played the top {noun} of {0}", SEAT),
    ("played_by", 2): Idiom("the player who played {1} in {0}", SEAT),
    ("random", 1): Idiom("a random one of {0}", ITEM),
    ("places", 1): Idiom("the places in {0}", list_of(INT)),
    ("can", 1): Idiom("you {could} {0}", BOOL),
    ("can", 2): Idiom("{1} {could} {0}", BOOL),
    ("cell", 2): Idiom("the space {0} across and {1} down", CELL),
    ("neighbours", 1): Idiom("the four spaces beside {0}", _CELLS),
    ("around", 1): Idiom("the eight spaces around {0}", _CELLS),
    ("cells", 1): Idiom("the filled spaces of {0}", _CELLS),
    ("empty_cells", 1): Idiom("the empty spaces of {0}", _CELLS),
    ("open_cells", 1): Idiom("the spaces at the open ends of {0}", _CELLS),
    ("dead_ends", 1): Idiom("the open ends of {0} that no {noun} would fit", _CELLS),
    ("inside", 2): Idiom("{1} {is} inside {0}", BOOL),
    ("rotations", 1): Idiom("the ways to turn {0}", list_of(INT)),
    ("rotation_at", 2): Idiom("the quarter turns of the {noun} at {1} on {0}", INT),
    ("fits", 4): Idiom("{1}, turned by {3}, {would} fit at {2} on {0}", BOOL),
    ("stays_inside", 4): Idiom("{1}, turned by {3} at {2}, {would} keep its routes inside {0}", BOOL),
    ("exits", 3): Idiom("the spaces that {0}, turned by {2} at {1}, would point at", _CELLS),
    ("with_piece", 4): Idiom("{0} as it would be with {1} turned by {3} at {2}", GRID),
    ("without_piece", 2): Idiom("{0} as it would be with {1} emptied", GRID),
    ("fillable", 2): Idiom("it {is} possible for some {noun} of the deck to fit at {1} on {0}", BOOL),
    ("leads_on", 2): Idiom(
        "it {is} possible for some {noun} of the deck to fit at {1} on {0} and lead on", BOOL
    ),
    ("connected", 1): Idiom("{0} {is} all joined up", BOOL),
    ("gaps", 1): Idiom("the number of gaps in {0}", INT),
    ("line_through", 2): Idiom("the spaces in the longest line of one kind through {1} on {0}", _CELLS),
    ("ray", 3): Idiom("the filled spaces of {0} in a line from {2} away from {1}", _CELLS),
    ("route", 3): Idiom("the spaces of the {2} through {1} on {0}", _CELLS),
    ("routes", 2): Idiom("the stretches of {1} on {0}", list_of(_CELLS)),
    ("route_ends", 3): Idiom("the ends of the {2} through {1} on {0}", _CELLS),
    ("open_ends", 3): Idiom("the open ends of the {2} through {1} on {0}", _CELLS),
    ("is_closed", 3): Idiom("the {2} through {1} on {0} {is} closed", BOOL),
    ("is_loop", 3): Idiom("the {2} through {1} on {0} {is} a loop", BOOL),
    ("regions", 1): Idiom("the groups that touch among {0}", list_of(_CELLS)),
    ("region", 2): Idiom("the spaces joined to {1} among {0}", _CELLS),
    ("lines", 2): Idiom("the straight lines of {1} on {0}", list_of(list_of(PIECE))),
}
