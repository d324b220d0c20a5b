"""Moves that come together are worked out together, and each has the outcome that it would have alone."""

import asyncio
import threading

import pytest
from support.http import made, moved

from turnout.api.tables.draft import Draft
from turnout.api.tables.rounds import Rounds


def test_each_step_is_taken_for_all_and_no_move_holds_up_another():
    taken = []

    def steps(name, outcome=None):
        taken.append(f"{name}1")
        if isinstance(outcome, Exception):
            raise outcome
        yield outcome
        taken.append(f"{name}2")

    async def work():
        rounds, fault = Rounds(), ValueError()
        outcomes = {"a": None, "b": fault, "c": "waiting", "d": None, "e": None}
        results = [rounds.take(steps(*each)) for each in outcomes.items()]
        results.pop(3).cancel()
        assert await asyncio.gather(*results, return_exceptions=True) == [None, fault, "waiting", None]

    asyncio.run(work())
    assert taken == ["a1", "b1", "c1", "e1", "a2", "e2"]


@pytest.mark.parametrize("count", [1, 32, 33, 100])
def test_moves_past_one_round_are_all_worked_out_once(count):
    async def work():
        rounds = Rounds()
        for _ in range(2):
            results = asyncio.gather(*(rounds.take(iter([None, number])) for number in range(count)))
            assert await asyncio.wait_for(results, 60) == [*range(count)]

    asyncio.run(work())


def test_rules_that_turn_out_slow_leave_the_round_for_a_thread(in_a_worker, monkeypatch):
    async def work(services, http):
        games, play, on_the_loop = [await made(http) for _ in range(3)], Draft.play, []

        def slow_play(draft, *arguments):
            on_the_loop.append(threading.current_thread() is threading.main_thread())
            draft.table.rulebook.pace = 1
            play(draft, *arguments)

        monkeypatch.setattr(Draft, "play", slow_play)
        replies = await asyncio.gather(*(moved(http, game) for game in games))
        assert [reply.json()["seq"] for reply in replies] == [1, 1, 1]
        assert on_the_loop == [True, False, False]

    in_a_worker(work)
