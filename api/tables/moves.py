"""A seat's legal moves: all of them, or a choice at a time."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING, Any

from turnout.api.tables.table import Table, Viewer, with_field
from turnout.api.tables.tables import Tables
from turnout.core import limits
from turnout.core.errors import RuleFault

if TYPE_CHECKING:
    from turnout import Game


def _game_for(table: Table, seat: Viewer) -> Game | None:
    """If there is one in which this viewer may move."""
    in_play = seat is not None and table.state.status == "playing" and table.state.seats[seat].person
    return table.game if in_play else None


def listing(table: Table, seat: Viewer, partial: dict[str, Any] | None, limit: int) -> dict[str, Any]:
    reply: dict[str, Any] = {"seq": table.seq, "moves": []}
    if (game := _game_for(table, seat)) is None:
        return reply if partial is None else {**reply, "choice": "action", "values": [], "complete": False}
    if partial is None:
        return {**reply, "moves": [move.to_dict() for move in game.legal_moves(seat)]}
    reply |= game.choices(partial, seat)
    if limit and (partial or len(game.legal_moves(seat)) <= limit):
        moves = (move.to_dict() for move in game.legal_moves(seat))
        found = list(
            islice((move for move in moves if _extends(move, partial)), min(limit, limits.LEGAL_MOVES) + 1)
        )
        reply["moves"] = found if len(found) <= limit else []
    return reply


def _extends(move: dict[str, Any], partial: dict[str, Any]) -> bool:
    def same(made: Any, asked: Any) -> bool:
        if made == asked or not (isinstance(made, list) and isinstance(asked, list)):
            return bool(made == asked or (made is None and asked == []))
        # A set may come in any order, but a cell is a pair of numbers and may not.
        is_cell = len(made) == 2 and all(isinstance(each, int) for each in made)
        return not is_cell and sorted(map(repr, made)) == sorted(map(repr, asked))

    return all(same(move.get(choice), value) for choice, value in partial.items())


async def view_with_moves(tables: Tables, table: Table, viewer: Viewer, most: int | None) -> bytes:
    view = await tables.view(table, viewer)
    if most is None:
        return view
    return with_field(view, "moves", await tables.compute(table, lambda: _few_moves(table, viewer, most)))


def _few_moves(table: Table, seat: Viewer, most: int) -> list[dict[str, Any]] | None:
    if (game := _game_for(table, seat)) is None:
        return []
    try:
        moves = game.legal_moves(seat)
    except RuleFault:
        return None  # the view may answer a move that was stored; asking for the list gives the fault
    return [move.to_dict() for move in moves] if len(moves) <= most else None
