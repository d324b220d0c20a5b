"""A game's past: its events, and the game itself played again from the deal."""

from __future__ import annotations

import time
from collections.abc import AsyncIterator, Iterable
from typing import TYPE_CHECKING, Any

import msgspec

from turnout.api import settings
from turnout.api.tables.draft import deal
from turnout.api.tables.state import Play
from turnout.api.tables.table import Table, Viewer, as_seen, events_of, heard_by
from turnout.api.tables.tables import Tables
from turnout.core.engine.events import seen_by
from turnout.core.errors import RuleFault

if TYPE_CHECKING:
    from turnout import Game

_CHANGES_IN_A_QUERY = 100
_UNTRUSTED_CHANGES_IN_A_QUERY = 4  # each may have as long a log as is allowed


async def events_after(
    tables: Tables, table: Table, viewer: Viewer, after: int, first_seq: int | None = None
) -> AsyncIterator[list[dict[str, Any]]]:
    """The viewer's events with a higher id, in batches. Knowing `first_seq` saves a search."""
    if after >= table.last_event(viewer):
        return
    if first_seq is None:
        first_seq = await _seq_of_next_event(tables, table, viewer, after)
    step = _UNTRUSTED_CHANGES_IN_A_QUERY if table.setup.untrusted else _CHANGES_IN_A_QUERY
    for first in range(first_seq, table.seq + 1, step):
        async with tables.reading(table, table.seq - first_seq):
            changes = await tables.changes(table, first, min(first + step - 1, table.seq))
            events = [
                event for change in changes for event in events_of(change, viewer) if event["id"] > after
            ]
        yield events


async def _seq_of_next_event(tables: Tables, table: Table, viewer: Viewer, after: int) -> int:
    if not after:
        return 0
    if table.recent and heard_by(table.recent[0].heard, viewer) <= after:
        return table.recent[0].seq + 1
    return await tables.store.first_change(table.id, table.seq, lambda heard: heard_by(heard, viewer) > after)


async def plays_by_seq(tables: Tables, table: Table) -> dict[int, Play]:
    """The moves that stand, in order, without those taken back."""
    plays: list[tuple[int, Play]] = []
    async with tables.reading(table, table.seq):
        for seq, stored in await tables.store.plays(table.id, table.seq):
            play = msgspec.json.decode(stored, type=Play)
            if play.back_to is None:
                plays.append((seq, play))
            else:
                del plays[play.back_to :]
    return dict(plays)


async def plays_of(tables: Tables, table: Table) -> list[Play]:
    return list((await plays_by_seq(tables, table)).values())


def record(table: Table, plays: Iterable[Play], for_anybody: bool) -> bytes | None:
    """None if it is `for_anybody`, and would show them what stayed hidden."""
    game = _replayed(table, plays, narrate=True)
    return None if for_anybody and _kept_secrets(game) else msgspec.json.encode(game.record())


def _kept_secrets(game: Game) -> bool:
    """Whether pieces are still hidden from a spectator, or a seat was ever told more than one."""
    view = game.view(None)
    zones = [zone for holder in (view, *view["seats"]) for zone in holder["zones"].values()]
    if any(zone["count"] > sum("kind" in piece for piece in zone["pieces"]) for zone in zones):
        return True
    everybody = (None, *range(game.players))
    return any(seen_by(entry, None) != seen_by(entry, seat) for entry in game.log() for seat in everybody)


def rewound(table: Table, plays: Iterable[Play]) -> Game:
    """The game after these plays, ready to play on at a table."""
    return table.rulebook.rules.restore(_replayed(table, plays, narrate=False).snapshot(), narrate=True)


def frames(table: Table, plays: list[Play], viewer: Viewer, start: int, limit: int) -> list[msgspec.Raw]:
    """What the viewer saw after the deal, which is frame 0, and after each move."""
    if start > len(plays):
        return []
    game = rewound(table, plays[: start - 1]) if start else _dealt(table, narrate=True)
    shown: list[msgspec.Raw] = []
    size, stop_at = 0, time.monotonic() + settings.REPLAY_SECONDS
    for index in range(start, min(start + limit, len(plays) + 1)):
        if index:
            game = game.copy(past=False)
            _apply(game, plays[index - 1])
        events = [event for entry in game.log() if (event := as_seen(entry, viewer))]
        frame = msgspec.json.encode({"index": index, "view": game.view(viewer), "events": events})
        shown.append(msgspec.Raw(frame))
        size += len(frame)
        if size > settings.PAGE_BYTES or time.monotonic() > stop_at:
            break
    return shown


def _dealt(table: Table, narrate: bool) -> Game:
    game = deal(table.rulebook.rules, table.setup, narrate)
    for number, seat in enumerate(table.state.seats):
        if seat.conceded:
            game.retire(number)  # when it did so has no bearing on the play
    return game


def _replayed(table: Table, plays: Iterable[Play], narrate: bool) -> Game:
    game = _dealt(table, narrate)
    give_up_at = time.monotonic() + settings.REPLAY_SECONDS
    for play in plays:
        _apply(game, play)
        if time.monotonic() > give_up_at:
            raise RuleFault(
                f"This game takes more than {settings.REPLAY_SECONDS} seconds to replay.", "replay-time"
            )
    return game


def _apply(game: Game, play: Play) -> None:
    if play.seat is None and play.concede:
        game.abandon()
    elif play.seat is None:
        game.end_if_broken()
    elif play.move is not None:
        game.play(play.move, play.seat)
    else:
        game.concede(play.seat, play.concede or "resigned")
