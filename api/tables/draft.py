"""A change to a table, made on a copy. Nothing is real until the store has taken it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from msgspec.structs import replace

from turnout.api import clock, settings
from turnout.api.storage.rows import ChangeRow, GameRow
from turnout.api.tables.rushes import rush_in
from turnout.api.tables.state import Play, Seat, Setup, UndoRequest, bot_delay
from turnout.api.tables.table import SPECTATOR, Table, Upkeep
from turnout.core.bots import remembers
from turnout.core.engine import setting_up
from turnout.core.engine.events import TOO_LONG, Entry
from turnout.core.engine.game import shelve
from turnout.core.engine.snapshots import encoded_snapshot
from turnout.core.errors import RuleFault, TurnoutError
from turnout.core.messages import Message, message, number_value, seat_value, text_of, word_value

if TYPE_CHECKING:
    from turnout import Game, Move, Rules

T = TypeVar("T")

RECENT_CHANGES = 4
# The worker that stores a move takes the next bot's turn itself. Others step in only after this long.
BOT_GRACE_SECONDS = 3
_STAND_IN = "random"  # plays a conceded seat, which has nothing to play for

_encode = msgspec.json.Encoder().encode


def deal(rules: Rules, setup: Setup, narrate: bool = True) -> Game:
    """The game as it began."""
    # Not by `new_game`, to which any seed is a fixed deal, even the game's own secret one.
    forcing = {name: value for name, value in setup.forced.items() if name != "seed"}
    seed, opener = setting_up.read_seed(setup.seed), setup.opener % setup.players
    chance = setting_up.Setup(seed, bool(setup.forced), forcing or None, opener)
    return rules.begin(setup.players, chance, narrate)


def log_of(game: Game) -> tuple[list[Entry], bytes]:
    """With its JSON."""
    log = game.log()
    if len(encoded := _encode(log)) > settings.LOG_BYTES_IN_A_MOVE:
        detail = f"The rules wrote more than {settings.LOG_BYTES_IN_A_MOVE:,} bytes to the log in one move."
        raise RuleFault(detail, "log-size")
    return log, encoded


class Draft:
    # Once it is finished: the table after this change, and the rows that store it.
    changed: Table
    row: GameRow
    change: ChangeRow

    def __init__(self, table: Table) -> None:
        self.table = table
        self.seq = table.seq + 1
        self.setup = table.setup
        self.state = replace(table.state)
        self.game = table.game
        self.mover: int | None = None  # who is waiting for the new view
        self._now = clock.now()
        self._log = b"[]"
        self._play: Play | None = None
        self._stale: set[int] = set()  # the seats whose moves, chosen before this change, no longer stand

    def _write(self, entries: list[Entry], encoded: bytes | None = None) -> None:
        """Adds to the log of this change, and to the count of what each viewer has heard."""
        heard, by_all = [*self.state.heard], 0
        for entry in entries:
            by_all += "table" in entry
            for version in entry.get("versions", ()):
                if len(viewers := version["viewers"]) == len(heard):
                    by_all += 1
                    continue
                for viewer in viewers:
                    heard[SPECTATOR if viewer is None else viewer] += 1
        self.state.heard = tuple([count + by_all for count in heard])
        if entries:
            encoded = encoded or _encode(entries)
            self._log = encoded if self._log == b"[]" else b"%b,%b" % (self._log[:-1], encoded[1:])

    def tell(self, kind: str, seat: int | None, words: Message, **data: Any) -> None:
        event = {"type": kind, "seat": seat, "data": data, "text": text_of(words), "message": words}
        self._write([{"table": event}])

    def put(self, number: int, seat: Seat, same_player: bool = False) -> None:
        state = self.state
        state.seats = _with(state.seats, number, seat)
        if state.status == "playing" and not same_player:
            self.close_undo()
            state.last_move = _with(state.last_move, number, 0)
            state.halted = False
            self._stale.add(number)
            self._wind_clocks(same_turn=True)

    def keep_only(self, numbers: Sequence[int]) -> None:
        """Takes the other seats away from a waiting table, at which everybody has heard the same."""
        state, count = self.state, len(numbers)
        state.seats = tuple(state.seats[number] for number in numbers)
        state.heard, state.fresh_from = state.heard[: count + 1], state.fresh_from[:count]
        state.last_move, state.deadlines = state.last_move[:count], state.deadlines[:count]
        self.setup = replace(self.setup, players=count)

    def start_if_full(self) -> None:
        if self.game is None and all(seat.taken for seat in self.state.seats):
            game = deal(self.table.rulebook.rules, self.setup)
            self._write(*log_of(game))
            self._adopt(game, same_turn=False)

    def play(self, seat: int, move: Move | dict[str, Any]) -> None:
        before = self.table.playing()
        game = before.copy()
        game.play(move, seat)
        log, encoded = log_of(game)
        self._write(log, encoded)
        reveals = any(entry["reveals"] for entry in log)
        self._play = Play(seat, game.history[-1][1].to_dict(), reveals=reveals)
        self.state.last_move = _with(self.state.last_move, seat, game.seq)
        if reveals:
            self.state.last_reveal = game.seq
        if seat in self.state.no_undo:
            self.state.no_undo = tuple(each for each in self.state.no_undo if each != seat)
        self.state.cut_in = () if seat in before.to_move else (*self.state.cut_in, seat)
        same_step = before.step is not None and game.step == before.step
        self._adopt(game, same_turn=_turn_of(game) == _turn_of(before), stale_for=seat if same_step else None)

    def concede(self, seat: int, reason: str) -> None:
        """Ends the game, unless that leaves two sides or more to play on."""
        game, seats = self.table.playing().copy(), self.state.seats
        sides = game.rules.rulebook.get("teams") or game.players
        left = {number % sides for number, each in enumerate(seats) if number != seat and not each.conceded}
        if sides > 2 and len(left) > 1:
            game.retire(seat)
            self._keep(game)
            self.put(seat, replace(seats[seat], bot=_STAND_IN, conceded=reason))
            how = "is out on time" if reason == "timeout" else "resigns"
            words = f"{{seat}} {how}. A bot plays that seat, and cannot win."
            self.tell(
                "retire", seat, message(f"table.retire.{reason}", words, seat=seat_value(seat)), reason=reason
            )
            return
        game.concede(seat, reason)
        self._play = Play(seat, concede=reason)
        self._write(game.log())
        self._adopt(game, same_turn=False)

    def run_out_of_time(self, seat: int) -> bool:
        """Says so, once for each clock however many moves are made for it. True if the seat concedes."""
        timer = self.setup.timer
        assert timer is not None
        if seat not in self.state.out_of_time:
            self.state.out_of_time += (seat,)
            words = message("table.timeout", "{seat} runs out of time.", seat=seat_value(seat))
            self.tell("timeout", seat, words, action=timer.on_expiry)
        if timer.on_expiry == "resign":
            self.concede(seat, "timeout")
        return timer.on_expiry == "resign"

    def halt(self, seat: int) -> None:
        self.state.halted = True
        words = "No move can be made for {seat}: a rule fails, or the game is too long."
        self.tell("halted", seat, message("table.halted", words, seat=seat_value(seat)))

    def open_undo(self, request: UndoRequest) -> None:
        """Stops the others' clocks, though not for ever: one of them may have gone."""
        if (timer := self.setup.timer) is not None:
            pause = max(timer.seconds, settings.UNDO_PAUSE_SECONDS)
            request = replace(request, paused_until=round(self._now + pause, 3))
            self._delay_clocks(pause, but=request.seat)
        self.state.undo = request

    def close_undo(self) -> None:
        request, self.state.undo = self.state.undo, None
        if request is not None and request.paused_until > self._now:
            self._delay_clocks(self._now - request.paused_until, but=request.seat)

    def _delay_clocks(self, seconds: float, but: int) -> None:
        self.state.deadlines = tuple(
            round(at + seconds, 3) if at and seat != but else at
            for seat, at in enumerate(self.state.deadlines)
        )

    def end_if_broken(self, only_if_sure: bool = False) -> bool:
        """Ends the game if every move that it awaits fails."""
        game = self.table.playing().copy()
        if not game.end_if_broken(only_if_sure):
            return False
        self._play = Play(None)
        self._write(game.log())
        self._adopt(game, same_turn=False)
        return True

    def abandon(self, why: str) -> None:
        game = self.table.playing().copy()
        game.abandon()
        self._play = Play(None, concede=TOO_LONG)
        self.tell("halted", None, message("table.too-long", "{why}", why=word_value(why)))
        self._write(game.log())
        self._adopt(game, same_turn=False)

    def take_back(self, seat: int, game: Game, kept: list[Play], undone: list[int]) -> None:
        """Goes back to `game`, which is what the `kept` plays lead to. `undone` has the others' seqs."""
        if len(undone) == 1:
            words = message("table.undo.one", "{seat} takes back a move.", seat=seat_value(seat))
        else:
            template = "{seat} takes back {moves} moves."
            words = message(
                "table.undo.many", template, seat=seat_value(seat), moves=number_value(len(undone))
            )
        self.tell("undo", seat, words, moves=len(undone), seqs=undone)
        self._play = Play(seat, back_to=len(kept))
        latest = {play.seat: number for number, play in enumerate(kept, 1)}
        self.state.last_move = tuple(latest.get(each, 0) for each in range(game.players))
        self.state.last_reveal = max(
            (number for number, play in enumerate(kept, 1) if play.reveals), default=0
        )
        self._adopt(game, same_turn=False)

    def _adopt(self, game: Game, same_turn: bool, stale_for: int | None = None) -> None:
        self.state.rush = rush_in(game, self.setup, self.state, self._now, same_step=stale_for is not None)
        self._keep(game)
        self._stale.update(range(game.players) if stale_for is None else [stale_for])
        self.state.status = "playing" if game.result is None else "finished"
        self.state.halted = False
        self.close_undo()
        self._wind_clocks(same_turn)

    def _keep(self, game: Game) -> None:
        shelve(game, self._needs_memory())
        self.game = game

    def _needs_memory(self) -> bool:
        """Only tables with a bot that remembers pay for keeping the latest moves."""
        return any(seat.bot and remembers(seat.bot) for seat in self.state.seats)

    def _wind_clocks(self, same_turn: bool) -> None:
        state, timer = self.state, self.setup.timer
        if timer is None or self.game is None:
            return
        awaited = [seat for seat in self.game.to_move if not state.seats[seat].bot]
        wound = round(self._now + timer.seconds, 3)
        state.deadlines = tuple(
            (running if running and same_turn else wound) if seat in awaited else None
            for seat, running in enumerate(state.deadlines)
        )
        state.out_of_time = tuple(seat for seat in state.out_of_time if same_turn and seat in awaited)

    def finish(self) -> None:
        old, state, setup, seq = self.table, self.state, self.setup, self.seq
        fresh_from = [*state.fresh_from]
        for seat in self._stale:
            fresh_from[seat] = seq
        state.fresh_from = tuple(fresh_from)
        play = None if self._play is None else _encode(self._play)
        self.change = change = ChangeRow(old.id, seq, _encode(state.heard), play, self._log)
        snapshot = None if self.game is None else encoded_snapshot(self.game, self._needs_memory())
        documents = _encode(setup), _encode(state), snapshot
        size, recent = size_of(*documents), (*old.recent[1 - RECENT_CHANGES :], change)
        upkeep = Upkeep(old.upkeep.payer, old.upkeep.stored_bytes + size - old.size + change.size, self._now)
        self.changed = Table(old.id, seq, setup, state, old.rulebook, self.game, size, recent, upkeep)
        self.row = GameRow(
            old.id,
            seq,
            state.status,
            setup.variant,
            old.rulebook.digest,
            int(setup.created_at * 1e6) if setup.public else None,
            self._now,
            self._due_at(self.changed),
            *documents,
            upkeep.stored_bytes,
        )

    def show(self, seat: int) -> None:
        """Makes the seat's view of a finished draft ready."""
        with suppress(TurnoutError):  # the change stands, and asking for the view gives the fault
            self.changed.view(seat)

    def add_bytes(self, stored: int) -> None:
        """For what is stored along with a finished draft."""
        self.changed.upkeep.stored_bytes += stored
        self.row = self.row._replace(stored_bytes=self.changed.upkeep.stored_bytes)

    def _due_at(self, table: Table) -> float | None:
        times = [deadline[0]] if (deadline := table.next_deadline()) else []
        if table.awaited_bot() is not None:
            times.append(self._now + bot_delay(table.setup, table.state) + BOT_GRACE_SECONDS)
        if (rush := self.state.rush) and rush.at and not self.state.halted:
            times.append(rush.at)
        return min(times, default=None)


def size_of(setup: bytes, state: bytes, snapshot: bytes | None) -> int:
    return len(setup) + len(state) + len(snapshot or b"")


def _turn_of(game: Game) -> tuple[object, ...]:
    return game.turn_number, game.phase, game.step


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])
