"""What happens with no request: bots' turns, clocks running out, and the expiry of abandoned games.

The database says when each game is next due, so any worker can take over from one that has died. Two that
act at once do no harm, since only one of them can store the next seq.
"""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

from turnout import Game, Move
from turnout.api import callers, clock, jobs, settings
from turnout.api.callers import Cause, Chore
from turnout.api.problems import Refusal
from turnout.api.storage.beats import Outage
from turnout.api.tables import tokens
from turnout.api.tables.draft import Draft
from turnout.api.tables.state import Setup, State, bot_delay
from turnout.api.tables.table import Table
from turnout.api.tables.tables import NoChange, Tables, documents_of
from turnout.core.bots import make_bot
from turnout.core.errors import RuleError, TurnoutError

Chosen = Move | dict[str, Any] | None

_POLL_SECONDS = 0.2
_LEASE_SECONDS = 5
_THINKING_SECONDS = 30
_SECONDS_FOR_OTHER_MOVES = 2  # of the processor, so that a busy machine halts no game
_GAMES_AT_A_TIME = 100
_ANSWERS = 100  # bots' moves in a row, after which nobody is taken to be waiting for them
_TABLES_IN_HAND = 4  # at once, for each payer and chore
_SECONDS_WITHOUT_BUDGET = 300  # before a game whose payer's day is spent is looked at again
_log = logging.getLogger("turnout.scheduler")


class _Duty(NamedTuple):
    """What is known of a game while it waits its turn. The table itself may be too large to hold on to."""

    payer: str | None
    has_people: bool
    bot_delay: float

    @classmethod
    def of(cls, payer: str | None, setup: Setup, state: State) -> _Duty:
        return cls(payer, not all(seat.bot for seat in state.seats), bot_delay(setup, state))


class Scheduler:
    def __init__(self, tables: Tables, expire_after: float, deleted: Callable[[str], None]) -> None:
        self._tables, self._expire_after, self._deleted = tables, expire_after, deleted
        self._thinkers = jobs.Jobs(jobs.processes_for_bots(), refuse_when_busy=False)
        self._untrusted_thinkers = jobs.Jobs(1, refuse_when_busy=False)
        self._unwatched_thinkers = jobs.Jobs(jobs.processes_for_bots(), refuse_when_busy=False)
        self._attending: dict[str, asyncio.Task[None]] = {}
        self._places: WeakValueDictionary[Cause, asyncio.Semaphore] = WeakValueDictionary()
        self._stopped = False
        tables.on_change.append(self._changed)

    async def run(self) -> None:
        try:
            while not self._stopped:
                with contextlib.suppress(Refusal, MemoryError):  # a database that is away has been logged
                    await self._look()
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            self.stop()

    def stop(self) -> None:
        """What is left falls due again, for another worker or after the restart."""
        self._stopped = True
        for task in self._attending.values():
            task.cancel()

    async def settle(self) -> None:
        """Returns once what is due now has been done."""
        await self._look()
        if self._attending:
            await asyncio.wait(self._attending.values(), timeout=settings.WAIT_FOR_BOTS_SECONDS)

    async def after_bots(self, table: Table) -> Table:
        """With `wait_for_bots`, the table once no bot is awaited. What was stored stands if that fails."""
        if table.setup.wait_for_bots and table.awaited_bot() is not None:
            await asyncio.wait([self._attend(table.id, table)], timeout=settings.WAIT_FOR_BOTS_SECONDS)
            with contextlib.suppress(Refusal):
                return await self._tables.at_least(table.id, table.seq)
        return table

    async def _look(self) -> None:
        store, pulse = self._tables.store, self._tables.pulse
        if self._expire_after:
            await pulse.catch_up()
            for game_id in await store.expire(pulse.before(self._expire_after), _GAMES_AT_A_TIME):
                _log.info("game expired", extra={"game": game_id})
                self._deleted(game_id)
        for game_id in await store.claim_due(clock.now(), self._lease, _GAMES_AT_A_TIME):
            self._attend(game_id)

    def _lease(self, game_id: str) -> float:
        """Games that are waiting their turn here must not keep crowding out those that are not."""
        return _LEASE_SECONDS * (1 + len(self._attending) // _GAMES_AT_A_TIME * (game_id in self._attending))

    def _changed(self, table: Table) -> None:
        if table.awaited_bot() is not None:
            self._attend(table.id, table)

    def _attend(self, game_id: str, table: Table | None = None) -> asyncio.Task[None]:
        """With no table, it is the database that says that the game is due."""
        if game_id not in self._attending:
            duty = None if table is None else _Duty.of(table.upkeep.payer, table.setup, table.state)
            self._attending[game_id] = asyncio.create_task(self._attend_to(game_id, duty))
        return self._attending[game_id]

    async def _attend_to(self, game_id: str, duty: _Duty | None) -> None:
        try:
            chore: Chore = "answer" if duty else "clock"
            if duty := duty or await self._duty_of(game_id):
                for step in itertools.count():
                    unwatched = not duty.has_people or step >= _ANSWERS
                    callers.act_for(Cause(duty.payer, "bots" if unwatched else chore))
                    if not await self._take_turn(game_id, duty, step == 0 and chore == "clock"):
                        break
        except Refusal:
            pass  # deleted, or the database is away and the game will fall due again
        except MemoryError:
            _log.error("short of memory")
            self._tables.rulebooks.forget_all()
        except Exception:
            _log.exception("cannot attend to a game", extra={"game": game_id})
        finally:
            del self._attending[game_id]

    async def _duty_of(self, game_id: str) -> _Duty | None:
        tables = self._tables
        if (row := await tables.store.game(game_id)) is None:
            await tables.store.clear_away(game_id)
            return None
        setup, state = documents_of(row)
        duty = _Duty.of(row.payer, setup, state)
        if not tables.budgets.is_spent(duty.payer, duty.has_people):
            return duty
        until = clock.now() + _SECONDS_WITHOUT_BUDGET
        if any(state.deadlines):
            await tables.pulse.excuse(Outage(game_id, row.changed_at, until))
        await tables.store.postpone(game_id, row.seq, until)
        return None

    async def _take_turn(self, game_id: str, duty: _Duty, due: bool) -> bool:
        cause = callers.current()
        if self._stopped or self._tables.budgets.is_spent(duty.payer, duty.has_people):
            return False
        if cause.chore == "answer":
            return await self._step(game_id, duty.bot_delay, due)
        await asyncio.sleep(0 if due else duty.bot_delay)
        async with self._places.setdefault(cause, asyncio.Semaphore(_TABLES_IN_HAND)):
            return await self._step(game_id, 0, due)

    async def _step(self, game_id: str, pause: float, due: bool) -> bool:
        """Makes one move that is due, if there is one."""
        tables = self._tables
        table = await (tables.current(game_id) if due else tables.at_least(game_id, 0))
        deadline = table.next_deadline()
        if deadline is not None and deadline[0] <= clock.now():
            await tables.change(game_id, _time_out)
            return True
        seat, rush = table.awaited_bot(), table.state.rush
        held_until = rush.at if rush and rush.at > clock.now() else None
        if held_until and (seat is None or (rush and rush.is_race)):
            return await self._rest(table, held_until) if due else False
        if seat is None and not table.bots_cutting_in():
            if (rush and due) or (deadline is not None and table.upkeep.time_given_back):
                return await self._rest(table)
            return False
        (mover, move), _ = await asyncio.gather(self._next_move(table), asyncio.sleep(pause))
        if mover is None or (mover != seat and held_until):
            return await self._rest(table, held_until)

        def play(draft: Draft) -> None:
            if not draft.state.fresh_from[mover] <= table.seq:
                raise NoChange
            if mover == seat:
                _play_something(draft, mover, move)
            elif move is not None:
                _cut_in(draft, mover, move)

        await tables.change(game_id, play)
        return True

    async def _rest(self, table: Table, until: float | None = None) -> bool:
        """Nothing is due before then, or before a clock runs out. True if the game has moved on meanwhile."""
        times = [at for at in (until, (table.next_deadline() or [None])[0]) if at]
        await self._tables.store.postpone(table.id, table.seq, min(times, default=None))
        return (await self._tables.at_least(table.id, 0)).seq > table.seq

    async def _next_move(self, table: Table) -> tuple[int | None, Chosen]:
        """That of the first bot that wants to move out of turn, or else of the awaited one."""
        for seat in table.bots_cutting_in():
            if move := await self._choose(table, seat):
                return seat, move
        awaited = table.awaited_bot()
        return awaited, None if awaited is None else await self._choose(table, awaited)

    async def _choose(self, table: Table, seat: int) -> Chosen:
        game, bot, seed = table.started(), table.state.seats[seat].bot or "random", _luck(table)
        try:
            if bot == "random":  # too quick to be worth a process
                return await self._tables.compute(table, lambda: jobs.move_of_bot(game, bot, seed, seat))
            snapshot = await self._tables.compute(table, game.snapshot)
            question = (table.rulebook.digest, table.rulebook.stored, snapshot, bot, seed, seat)
            thinkers = self._untrusted_thinkers if table.setup.untrusted else self._thinkers
            thinkers = self._unwatched_thinkers if callers.current().chore == "bots" else thinkers
            with contextlib.suppress(jobs.ProcessDied):  # once may be no fault of the bot's
                return await thinkers.run(_THINKING_SECONDS, jobs.choose_move, *question)
            return await thinkers.run(_THINKING_SECONDS, jobs.choose_move, *question)
        except (TurnoutError, Refusal, TimeoutError, OSError, jobs.ProcessDied) as error:
            _log.warning("a bot could not choose", extra={"game": table.id, "cause": type(error).__name__})
            return None


def _luck(table: Table) -> str:
    """The bots' seed follows from the game's, but their moves must not help anybody to work that out."""
    return tokens.derived(table.setup.seed, "bots")


def _time_out(draft: Draft) -> None:
    table = draft.table
    deadline, timer = table.next_deadline(), table.setup.timer
    if deadline is None or timer is None or deadline[0] > clock.now():
        raise NoChange
    seat = deadline[1]
    if draft.run_out_of_time(seat):
        return
    game, move = table.playing(), None
    if timer.on_expiry == "pass":
        move = next((each for each in _legal_moves(game, seat) if each.action == "pass"), None)
    with contextlib.suppress(RuleError):
        move = move or make_bot("random", _luck(table)).choose(game, seat)
    _play_something(draft, seat, move)


def _cut_in(draft: Draft, seat: int, move: Move | dict[str, Any]) -> None:
    try:
        draft.play(seat, move)
    except RuleError:
        draft.state.rush = None


def _play_something(draft: Draft, seat: int, preferred: Chosen) -> None:
    """A rule may fail on the chosen move. Then another is made, and if none can be, the game ends."""
    if draft.table.seq < settings.MOVES_IN_A_GAME:
        give_up_at = time.thread_time() + _SECONDS_FOR_OTHER_MOVES
        for move in _candidates(draft.table.playing(), seat, preferred):
            with contextlib.suppress(RuleError):
                draft.play(seat, move)
                return
            if time.thread_time() > give_up_at:
                break
        with contextlib.suppress(RuleError):
            if draft.end_if_broken():
                return
    draft.halt(seat)


def _candidates(game: Game, seat: int, preferred: Chosen) -> Iterator[Any]:
    if preferred is not None:
        yield preferred
    yield from _legal_moves(game, seat)


def _legal_moves(game: Game, seat: int) -> tuple[Move, ...]:
    try:
        return tuple(game.legal_moves(seat))
    except RuleError:
        return ()
