"""A change to a table, made on a copy. Nothing is real until the store has taken it."""

from __future__ import annotations

import copy
import time
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from turnout.api import settings
from turnout.api.storage.rows import ChangeRow, GameRow
from turnout.api.tables.state import Play, Seat, Setup
from turnout.api.tables.table import SPECTATOR, Table
from turnout.core.engine import setting_up
from turnout.core.engine.snapshots import encoded_snapshot
from turnout.core.errors import RuleFault

if TYPE_CHECKING:
    from turnout import Game, Move, Rules

T = TypeVar("T")

RECENT_CHANGES = 4
# The worker that stores a move takes the next bot's turn itself. Others step in only after this long.
BOT_GRACE_SECONDS = 3

_encode = msgspec.json.Encoder().encode


def deal(rules: Rules, setup: Setup, narrate: bool = True) -> Game:
    """The game as it began."""
    # Not by `new_game`, to which any seed is a fixed deal, even the game's own secret one.
    forcing = {name: value for name, value in setup.forced.items() if name != "seed"}
    chance = setting_up.Setup(setting_up.read_seed(setup.seed), bool(setup.forced), forcing or None)
    return rules.begin(setup.players, chance, narrate)


def log_of(game: Game) -> list[dict[str, Any]]:
    log = game.log()
    if len(_encode(log)) > settings.LOG_BYTES_IN_A_MOVE:
        detail = f"The rules wrote more than {settings.LOG_BYTES_IN_A_MOVE:,} bytes to the log in one move."
        raise RuleFault(detail, "log-size")
    return log


class Draft:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.seq = table.seq + 1
        self.state = copy.copy(table.state)
        self.game = table.game
        self._now = time.time()
        self._log: list[dict[str, Any]] = []
        self._play: Play | None = None
        self._stale_for: int | None = None  # one seat, if the others' moves stay fresh

    def tell(self, kind: str, seat: int | None, text: str, **data: Any) -> None:
        self._log.append({"table": {"type": kind, "seat": seat, "data": data, "text": text}})

    def put(self, number: int, seat: Seat) -> None:
        self.state.seats = _with(self.state.seats, number, seat)

    def start_if_full(self) -> None:
        if all(seat.taken for seat in self.state.seats):
            game = deal(self.table.rulebook.rules, self.table.setup)
            self._log += log_of(game)
            self._adopt(game, same_turn=False)

    def play(self, seat: int, move: Move | dict[str, Any]) -> None:
        before = self.table.playing()
        game = before.copy()
        game.play(move, seat)
        log = log_of(game)
        reveals = any(entry["reveals"] for entry in log)
        self._play = Play(seat, game.history[-1][1].to_dict(), reveals=reveals)
        self._log += log
        self.state.last_move = _with(self.state.last_move, seat, game.seq)
        if reveals:
            self.state.last_reveal = game.seq
        if before.step is not None and game.step == before.step:
            self._stale_for = seat
        self._adopt(game, same_turn=_turn_of(game) == _turn_of(before))

    def concede(self, seat: int, reason: str) -> None:
        game = self.table.playing().copy()
        game.concede(seat, reason)
        self._play = Play(seat, concede=reason)
        self._log += game.log()
        self._adopt(game, same_turn=False)

    def end_if_broken(self, only_if_sure: bool = False) -> bool:
        """Ends the game if every move that it awaits fails."""
        game = self.table.playing().copy()
        if not game.end_if_broken(only_if_sure):
            return False
        self._play = Play(None)
        self._log += game.log()
        self._adopt(game, same_turn=False)
        return True

    def take_back(self, seat: int, game: Game, kept: list[Play]) -> None:
        """Goes back to `game`, which is what the `kept` plays lead to."""
        moves = self.table.playing().seq - len(kept)
        counted = "a move" if moves == 1 else f"{moves} moves"
        self.tell("undo", seat, f"Seat {seat} takes back {counted}.", moves=moves)
        self._play = Play(seat, back_to=len(kept))
        latest = {play.seat: number for number, play in enumerate(kept, 1)}
        self.state.last_move = tuple(latest.get(each, 0) for each in range(game.players))
        self.state.last_reveal = max(
            (number for number, play in enumerate(kept, 1) if play.reveals), default=0
        )
        self._adopt(game, same_turn=False)

    def _adopt(self, game: Game, same_turn: bool) -> None:
        self.game = game.copy(past=False)
        state, timer = self.state, self.table.setup.timer
        state.status = "playing" if game.result is None else "finished"
        state.undo, state.halted = None, False
        if timer is not None:
            awaited = [seat for seat in game.to_move if not state.seats[seat].bot]
            wound = round(self._now + timer.seconds, 3)
            state.deadlines = tuple(
                (running if running and same_turn else wound) if seat in awaited else None
                for seat, running in enumerate(state.deadlines)
            )

    def finish(self) -> tuple[Table, GameRow, ChangeRow]:
        """The table after this change, and the rows that store it."""
        old, state, setup = self.table, self.state, self.table.setup
        state.heard = self._heard()
        if self._stale_for is None:
            state.fresh_from = (self.seq,) * setup.players
        else:
            state.fresh_from = _with(state.fresh_from, self._stale_for, self.seq)
        play = None if self._play is None else _encode(self._play)
        change = ChangeRow(old.id, self.seq, _encode(state.heard), play, _encode(self._log))
        snapshot = None if self.game is None else encoded_snapshot(self.game)
        recent = (*old.recent[1 - RECENT_CHANGES :], change)
        table = Table(old.id, self.seq, setup, state, old.rulebook, self.game, recent=recent)
        row = GameRow(
            id=old.id,
            seq=self.seq,
            status=state.status,
            variant=setup.variant,
            digest=old.rulebook.digest,
            listed_at=int(setup.created_at * 1e6) if setup.public else None,
            changed_at=self._now,
            due_at=self._due_at(table),
            setup=_encode(setup),
            state=_encode(state),
            snapshot=snapshot,
        )
        table.size = size_of(row)
        return table, row, change

    def _heard(self) -> tuple[int, ...]:
        heard, by_all = [*self.state.heard], 0
        for entry in self._log:
            by_all += "table" in entry
            for version in entry.get("versions", ()):
                for viewer in version["viewers"]:
                    heard[SPECTATOR if viewer is None else viewer] += 1
        return tuple([count + by_all for count in heard])

    def _due_at(self, table: Table) -> float | None:
        times = [deadline[0]] if (deadline := table.next_deadline()) else []
        if table.awaited_bot() is not None:
            times.append(self._now + table.setup.bot_delay + BOT_GRACE_SECONDS)
        return min(times, default=None)


def size_of(row: GameRow) -> int:
    return len(row.setup) + len(row.state) + len(row.snapshot or b"")


def _turn_of(game: Game) -> tuple[object, ...]:
    return game.turn_number, game.phase, game.step


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
