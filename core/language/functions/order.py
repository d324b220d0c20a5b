"""The order of play, teams and matches."""

from __future__ import annotations

from turnout.core import limits
from turnout.core.language.functions.table import SEATS, in_play
from turnout.core.language.signatures import Function
from turnout.core.language.types import BOOL, INT, SEAT, list_of

_FINDING_STEPS = 40 * limits.PLAYERS


def _of_a_seat(usage: str, about: str, python: str, english: str) -> Function:
    return Function(usage, about, (SEAT,), INT, python, english, needs="table")


# The checker gives the first two the rulebook's own ring of seats, and `next_player` its plain meaning too.
NAMES = (
    Function(
        "next_player",
        "The seat that follows `me` in the direction of play, passing those that are out",
        (),
        SEAT,
        "({order.following}({ORDER}, me, {N}, {0}, 1) if {ORDER} else {1})",
        "the next player",
        steps=_FINDING_STEPS,
        needs="table",
    ),
    Function(
        "previous_player",
        "The seat that comes before `me`, likewise",
        (),
        SEAT,
        "{order.following}({ORDER}, me, {N}, {0}, -1)",
        "the previous player",
        steps=_FINDING_STEPS,
        needs="table",
    ),
    in_play(
        "direction",
        "1, or -1 after a `reverse`",
        INT,
        "{order.direction_of}({ORDER})",
        "the direction of play",
    ),
    in_play(
        "active_players",
        "The seats that are not out",
        SEATS,
        "{order.active}({ORDER}, {N})",
        "the players who are still in",
    ),
    in_play("opener", "The seat that opens this deal", SEAT, "{OPENER}", "the player who opens the deal"),
    in_play(
        "deal_number",
        "The deal of a match, counting from 1",
        INT,
        "{match.deal_number}({MATCH})",
        "the deal's number",
    ),
    Function(
        "teams",
        "Each team as a list of seats; without teams, each seat alone",
        (),
        list_of(SEATS),
        "{table.teams}",
        "the teams",
        steps=0,
        size=lambda _: limits.PLAYERS,
        needs="players",
    ),
)

IS_IN = in_play("is_in", "", BOOL, "(not ({ORDER} and me in {ORDER}.out))", "you {is} still in the game")

FUNCTIONS = (
    _of_a_seat(
        "turns_to_miss(seat)",
        "How many turns it has yet to miss.",
        "{order.turns_to_miss}({ORDER}, {0})",
        "the number of turns that {0} must miss",
    ),
    _of_a_seat(
        "extra_turns(seat)",
        "How many extra turns it has yet to take.",
        "{order.extra_turns}({ORDER}, {0})",
        "the number of extra turns owed to {0}",
    ),
    _of_a_seat(
        "match_total(seat)",
        "Its total from the earlier deals of a match; 0 without one.",
        "{match.total_of}({MATCH}, {0})",
        "the total of {0} from earlier deals",
    ),
)
