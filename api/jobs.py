"""Long work, in processes of its own: there it takes no time from the event loop, and can be stopped."""

from __future__ import annotations

import asyncio
import os
import signal
from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from functools import lru_cache
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import anyio
import anyio.to_process
import msgspec

import turnout
from turnout import Library, Rules, RuleText
from turnout.api import callers
from turnout.api.problems import Refusal, refusal_for
from turnout.api.rulebooks import Rulebook
from turnout.core.bots import make_bot
from turnout.core.errors import TurnoutError

T = TypeVar("T")

ProcessDied = anyio.BrokenWorkerProcess
_WAITING_FOR_EACH_PROCESS = 2


class Jobs:
    """So many processes, started when first needed and ended when idle."""

    def __init__(self, processes: int, *, refuse_when_busy: bool) -> None:
        self._turns = anyio.CapacityLimiter(processes)
        self._processes = anyio.CapacityLimiter(processes)
        self._most_waiting = processes * _WAITING_FOR_EACH_PROCESS if refuse_when_busy else None
        self._places: WeakValueDictionary[str | None, asyncio.Semaphore] = WeakValueDictionary()

    async def run(self, seconds: float, job: Callable[..., T], *arguments: Any) -> T:
        """Raises TimeoutError, and ends the process, if the job takes longer than that."""
        if self._most_waiting is not None and self._turns.statistics().tasks_waiting >= self._most_waiting:
            raise Refusal("rate_limited", "The server is busy trying out other rules.", retry_after=5)
        async with self._place_in_the_queue(), self._turns:
            with anyio.fail_after(seconds):
                try:
                    result, refused = await anyio.to_process.run_sync(
                        _outcome, job, arguments, cancellable=True, limiter=self._processes
                    )
                except (KeyboardInterrupt, MemoryError):  # the process's own, which anyio raises again here
                    raise ProcessDied from None
        if refused is not None:
            raise Refusal(refused[0], refused[1], **refused[2])
        done: T = result
        return done

    def _place_in_the_queue(self) -> AbstractAsyncContextManager[None]:
        """A payer has only so many places in a queue that has no end, so payers are served in turn."""
        if self._most_waiting is not None:
            return nullcontext()
        places = asyncio.Semaphore(int(self._turns.total_tokens))
        return self._places.setdefault(callers.current().payer, places)


def processes_for_bots() -> int:
    return max(1, min(4, (os.cpu_count() or 1) - 1))


def _outcome(job: Callable[..., Any], arguments: tuple[Any, ...]) -> tuple[Any, Any]:
    """Plain data only, since errors and nodes with positions do not all survive pickling."""
    signal.signal(
        signal.SIGINT, signal.SIG_IGN
    )  # Ctrl+C reaches every process, and is the server's to answer
    try:
        return msgspec.json.decode(msgspec.json.encode(job(*arguments), enc_hook=str)), None
    except TurnoutError as error:
        refusal = refusal_for(error)
        return None, (refusal.code, refusal.detail, refusal.more)


_unpacked = lru_cache(maxsize=8)(Rulebook.unpack)


def move_of_bot(game: turnout.Game, bot: str, seed: str, seat: int) -> turnout.Move | None:
    """None if the seat is not awaited, and would rather wait."""
    player = make_bot(bot, seed)
    return player.choose(game, seat) if seat in game.to_move else player.cut_in(game, seat)


def choose_move(
    digest: str, stored: bytes, snapshot: Any, bot: str, seed: str, seat: int
) -> dict[str, Any] | None:
    move = move_of_bot(_unpacked(digest, stored).rules.restore(snapshot), bot, seed, seat)
    return move.to_dict() if move else None


def run_scenarios(folders: Sequence[str], variant: str, house_rules: Sequence[str | RuleText]) -> list[Any]:
    from turnout.core import scenarios

    library = Library(folders, paths=False)
    return [
        {
            "house_rule": each if isinstance(each, str) else each.name,
            "name": outcome.name,
            "ok": outcome.ok,
            "problems": [problem.to_dict() for problem in outcome.problems],
        }
        for each in house_rules
        for outcome in scenarios.run_scenarios(each, library, (variant, house_rules))
    ]


def find_examples(
    folders: Sequence[str],
    variant: str,
    options: dict[str, Any],
    house_rules: Sequence[str | RuleText],
    players: int | None,
) -> dict[str, Any]:
    from turnout.core import checks

    rules = turnout.load(variant, options, house_rules, library=Library(folders, paths=False))
    return {
        "examples": [each.to_dict() for each in checks.find_examples(rules, players)],
        "clashes": [each.to_dict() for each in checks.find_clashes(rules)],
    }


def _never_applied(rules: Rules, report: dict[str, Any]) -> list[dict[str, str]]:
    """A table rule counts as a whole, since its parts keep books even when it does nothing."""
    from turnout.core import checks

    idle = [each for each in checks.find_examples(rules, report["players"], only=True) if each.never]
    wholly = {each.house_rule for each in idle if each.rule is None}
    written = tuple(f"{change['path']}." for change in rules.changes if "rule" not in change)
    return [
        {"house_rule": each.house_rule, "text": each.said or each.about} for each in idle if each.house_rule
    ] + [
        {"house_rule": part["source"], "text": part["text"] or part["id"]}
        for part in report["unused"]
        if part["source"] in set(rules.house_rules) - wholly and f"{part['path']}.".startswith(written)
    ]


def playtest(
    folders: Sequence[str],
    variant: str,
    options: dict[str, Any],
    house_rules: Sequence[str | RuleText],
    games: int,
    players: int | None,
    seed: int | str,
    seconds: float,
) -> dict[str, Any]:
    from turnout.core import playtest as playtests

    library = Library(folders, paths=False)
    rules = turnout.load(variant, options, house_rules, library=library)
    seconds /= 2 if house_rules else 1
    after = playtests.playtest(rules, games, players, seed, max_seconds=seconds)
    found: dict[str, Any] = {
        "before": None,
        "after": after,
        "differences": [],
        "never_applied": _never_applied(rules, after),
    }
    if house_rules:
        known = turnout.load(variant, library=library).options
        try:
            plain = turnout.load(variant, {k: v for k, v in options.items() if k in known}, library=library)
            before = playtests.playtest(plain, games, after["players"], seed, max_seconds=seconds)
        except turnout.SetupError:
            pass  # only the house rules allow so many players, or such an option
        else:
            found |= {"before": before, "differences": playtests.compare(before, after)}
    return found
