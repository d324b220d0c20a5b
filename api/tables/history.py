"""A game's past: its events, and the game itself played again from the deal."""

from __future__ import annotations

from collections.abc import AsyncIterator, Iterable
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.api.tables.draft import deal
from turnout.api.tables.state import Play
from turnout.api.tables.table import Table, Viewer, as_seen, events_of, heard_by
from turnout.api.tables.tables import Tables

if TYPE_CHECKING:
    from turnout import Game

_CHANGES_IN_A_QUERY = 100


async def events_after(
    tables: Tables, table: Table, viewer: Viewer, after: int, first_seq: int | None = None
) -> AsyncIterator[list[dict[str, Any]]]:
    """The viewer's events with a higher id, in batches. Knowing `first_seq` saves a search."""
    if after >= table.last_event(viewer):
        return
    if first_seq is None:
        first_seq = await _seq_of_next_event(tables, table, viewer, after)
    for first in range(first_seq, table.seq + 1, _CHANGES_IN_A_QUERY):
        changes = await tables.changes(table, first, min(first + _CHANGES_IN_A_QUERY - 1, table.seq))
        yield [event for change in changes for event in events_of(change, viewer) if event["id"] > after]


async def _seq_of_next_event(tables: Tables, table: Table, viewer: Viewer, after: int) -> int:
    if not after:
        return 0
    if table.recent and heard_by(table.recent[0].heard, viewer) <= after:
        return table.recent[0].seq + 1
    return await tables.store.first_change(table.id, table.seq, lambda heard: heard_by(heard, viewer) > after)


async def plays_of(tables: Tables, table: Table) -> list[Play]:
    """The moves that stand, without those taken back."""
    plays: list[Play] = []
    for stored in await tables.store.plays(table.id, table.seq):
        play = msgspec.json.decode(stored, type=Play)
        if play.back_to is None:
            plays.append(play)
        else:
            del plays[play.back_to :]
    return plays


def replayed(table: Table, plays: Iterable[Play]) -> Game:
    """The game after these plays, with its whole past."""
    game = deal(table.rulebook.rules, table.setup, narrate=False)
    for play in plays:
        _apply(game, play)
    return game


def rewound(table: Table, plays: Iterable[Play]) -> Game:
    """The same without its past, and ready to play on at a table."""
    return table.rulebook.rules.restore(replayed(table, plays).snapshot(), narrate=True)


def frames(table: Table, plays: list[Play], viewer: Viewer, start: int, limit: int) -> list[dict[str, Any]]:
    """What the viewer saw after the deal, which is frame 0, and after each move."""
    if start > len(plays):
        return []
    game = rewound(table, plays[: start - 1]) if start else deal(table.rulebook.rules, table.setup)
    shown = []
    for index in range(start, min(start + limit, len(plays) + 1)):
        if index:
            game = game.copy(past=False)
            _apply(game, plays[index - 1])
        events = [event for entry in game.log() if (event := as_seen(entry, viewer))]
        shown.append({"index": index, "view": game.view(viewer), "events": events})
    return shown


def _apply(game: Game, play: Play) -> None:
    if play.seat is None:
        game.end_if_broken()
    elif play.move is not None:
        game.play(play.move, play.seat)
    else:
        game.concede(play.seat, play.concede or "resigned")
