"""What happens with no request: bots' turns, clocks running out, and the expiry of abandoned games.

The database says when each game is next due, so any worker can take over from one that has died. Two that
act at once do no harm, since only one of them can store the next seq.
"""

from __future__ import annotations

import asyncio
import contextlib
import logging
import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

from turnout.api import clock, jobs, settings
from turnout.api.problems import Refusal
from turnout.api.tables import tokens
from turnout.api.tables.draft import Draft
from turnout.api.tables.table import Table
from turnout.api.tables.tables import NoChange, Tables
from turnout.core.bots import make_bot
from turnout.core.errors import RuleError, TurnoutError

if TYPE_CHECKING:
    from turnout import Game, Move

_POLL_SECONDS = 0.2
_LEASE_SECONDS = 5
_THINKING_SECONDS = 30
_SECONDS_FOR_OTHER_MOVES = 2  # of the processor, so that a busy machine halts no game
_GAMES_AT_A_TIME = 100
_log = logging.getLogger("turnout.scheduler")


class Scheduler:
    def __init__(self, tables: Tables, expire_after: float, deleted: Callable[[str], None]) -> None:
        self._tables, self._expire_after, self._deleted = tables, expire_after, deleted
        self._thinkers = jobs.Jobs(jobs.processes_for_bots(), refuse_when_busy=False)
        self._untrusted_thinkers = jobs.Jobs(1, refuse_when_busy=False)
        self._attending: dict[str, asyncio.Task[None]] = {}
        tables.on_change.append(self._changed)

    async def run(self) -> None:
        try:
            while True:
                with contextlib.suppress(Refusal):  # the database is away, and has been logged
                    await self._look()
                await asyncio.sleep(_POLL_SECONDS)
        finally:
            for task in self._attending.values():
                task.cancel()

    async def after_bots(self, table: Table) -> Table:
        """With `wait_for_bots`, the table once no bot is awaited. What was stored stands if that fails."""
        if table.setup.wait_for_bots and table.awaited_bot() is not None:
            await asyncio.wait([self._attend(table.id)], timeout=settings.WAIT_FOR_BOTS_SECONDS)
            with contextlib.suppress(Refusal):
                return await self._tables.at_least(table.id, table.seq)
        return table

    async def settle(self) -> None:
        """Returns once what is due now has been done."""
        await self._look()
        if self._attending:
            await asyncio.wait(self._attending.values(), timeout=settings.WAIT_FOR_BOTS_SECONDS)

    async def _look(self) -> None:
        store, now = self._tables.store, clock.now()
        for game_id in await store.claim_due(now, _LEASE_SECONDS, _GAMES_AT_A_TIME):
            self._attend(game_id, due=True)
        if self._expire_after:
            for game_id in await store.expire(now - self._expire_after, _GAMES_AT_A_TIME):
                _log.info("game expired", extra={"game": game_id})
                self._deleted(game_id)

    def _changed(self, table: Table) -> None:
        if table.awaited_bot() is not None:
            self._attend(table.id)

    def _attend(self, game_id: str, due: bool = False) -> asyncio.Task[None]:
        if game_id not in self._attending:
            self._attending[game_id] = asyncio.create_task(self._attend_to(game_id, due))
        return self._attending[game_id]

    async def _attend_to(self, game_id: str, due: bool) -> None:
        try:
            if due:
                await self._tables.current(game_id)
            while await self._step(game_id):
                pass
        except Refusal:
            pass  # deleted, or the database is away and the game will fall due again
        except Exception:
            _log.exception("cannot attend to a game", extra={"game": game_id})
        finally:
            del self._attending[game_id]

    async def _step(self, game_id: str) -> bool:
        """Makes one move that is due, if there is one."""
        table = await self._tables.at_least(game_id, 0)
        deadline = table.next_deadline()
        if deadline is not None and deadline[0] <= clock.now():
            await self._tables.change(game_id, _time_out)
            return True
        seat = table.awaited_bot()
        if seat is None:
            return False
        seq = table.seq
        pause = asyncio.sleep(table.setup.bot_delay)
        move, _ = await asyncio.gather(self._choose(table, seat), pause)

        def play(draft: Draft) -> None:
            if not draft.state.fresh_from[seat] <= seq:
                raise NoChange
            _play_something(draft, seat, move)

        await self._tables.change(game_id, play)
        return True

    async def _choose(self, table: Table, seat: int) -> Move | dict[str, Any] | None:
        game, bot, seed = table.started(), table.state.seats[seat].bot or "random", _luck(table)
        try:
            if bot == "random":  # too quick to be worth a process
                return await self._tables.compute(table, lambda: make_bot(bot, seed).choose(game, seat))
            question = (table.rulebook.digest, table.rulebook.stored, game.snapshot(), bot, seed, seat)
            thinkers = self._untrusted_thinkers if table.setup.untrusted else self._thinkers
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


def _play_something(draft: Draft, seat: int, preferred: Move | dict[str, Any] | None) -> None:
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


def _candidates(game: Game, seat: int, preferred: Move | dict[str, Any] | None) -> Iterator[Any]:
    if preferred is not None:
        yield preferred
    yield from _legal_moves(game, seat)


def _legal_moves(game: Game, seat: int) -> tuple[Move, ...]:
    try:
        return tuple(game.legal_moves(seat))
    except RuleError:
        return ()
